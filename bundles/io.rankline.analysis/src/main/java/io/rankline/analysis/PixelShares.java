package io.rankline.analysis;

import io.rankline.store.SpanScanner;
import java.util.Arrays;
import java.util.List;

/**
 * Adds up the spans of several locations in one row of pixels, by kind of region. It keeps how much
 * each pixel has more than the one before, so a long span costs no more than a short one.
 */
class PixelShares implements SpanScanner.Visitor {
  /** Positions count in such parts of a pixel. They are whole numbers, so that sums cancel. */
  static final int PART_BITS = 20;

  private static final long PIXEL = 1L << PART_BITS;
  private static final int KINDS = Long.BYTES;
  private static final int WHOLE = 255;

  /** About what all cores scan before a user notices. */
  private static final double EVENTS_AT_FULL_DETAIL = 8e6;

  private static final double PIXELS_AT_FULL_DETAIL = 6e5;
  private static final int WIDEST_BLEND = 16;
  private static final int PROBED_LOCATIONS = 16;

  private final Source source;
  private final Selection selection;
  private final int width;
  private final int resolution;
  private final double partsPerNano;
  private final SpanScanner scanner;
  private final long[] steps;
  private long allShares;
  private TimeBase time;

  /** A row in which short calls blend into {@code resolution} equal parts. */
  PixelShares(Source source, Selection selection, int width, int resolution) {
    this.source = source;
    this.selection = selection;
    this.width = width;
    this.resolution = resolution;
    partsPerNano =
        width * PIXEL / Math.max(1, (double) selection.toNanos() - (double) selection.fromNanos());
    scanner = source.scanner(this);
    steps = new long[KINDS * (width + 2)];
    time = source.time(0);
  }

  /**
   * The resolution for locations that share so many rows. Thousands of them have far more pixels
   * than the picture, so where they also have many events, calls shorter than a few pixels blend.
   */
  static int resolution(Source source, Selection selection, int width, int rows) {
    List<Integer> locations = selection.locations();
    double blend = Math.min(WIDEST_BLEND, 2.0 * locations.size() / Math.max(1, rows) - 1);
    blend = Math.min(blend, (double) locations.size() * width / PIXELS_AT_FULL_DETAIL);
    if (blend < 2) {
      return width;
    }
    double events = 0;
    for (List<Integer> neighbours : Source.folded(locations, PROBED_LOCATIONS)) {
      int location = neighbours.get(neighbours.size() / 2);
      TimeBase time = source.time(location);
      long before = source.track(location).eventsBefore(time.ticks(selection.fromNanos()));
      long until = source.track(location).eventsBefore(time.ticks(selection.toNanos()));
      events += (double) (until - before) * neighbours.size();
    }
    blend = Math.min(blend, events / EVENTS_AT_FULL_DETAIL);
    return Math.max(1, width / Math.max(1, (int) blend));
  }

  final void add(int location) {
    time = source.time(location);
    time.scan(scanner, source.track(location), selection, resolution);
  }

  @Override
  public final void span(long startTicks, long endTicks, int region, long shares, boolean exact) {
    if (region == Trace.NO_REGION) {
      return;
    }
    long limit = width * PIXEL;
    long left = Math.max(0, Math.min(limit - 1, (long) position(startTicks)));
    long right = Math.max(left + 1, Math.min(limit, (long) position(endTicks))); // none rounds away
    int first = KINDS * (int) (left >>> PART_BITS);
    int last = KINDS * (int) (right >>> PART_BITS);
    allShares |= shares;
    for (long rest = shares; rest != 0; ) {
      int kind = Long.numberOfTrailingZeros(rest) >>> 3;
      long share = rest >>> 8 * kind & WHOLE;
      steps[first + kind] += share * (PIXEL - (left & PIXEL - 1));
      steps[first + KINDS + kind] += share * (left & PIXEL - 1);
      steps[last + kind] -= share * (PIXEL - (right & PIXEL - 1));
      steps[last + KINDS + kind] -= share * (right & PIXEL - 1);
      rest ^= share << 8 * kind;
    }
    covers(left, right, region);
  }

  /** Hears that a span with this dominant region lies between two positions. */
  void covers(long left, long right, int region) {}

  private double position(long ticks) {
    return (time.exactNanos(ticks) - (double) selection.fromNanos()) * partsPerNano;
  }

  /** Adds a kind's share of each pixel, in a mean over so many locations, to an array. */
  final void addTo(double[] shares, int kind, int locations) {
    long sum = 0;
    for (int pixel = 0; pixel < width; pixel++) {
      sum += steps[KINDS * pixel + kind];
      shares[pixel] += (double) sum / PIXEL / WHOLE / locations;
    }
  }

  /** Packs the mean {@link Shares} of each pixel into an array, and starts afresh. */
  final void drain(long[] shares, int offset, int locations) {
    double scale = 1.0 / PIXEL / locations;
    for (int kind = 0; kind < KINDS; kind++) {
      if ((allShares >>> 8 * kind & WHOLE) != 0) {
        long sum = 0;
        for (int pixel = 0; pixel < width; pixel++) {
          sum += steps[KINDS * pixel + kind];
          long share = Math.max(Long.signum(sum), Math.min(WHOLE, (int) (sum * scale + 0.5)));
          shares[offset + pixel] |= share << 8 * kind;
        }
      }
    }
    allShares = 0;
    Arrays.fill(steps, 0);
  }
}
