package io.rankline.cli;

import io.rankline.analysis.Clock;
import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Clocks;
import io.rankline.analysis.Hidden;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.analysis.settings.TypedValues;
import io.rankline.model.Location;
import io.rankline.render.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/**
 * The options that every query shares: a range of time, ranks, clocks and hidden regions. They are
 * read before the trace is opened, so that a slip does not wait for the index.
 */
final class Scope {
  /** A trace seen through the user's clocks, and the part of it that is asked for. */
  record View(
      Trace trace, Selection selection, Set<Integer> hiddenRegions, Optional<ClockRepair> repair) {}

  private record ClockChange(RankSet ranks, UnaryOperator<Clock> change) {}

  private OptionalLong from = OptionalLong.empty();
  private OptionalLong to = OptionalLong.empty();

  /** By option. A location must pass them all. */
  private final Map<String, RankSet> filters = new LinkedHashMap<>();

  private final List<String> hidden;
  private final boolean raw;
  private final List<ClockChange> changes = new ArrayList<>();

  Scope(Arguments arguments) throws UsageException {
    hidden = arguments.values("hide-region");
    raw = arguments.has("raw");
    for (Option option : arguments.inOrder()) {
      switch (option.getLongOpt()) {
        case "from" -> from = OptionalLong.of(Times.nanos("--from", option.getValue()));
        case "to" -> to = OptionalLong.of(Times.nanos("--to", option.getValue()));
        case "ranks" -> addRule(option, true, RankFilter.Syntax.RANKS);
        case "show" -> addRule(option, true, RankFilter.Syntax.PATTERN);
        case "hide" -> addRule(option, false, RankFilter.Syntax.PATTERN);
        case "named" -> addRule(option, true, RankFilter.Syntax.NAME);
        case "offset" -> changes.add(offset(option.getValue()));
        case "skew" -> changes.add(skew(option.getValue()));
        default -> {}
      }
    }
    if (from.isPresent() && to.isPresent() && to.getAsLong() < from.getAsLong()) {
      throw new UsageException("--to lies before --from");
    }
  }

  private void addRule(Option option, boolean shows, RankFilter.Syntax syntax)
      throws UsageException {
    String name = "--" + option.getLongOpt();
    filters.put(
        name,
        filters
            .getOrDefault(name, new RankSet(name, RankFilter.ALL))
            .with(shows, syntax, option.getValue()));
  }

  static Options addTo(Options options) {
    return addSelectionTo(options)
        .addOption(
            Arguments.valued("hide-region", "NAME", "count a region's time as its caller's"));
  }

  /** The options for the range, the ranks and the clocks. */
  static Options addSelectionTo(Options options) {
    return options
        .addOption(
            Arguments.valued("from", "TIME", "begin here: seconds from the first event, or 250ms"))
        .addOption(Arguments.valued("to", "TIME", "end here"))
        .addOption(Arguments.valued("ranks", "LIST", "only these ranks, such as 0-63:2,100"))
        .addOption(
            Arguments.valued(
                "show", "RANKS,THREADS", "only these, each as min:max:stride, such as 0:63:2,0"))
        .addOption(
            Arguments.valued(
                "hide", "RANKS,THREADS", "not these; ,1: hides all threads but the first"))
        .addOption(
            Arguments.valued(
                "named", "TEXT", "only nodes, processes and threads with this in their name"))
        .addOption(
            Arguments.valued(
                "offset", "RANK=TIME", "show a rank later; RANK may be a list, or all"))
        .addOption(
            Arguments.valued(
                "skew", "RANK=FIXED:FACTOR", "stretch a rank's clock around the time FIXED"));
  }

  /** For the commands that repair clocks. */
  static Option rawOption() {
    return Arguments.flag("raw", "keep the times as recorded, even if the clocks disagree");
  }

  boolean narrowsTime() {
    return from.isPresent() || to.isPresent();
  }

  boolean changesClocks() {
    return !changes.isEmpty();
  }

