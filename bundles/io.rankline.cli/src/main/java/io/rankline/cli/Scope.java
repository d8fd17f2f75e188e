package io.rankline.cli;

import io.rankline.analysis.Clock;
import io.rankline.analysis.Clocks;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.render.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/**
 * The options that every query shares: a range of time, ranks and clocks. They are read before the
 * trace is opened, so that a slip does not wait for the index.
 */
final class Scope {
  private static final double LARGEST_FACTOR = 1000;

  /** A trace seen through the user's clocks, and the part of it that is asked for. */
  record View(Trace trace, Selection selection) {}

  private record ClockChange(RankSet ranks, UnaryOperator<Clock> change) {}

  private OptionalLong from = OptionalLong.empty();
  private OptionalLong to = OptionalLong.empty();
  private @Nullable RankSet ranks;
  private final List<ClockChange> changes = new ArrayList<>();

  Scope(Arguments arguments) throws UsageException {
    List<String> rankLists = new ArrayList<>();
    for (Option option : arguments.inOrder()) {
      switch (option.getLongOpt()) {
        case "from" -> from = OptionalLong.of(Times.nanos("--from", option.getValue()));
        case "to" -> to = OptionalLong.of(Times.nanos("--to", option.getValue()));
        case "ranks" -> rankLists.add(option.getValue());
        case "offset" -> changes.add(offset(option.getValue()));
        case "skew" -> changes.add(skew(option.getValue()));
        default -> {}
      }
    }
    if (!rankLists.isEmpty()) {
      ranks = new RankSet("--ranks", String.join(",", rankLists));
    }
    if (from.isPresent() && to.isPresent() && to.getAsLong() < from.getAsLong()) {
      throw new UsageException("--to lies before --from");
    }
  }

  static Options addTo(Options options) {
    return options
        .addOption(
            Arguments.valued("from", "TIME", "begin here: seconds from the first event, or 250ms"))
        .addOption(Arguments.valued("to", "TIME", "end here"))
        .addOption(Arguments.valued("ranks", "LIST", "only these ranks, such as 0-63:2,100"))
        .addOption(
            Arguments.valued(
                "offset", "RANK=TIME", "show a rank later; RANK may be a list, or all"))
        .addOption(
            Arguments.valued(
                "skew", "RANK=FIXED:FACTOR", "stretch a rank's clock around the time FIXED"));
  }

  boolean narrowsTime() {
    return from.isPresent() || to.isPresent();
  }

  boolean changesClocks() {
    return !changes.isEmpty();
  }

  View apply(Trace recorded, Console console) throws UsageException {
    Clocks clocks = Clocks.RECORDED;
    for (ClockChange change : changes) {
      clocks =
          clocks.with(change.ranks.locations(recorded.definitions().locations()), change.change);
    }
    Trace trace = changes.isEmpty() ? recorded : recorded.withClocks(clocks);
    Selection all = trace.everything();
    long begin = from.orElse(Math.min(all.fromNanos(), to.orElse(Long.MAX_VALUE)));
    long end = to.orElse(Math.max(all.toNanos(), begin));
    if (narrowsTime() && (begin >= all.toNanos() || end <= all.fromNanos())) {
      String first = Units.seconds(all.fromNanos() / 1e9);
      String last = Units.seconds((all.toNanos() - 1) / 1e9);
      console.note(
          "warning: the range lies outside the trace, which runs from " + first + " to " + last);
    }
    List<Integer> locations =
        ranks == null ? all.locations() : ranks.locations(trace.definitions().locations());
    return new View(trace, new Selection(begin, end, locations));
  }

  private static ClockChange offset(String text) throws UsageException {
    String[] parts = text.split("=", -1);
    if (parts.length != 2) {
      throw new UsageException("--offset needs RANK=TIME, such as 3=-25ms, not '" + text + "'");
    }
    long nanos = Times.nanos("--offset", parts[1]);
    return new ClockChange(new RankSet("--offset", parts[0]), clock -> clock.offset(nanos));
  }

  private static ClockChange skew(String text) throws UsageException {
    String[] parts = text.split("=", -1);
    String[] values = parts[parts.length - 1].split(":", -1);
    if (parts.length != 2 || values.length != 2) {
      throw new UsageException(
          "--skew needs RANK=FIXED:FACTOR, such as 3=0:1.0001, not '" + text + "'");
    }
    long fixedNanos = Times.nanos("--skew", values[0]);
    boolean decimal = values[1].matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    double factor = decimal ? Double.parseDouble(values[1]) : 0;
    if (factor < 1 / LARGEST_FACTOR || factor > LARGEST_FACTOR) {
      throw new UsageException("--skew needs a factor from 0.001 to 1000, not '" + values[1] + "'");
    }
    return new ClockChange(
        new RankSet("--skew", parts[0]), clock -> clock.skew(fixedNanos, factor));
  }
}
