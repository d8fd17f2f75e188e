package io.rankline.analysis;

import io.rankline.store.SpanScanner;
import io.rankline.store.layout.KindTimes;
import java.util.Arrays;
import java.util.List;

/**
 * Spreads the spans of locations over a row of cells, each by the part of it that a cell covers.
 */
final class ThumbnailQuery implements SpanScanner.Visitor {
  private static final int LEAST_ROWS_PER_CORE = 4;

  /** The regions that a cell keeps count of. A further one takes over from the weakest. */
  private static final int CANDIDATES = 4;

  private final Source source;
  private final Selection selection;
  private final int width;
  private final double pixelsPerNano;
  private final SpanScanner scanner;
  private final KindTimes[] kinds;
  private final int[] candidates;
  private final float[] votes;
  private TimeBase time;

  private ThumbnailQuery(Source source, Selection selection, int width) {
    this.source = source;
    this.selection = selection;
    this.width = width;
    pixelsPerNano =
        width / Math.max(1, (double) selection.toNanos() - (double) selection.fromNanos());
    scanner = source.scanner(this);
    kinds = new KindTimes[width];
    Arrays.setAll(kinds, cell -> new KindTimes());
    candidates = new int[CANDIDATES * width];
    votes = new float[candidates.length];
    time = source.time(0);
  }

  static Thumbnail run(Source source, Selection selection, int width, int mostRows) {
    List<Integer> locations = selection.locations();
    List<List<Integer>> rows = Source.folded(locations, mostRows);
    int height = rows.size();
    int[] regions = new int[Math.multiplyExact(width, height)];
    long[] shares = new long[regions.length];
    Source.inSlices(
        height,
        Math.max(1, LEAST_ROWS_PER_CORE * height / Math.max(1, locations.size())),
        (from, to) -> {
          ThumbnailQuery query = new ThumbnailQuery(source, selection, width);
          for (int row = from; row < to; row++) {
            rows.get(row).forEach(query::add);
            query.drain(rows.get(row).size(), regions, shares, row * width);
          }
          return query;
        });
    return new Thumbnail(width, rows, regions, shares);
  }

  private void add(int location) {
    time = source.time(location);
    time.scan(scanner, source.track(location), selection, width);
  }

  @Override
  public void span(long startTicks, long endTicks, int region, long shares, boolean exact) {
    if (region == Trace.NO_REGION) {
      return;
    }
    double left = Math.max(0, x(startTicks));
    double right = Math.min(width, x(endTicks));
    for (int cell = (int) left; cell < right; cell++) {
      double covered = (right < cell + 1 ? right : cell + 1) - (left > cell ? left : cell);
      kinds[cell].addShares(shares, covered);
      vote(CANDIDATES * cell, region, (float) covered);
    }
  }

  private double x(long ticks) {
    return (time.exactNanos(ticks) - (double) selection.fromNanos()) * pixelsPerNano;
  }

  private void vote(int first, int region, float weight) {
    int weakest = first;
    for (int i = first; i < first + CANDIDATES; i++) {
      if (candidates[i] == region || votes[i] == 0) {
        weakest = i;
        break;
      }
      weakest = votes[i] < votes[weakest] ? i : weakest;
    }
    candidates[weakest] = region;
    votes[weakest] += weight;
  }

  private void drain(int locations, int[] regions, long[] shares, int offset) {
    for (int cell = 0; cell < width; cell++) {
      int best = CANDIDATES * cell;
      for (int i = best + 1; i < CANDIDATES * (cell + 1); i++) {
        best = votes[i] > votes[best] ? i : best;
      }
      regions[offset + cell] = votes[best] > 0 ? candidates[best] : Trace.NO_REGION;
      shares[offset + cell] = kinds[cell].drain(locations);
    }
    Arrays.fill(votes, 0);
  }
}
