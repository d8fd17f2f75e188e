package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Clock;
import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Clocks;
import io.rankline.model.ProblemKind;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Repairs clocks with the gentlest means that remove all violations, and checks each step. */
final class Repairer {
  /** Events in the same tick on one location move together, which can take another round. */
  private static final int LEAST_ROUNDS = 3;

  /** A short trace, whose ticks are often coarse, gets as many rounds as read so many events. */
  private static final long ROUND_EVENTS = 10_000_000;

  private static final int MOST_ROUNDS = 24;

  /** A rank that moves by less than this part of the largest shift is not named. */
  private static final double NOTABLE_SHIFT = 0.05;

  /** A repair, and the calls by its clocks, which the caller closes. */
  record Outcome(ClockRepair repair, LinkedCalls calls) {}

  private Repairer() {}

  /** Whether a run by its recorded clocks shows no violation without being read whole. */
  static boolean seemsSound(Run run) throws IOException {
    if (run.problems(ProblemKind.RECEIVE_BEFORE_SEND) > 0) {
      return false;
    }
    if (run.locations() < 2 || run.isSampled()) {
      return true;
    }
    // The members of a damaged run do not end with the same collective.
    boolean complete =
        run.problems(ProblemKind.TRUNCATED_FILE) + run.problems(ProblemKind.UNCLOSED_REGION) == 0;
    return isSound(run, LinkedCalls.Part.START)
        && (!complete || isSound(run, LinkedCalls.Part.END));
  }

  private static boolean isSound(Run run, LinkedCalls.Part part) throws IOException {
    try (LinkedCalls calls = LinkedCalls.read(run, part)) {
      return calls.tally().violations() == 0;
    }
  }

  static Outcome repair(Run run) throws IOException {
    LinkedCalls calls = LinkedCalls.read(run, LinkedCalls.Part.WHOLE);
    long before = calls.tally().violations();
    if (before == 0) {
      return new Outcome(unchanged(run, 0), calls);
    }
    OffsetModel.Fit fit;
    try (LinkedCalls recorded = calls) {
      fit = OffsetModel.fit(run, recorded.notes());
    }
    ClockRepair.Method method =
        fit.constant() ? ClockRepair.Method.OFFSETS : ClockRepair.Method.DRIFT;
    Run repaired = corrected(run, fit.corrections());
    calls = LinkedCalls.read(repaired, LinkedCalls.Part.WHOLE);
    if (calls.tally().violations() > before / 2 && fit.isLoose()) {
      // A few records that were written late have misled the fit; the clocks are not to blame.
      calls.close();
      repaired = run;
      calls = LinkedCalls.read(run, LinkedCalls.Part.WHOLE);
    }
    boolean mayHelp = true;
    long rounds =
        Math.max(LEAST_ROUNDS, Math.min(MOST_ROUNDS, ROUND_EVENTS / run.index().events()));
    for (int round = 0; round < rounds && mayHelp && calls.tally().violations() > 0; round++) {
      try (LinkedCalls old = calls) {
        LogicalClock.Step step = LogicalClock.step(repaired, old);
        repaired = corrected(repaired, step.corrections());
        mayHelp = step.isWhole();
      }
      method = ClockRepair.Method.LOGICAL_CLOCK;
      calls = LinkedCalls.read(repaired, LinkedCalls.Part.WHOLE);
    }
    return new Outcome(
        describe(run, repaired.clocks(), method, before, calls.tally().violations()), calls);
  }

  private static Run corrected(Run run, Map<Integer, Clock> corrections) {
    Map<Integer, Clock> clocks = new HashMap<>(run.clocks().changed());
    corrections.forEach((location, added) -> clocks.merge(location, added, Clock::then));
    return run.with(new Clocks(clocks));
  }

  /** Clocks that are left as they are, with or without violations. */
  static ClockRepair unchanged(Run run, long violations) {
    return describe(run, run.clocks(), ClockRepair.Method.NONE, violations, violations);
  }

  static ClockRepair describe(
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
            rank -> new double[] {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY});
    DoubleStream.concat(
            DoubleStream.of(start, end),
            clock.pieces().stream().mapToDouble(Clock.Piece::recordedNanos))
        .filter(time -> time >= start && time <= end)
        .map(time -> clock.shown(time) - old.shown(time))
        .forEach(
            shift -> {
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
            : "; " + Words.count(after) + " remain, whose records contradict others.");
  }
}
