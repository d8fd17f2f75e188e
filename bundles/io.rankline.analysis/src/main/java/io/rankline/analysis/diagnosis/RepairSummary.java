package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Clock;
import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Clocks;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Makes the {@link ClockRepair} that tells which ranks have moved, how far and why. */
final class RepairSummary {
  /** A rank that moves by less than this part of the largest shift is not named. */
  private static final double NOTABLE_SHIFT = 0.05;

  private RepairSummary() {}

  /** Clocks that are left as they are, with or without violations. */
  static ClockRepair unchanged(Run run, long violations) {
    return of(run, run.clocks(), ClockRepair.Method.NONE, violations, violations);
  }

  static ClockRepair of(
      Run run, Clocks clocks, ClockRepair.Method method, long before, long after) {
    // What all clocks have in common only moves the axis.
    SortedMap<Integer, double[]> shifts = new TreeMap<>();
    for (int location = 0; location < run.locations(); location++) {
      if (method != ClockRepair.Method.NONE && run.entry(location).events() > 0) {
        addShifts(run, clocks.of(location), location, shifts);
      }
    }
    double[] lows = shifts.values().stream().mapToDouble(range -> range[0]).sorted().toArray();
    double usual = lows.length == 0 ? 0 : lows[(lows.length - 1) / 2];
    ToDoubleFunction<double[]> size = range -> Math.max(usual - range[0], range[1] - usual);
    double largest = shifts.values().stream().mapToDouble(size).max().orElse(0);
    List<Integer> ranks =
        shifts.entrySet().stream()
            .filter(rank -> size.applyAsDouble(rank.getValue()) > NOTABLE_SHIFT * largest)
            .map(Map.Entry::getKey)
            .toList();
    long nanos = Math.round(largest);
    return new ClockRepair(
        clocks, method, before, after, nanos, ranks, sentence(method, before, after, ranks, nanos));
  }

  /** Widens the range of the shifts of a location's rank. */
  private static void addShifts(Run run, Clock clock, int location, Map<Integer, double[]> shifts) {
    Clock old = run.clocks().of(location);
    double start = old.recorded((double) run.start(location));
    double end = old.recorded((double) run.end(location));
    double[] range =
        shifts.computeIfAbsent(
            run.location(location).rank(),
            _ -> new double[] {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY});
    DoubleStream.concat(
            DoubleStream.of(start, end),
            clock.pieces().stream().mapToDouble(Clock.Piece::recordedNanos))
        .filter(time -> time >= start && time <= end)
        .map(time -> clock.shown(time) - old.shown(time))
        .forEach(shift -> {
          range[0] = Math.min(range[0], shift);
          range[1] = Math.max(range[1], shift);
        });
  }

  private static String sentence(
      ClockRepair.Method method, long before, long after, List<Integer> ranks, long nanos) {
    if (before == 0) {
      return "";
    }
    String fault =
        "The clocks disagree: "
            + Words.count(before)
            + (before == 1 ? " receive or collective ends" : " receives and collectives end")
            + " too early to be possible. ";
    String how =
        switch (method) {
          case NONE -> "";
          case OFFSETS -> "a constant offset";
          case DRIFT -> "an offset that follows the drift";
          case LOGICAL_CLOCK -> "stretching the time before early receives";
        };
    if (how.isEmpty()) {
      return fault + "They are not repaired here, so figures across ranks are unreliable.";
    }
    return fault
        + "Times are repaired by "
        + how
        + (ranks.isEmpty() ? "" : ", which moves " + Words.ranks(ranks))
        + (ranks.size() == 1 && method == ClockRepair.Method.OFFSETS ? " by " : " by up to ")
        + Words.nanos((double) nanos)
        + (after == 0
            ? "."
            : "; "
                + Words.count(after)
                + (after == 1 ? " remains" : " remain")
                + ", whose records contradict others.");
  }
}
