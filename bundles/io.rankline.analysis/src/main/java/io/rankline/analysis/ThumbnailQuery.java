package io.rankline.analysis;

import java.util.Arrays;
import java.util.List;

/** Finds the shares and the dominant region of each cell, in one row after another. */
final class ThumbnailQuery extends PixelShares {
  private static final int LEAST_ROWS_PER_CORE = 4;

  /** The regions that a cell keeps count of. A further one takes over from the weakest. */
  private static final int CANDIDATES = 4;

  /** Of more locations in a row, about so many at even distances choose its dominant regions. */
  private static final int VOTERS = 8;

  private final int[] candidates;
  private final long[] votes;

  /** Between these positions the voters have decided, and no other location has a say. */
  private long decidedFrom;

  private long decidedTo;

  private ThumbnailQuery(Source source, Selection selection, int width, int resolution) {
    super(source, selection, width, resolution);
    candidates = new int[CANDIDATES * width];
    votes = new long[candidates.length];
  }

  static Thumbnail run(Source source, Selection selection, int width, int mostRows) {
    List<Integer> locations = selection.locations();
    List<List<Integer>> rows = Source.folded(locations, mostRows);
    int height = rows.size();
    int resolution = resolution(source, selection, width, height);
    int[] regions = new int[Math.multiplyExact(width, height)];
    long[] shares = new long[regions.length];
    Cores.byRows(
        source,
        rows,
        Math.max(1, LEAST_ROWS_PER_CORE * height / Math.max(1, locations.size())),
        (from, to) -> {
          ThumbnailQuery query = new ThumbnailQuery(source, selection, width, resolution);
          for (int row = from; row < to; row++) {
            query.addAll(rows.get(row));
            query.drain(shares, row * width, rows.get(row).size());
            query.elect(regions, row * width);
          }
          return query;
        });
    return new Thumbnail(width, rows, regions, shares);
  }

  private void addAll(List<Integer> locations) {
    int stride = Math.max(1, locations.size() / VOTERS);
    decidedFrom = 0;
    decidedTo = 0;
    for (int i = 0; i < locations.size(); i += stride) {
      add(locations.get(i));
    }
    if (stride > 1) {
      findDecided();
    }
    for (int i = 0; i < locations.size(); i++) {
      if (i % stride != 0) {
        add(locations.get(i));
      }
    }
  }

  /** The longest run of cells that all have a vote. */
  private void findDecided() {
    for (int cell = 0, start = 0; cell < votes.length / CANDIDATES; cell++) {
      long any = 0;
      for (int i = 0; i < CANDIDATES; i++) {
        any |= votes[CANDIDATES * cell + i];
      }
      start = any == 0 ? cell + 1 : start;
      if (cell + 1L - start << PART_BITS > decidedTo - decidedFrom) {
        decidedFrom = (long) start << PART_BITS;
        decidedTo = cell + 1L << PART_BITS;
      }
    }
  }

  @Override
  void covers(long left, long right, int region) {
    if (left < decidedFrom) {
      voteBetween(left, Math.min(right, decidedFrom), region);
    }
    if (right > decidedTo) {
      voteBetween(Math.max(left, decidedTo), right, region);
    }
  }

  private void voteBetween(long left, long right, int region) {
    int cell = (int) (left >>> PART_BITS);
    for (long from = left; from < right; cell++) {
      long to = Math.min(right, cell + 1L << PART_BITS);
      vote(CANDIDATES * cell, region, to - from);
      from = to;
    }
  }

  /** Neighbours differ at random, so this finds a region's place without a branch. */
  private void vote(int first, int region, long weight) {
    long best = Long.MAX_VALUE;
    for (int i = 0; i < CANDIDATES; i++) {
      int difference = candidates[first + i] ^ region;
      long ifOther = (difference | -difference) >> 31;
      long rank = (votes[first + i] + 1 & ifOther) * CANDIDATES + i;
      best += rank - best & rank - best >> 63;
    }
    int place = first + ((int) best & CANDIDATES - 1);
    candidates[place] = region;
    votes[place] += weight;
  }

  private void elect(int[] regions, int offset) {
    for (int first = 0; first < votes.length; first += CANDIDATES) {
      int best = first;
      for (int i = first + 1; i < first + CANDIDATES; i++) {
        best += i - best & (int) (votes[best] - votes[i] >> 63);
      }
      regions[offset + first / CANDIDATES] = votes[best] > 0 ? candidates[best] : Trace.NO_REGION;
    }
    Arrays.fill(votes, 0);
  }
}