  /** The view by the user's clocks. */
  View apply(Trace recorded, Console console) throws UsageException {
    return select(withOwnClocks(recorded), Optional.empty(), console);
  }

  /** The same, but if the user sets no clock, by repaired ones, of which it tells. */
  View applyOrRepair(Trace recorded, Console console) throws UsageException {
    if (raw || changesClocks()) {
      return apply(recorded, console);
    }
    View view = repaired(recorded, ClockRepair.Check.QUICK, console);
    view.repair()
        .ifPresent(repair -> console.note(repair.sentence() + " --raw shows them as recorded."));
    return view;
  }

  /** The view by the user's clocks with all violations repaired. */
  View applyAndRepair(Trace recorded, Console console) throws UsageException {
    return raw
        ? apply(recorded, console)
        : repaired(withOwnClocks(recorded), ClockRepair.Check.THOROUGH, console);
  }

  private View repaired(Trace trace, ClockRepair.Check check, Console console)
      throws UsageException {
    ClockRepair repair = trace.clockRepair(check);
    return select(
        trace.withClocks(repair.clocks()),
        Optional.of(repair).filter(ClockRepair::changed),
        console);
  }

  private Trace withOwnClocks(Trace recorded) throws UsageException {
    List<Location> locations = recorded.definitions().locations();
    Clocks clocks = Clocks.RECORDED;
    for (ClockChange change : changes) {
      clocks =
          clocks.with(
              change.ranks.apply(recorded.everything(), locations).locations(), change.change);
    }
    return changes.isEmpty() ? recorded : recorded.withClocks(clocks);
  }

  private View select(Trace trace, Optional<ClockRepair> repair, Console console)
      throws UsageException {
    List<Location> locations = trace.definitions().locations();
    Selection all = trace.everything();
    long begin = from.orElse(Math.min(all.fromNanos(), to.orElse(Long.MAX_VALUE)));
    long end = to.orElse(Math.max(all.toNanos(), begin));
    if (narrowsTime() && (begin >= all.toNanos() || end <= all.fromNanos())) {
      String first = Units.seconds(all.fromNanos() / 1e9);
      String last = Units.seconds((all.toNanos() - 1) / 1e9);
      console.note(
          "warning: the range lies outside the trace, which runs from " + first + " to " + last);
    }
    Selection selection = all.between(begin, end);
    for (RankSet filter : filters.values()) {
      selection = filter.apply(selection, locations);
    }
    if (hidden.isEmpty()) {
      return new View(trace, selection, Set.of(), repair);
    }
    Set<Integer> regions = Names.chosen("--hide-region", hidden, Names.ofRegions(trace));
    return new View(trace.hiding(Hidden.regions(regions)), selection, regions, repair);
  }

  private static ClockChange offset(String text) throws UsageException {
    String[] parts = text.split("=", -1);
    if (parts.length != 2) {
      throw new UsageException("--offset needs RANK=TIME, such as 3=-25ms, not '" + text + "'");
    }
    long nanos = Times.nanos("--offset", parts[1]);
    return new ClockChange(RankSet.listed("--offset", parts[0]), clock -> clock.offset(nanos));
  }

  private static ClockChange skew(String text) throws UsageException {
    String[] parts = text.split("=", -1);
    String[] values = parts[parts.length - 1].split(":", -1);
    if (parts.length != 2 || values.length != 2) {
      throw new UsageException(
          "--skew needs RANK=FIXED:FACTOR, such as 3=0:1.0001, not '" + text + "'");
    }
    long fixedNanos = Times.nanos("--skew", values[0]);
    double factor;
    try {
      factor = TypedValues.factor(values[1]);
    } catch (IllegalArgumentException wrong) {
      throw new UsageException("--skew " + wrong.getMessage());
    }
    return new ClockChange(
        RankSet.listed("--skew", parts[0]), clock -> clock.skew(fixedNanos, factor));
  }
}
