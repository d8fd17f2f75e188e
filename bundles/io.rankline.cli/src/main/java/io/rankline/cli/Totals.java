package io.rankline.cli;

import io.rankline.analysis.Arrows;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import java.util.List;
import java.util.OptionalLong;

/** The counts of a whole trace or of a part. Empty where the trace or its index cannot tell. */
record Totals(
    List<Integer> locations,
    int declaredLocations,
    double seconds,
    OptionalLong events,
    OptionalLong messages,
    OptionalLong messageBytes) {

  /** The index keeps no sums of bytes for a part, so they are added up message by message. */
  private static final int MOST_MESSAGES_TO_ADD = 200_000;

  static Totals of(Trace trace) {
    TraceInfo info = trace.info();
    return new Totals(
        trace.everything().locations(),
        info.locations(),
        info.seconds(),
        OptionalLong.of(info.events()),
        info.messages(),
        info.messageBytes());
  }

  static Totals of(Trace recorded, Scope scope, Console console) throws UsageException {
    Scope.View view = scope.apply(recorded, console);
    Trace trace = view.trace();
    Selection part = view.selection();
    Selection all = trace.everything();
    if (part.equals(all) && !scope.changesClocks()) {
      return of(recorded);
    }
    long from = Math.max(part.fromNanos(), all.fromNanos());
    long to = Math.min(part.toNanos(), all.toNanos() - 1);
    Arrows arrows = trace.arrows(part, MOST_MESSAGES_TO_ADD);
    return new Totals(
        part.locations(),
        (int)
            part.locations().stream()
                .filter(location -> trace.definitions().locations().get(location).declared())
                .count(),
        Math.max(0, to - from) / 1e9,
        events(trace, part, all),
        trace.info().messages().isEmpty()
            ? OptionalLong.empty()
            : OptionalLong.of(arrows.messages()),
        bytes(trace.info(), arrows));
  }

  private static OptionalLong events(Trace trace, Selection part, Selection all) {
    if (part.fromNanos() <= all.fromNanos() && part.toNanos() >= all.toNanos()) {
      List<TraceInfo.LocationInfo> counts = trace.info().perLocation();
      return OptionalLong.of(
          part.locations().stream().mapToLong(i -> counts.get(i).events()).sum());
    }
    return part.locations().equals(all.locations())
        ? OptionalLong.of(trace.eventsBefore(part.toNanos()) - trace.eventsBefore(part.fromNanos()))
        : OptionalLong.empty();
  }

  private static OptionalLong bytes(TraceInfo info, Arrows arrows) {
    if (info.messageBytes().isEmpty()
        || info.messages().equals(OptionalLong.of(arrows.messages()))) {
      return info.messageBytes();
    }
    return arrows.bundled()
        ? OptionalLong.empty()
        : OptionalLong.of(
            arrows.arrows().stream().mapToLong(a -> a.message().bytes().orElse(0)).sum());
  }
}
