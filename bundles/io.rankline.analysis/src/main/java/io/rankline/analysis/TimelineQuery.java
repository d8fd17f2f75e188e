package io.rankline.analysis;

import io.rankline.store.SpanScanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Collects the spans of one location after another into rows. */
final class TimelineQuery implements SpanScanner.Visitor {

  private final Source source;
  private final SpanScanner scanner;
  private long[] borders = new long[256];
  private int[] regions = new int[borders.length];
  private long[] shares = new long[borders.length];
  private BitSet exact = new BitSet();
  private TimeBase time;
  private int size;

  private TimelineQuery(Source source) {
    this.source = source;
    scanner = source.scanner(this);
    time = source.time(0);
  }

  static List<TimelineRow> run(Source source, Selection selection, int pixels) {
    List<TimelineRow> rows = new ArrayList<>();
    Cores.byLocations(
            source,
            selection.locations(),
            some -> {
              TimelineQuery query = new TimelineQuery(source);
              return some.stream().map(location -> query.row(location, selection, pixels)).toList();
            })
        .forEach(rows::addAll);
    return rows;
  }

  private TimelineRow row(int location, Selection selection, int pixels) {
    time = source.time(location);
    size = 0;
    exact = new BitSet();
    time.scan(scanner, source.track(location), selection, pixels);
    return new TimelineRow(
        location,
        Arrays.copyOf(borders, size + 1),
        Arrays.copyOf(regions, size),
        Arrays.copyOf(shares, size),
        exact);
  }

  @Override
  public void span(long startTicks, long endTicks, int region, long spanShares, boolean isExact) {
    if (size == 0) {
      borders[0] = time.nanos(startTicks);
    }
    long end = time.nanos(endTicks);
    if (end == borders[size]) {
      return; // shorter than a nanosecond
    }
    if (size + 2 > borders.length) {
      borders = Arrays.copyOf(borders, 2 * borders.length);
      regions = Arrays.copyOf(regions, borders.length);
      shares = Arrays.copyOf(shares, borders.length);
    }
    regions[size] = region;
    shares[size] = spanShares;
    if (isExact) {
      exact.set(size);
    }
    borders[++size] = end;
  }
}
