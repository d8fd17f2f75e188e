package io.rankline.analysis;

import io.rankline.store.SpanScanner;
import java.util.Map;
import java.util.TreeMap;

/** Adds up the spans of a timeline whose pixels are one tick wide. */
final class ShownTimeQuery implements SpanScanner.Visitor {
  private final Selection selection;
  private final double[] nanos;
  private TimeBase time;

  private ShownTimeQuery(Source source, Selection selection) {
    this.selection = selection;
    nanos = new double[source.definitions().regions().size()];
    time = source.time(0);
    SpanScanner scanner = source.scanner(this);
    for (int location : selection.locations()) {
      time = source.time(location);
      time.scanEachTick(scanner, source.track(location), selection);
    }
  }

  static Map<Integer, Double> run(Source source, Selection selection) {
    Map<Integer, Double> seconds = new TreeMap<>();
    for (double[] part :
        Cores.byLocations(
            source,
            selection.locations(),
            some -> new ShownTimeQuery(source, selection.on(some)).nanos)) {
      for (int region = 0; region < part.length; region++) {
        if (part[region] > 0) {
          seconds.merge(region, part[region] / 1e9, Double::sum);
        }
      }
    }
    return seconds;
  }

  @Override
  public void span(long startTicks, long endTicks, int region, long shares, boolean exact) {
    if (region != Trace.NO_REGION) {
      double from = Math.max(time.exactNanos(startTicks), (double) selection.fromNanos());
      double to = Math.min(time.exactNanos(endTicks), (double) selection.toNanos());
      nanos[region] += Math.max(0, to - from);
    }
  }
}
