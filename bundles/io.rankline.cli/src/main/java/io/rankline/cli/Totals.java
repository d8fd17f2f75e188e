package io.rankline.cli;

import io.rankline.analysis.Counts;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import java.util.List;

/** The counts of a whole trace or of a part. */
record Totals(List<Integer> locations, int declaredLocations, double seconds, Counts counts) {
  static Totals of(Trace trace) {
    TraceInfo info = trace.info();
    return new Totals(
        trace.everything().locations(),
        info.locations(),
        info.seconds(),
        new Counts(info.events(), info.messages(), info.messageBytes()));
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
    return new Totals(
        part.locations(),
        (int)
            part.locations().stream()
                .filter(location -> trace.definitions().locations().get(location).declared())
                .count(),
        Math.max(0, to - from) / 1e9,
        trace.counts(part));
  }
}
