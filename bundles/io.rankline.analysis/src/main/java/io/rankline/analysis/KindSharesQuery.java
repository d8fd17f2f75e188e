package io.rankline.analysis;

import io.rankline.model.RegionKind;
import io.rankline.store.SpanScanner;
import java.util.List;

/** Adds up the spans of all locations in one row of pixels for each kind. */
final class KindSharesQuery implements SpanScanner.Visitor {
  private static final int KINDS = RegionKind.values().length;

  private final Selection selection;
  private final int width;
  private final double pixelsPerNano;

  /** By kind, how much each pixel has more than the one before. So a long span costs no more. */
  private final double[][] steps;

  private TimeBase time;

  private KindSharesQuery(Source source, Selection selection, int width) {
    this.selection = selection;
    this.width = width;
    pixelsPerNano =
        width / Math.max(1, (double) selection.toNanos() - (double) selection.fromNanos());
    steps = new double[KINDS][width + 2];
    time = source.time(0);
  }

  static KindShares run(Source source, Selection selection, int width) {
    List<Integer> locations = selection.locations().stream().filter(source::hasCalls).toList();
    double[][] shares = new double[KINDS][width];
    for (KindSharesQuery part :
        Source.inSlices(
            locations,
            some -> {
              KindSharesQuery query = new KindSharesQuery(source, selection, width);
              SpanScanner scanner = source.scanner(query);
              for (int location : some) {
                query.time = source.time(location);
                query.time.scan(scanner, source.track(location), selection, width);
              }
              return query;
            })) {
      for (int kind = 0; kind < KINDS; kind++) {
        double sum = 0;
        for (int pixel = 0; pixel < width; pixel++) {
          sum += part.steps[kind][pixel];
          shares[kind][pixel] += sum < 1e-6 ? 0 : sum / 255 / locations.size();
        }
      }
    }
    return new KindShares(shares);
  }

  @Override
  public void span(long startTicks, long endTicks, int region, long shares, boolean exact) {
    double left = x(startTicks);
    double right = x(endTicks);
    int first = (int) left;
    int last = (int) right;
    for (long rest = shares; rest != 0; ) {
      int shift = Long.numberOfTrailingZeros(rest) & ~7;
      double share = (double) (rest >>> shift & 0xff);
      double[] row = steps[shift >>> 3];
      row[first] += share * (first + 1 - left);
      row[first + 1] += share * (left - first);
      row[last] -= share * (last + 1 - right);
      row[last + 1] -= share * (right - last);
      rest &= ~(0xffL << shift);
    }
  }

  private double x(long ticks) {
    double x = (time.exactNanos(ticks) - (double) selection.fromNanos()) * pixelsPerNano;
    return x < 0 ? 0 : x > width ? width : x;
  }
}
