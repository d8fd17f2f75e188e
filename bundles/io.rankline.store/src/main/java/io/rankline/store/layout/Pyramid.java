package io.rankline.store.layout;

/**
 * The entries of the tree over a location's blocks. Each tells its time range, the dominant region,
 * the share of each kind, and the least and greatest depth of the stack.
 *
 * <p>The tree divides by number of events, not by time, so bursts, long silences and wild times
 * cost nothing extra. A picture takes the entries that are narrower than a pixel.
 */
public final class Pyramid {
  /** The longs of an entry. */
  public static final int WIDTH = 6;

  /** The time of the last record before the entry, or of the location's first. */
  public static final int START = 1;

  /** The time of its last record. */
  public static final int END = 2;

  /** The number of the location's events up to its end. */
  public static final int EVENTS = 3;

  /** The share of each kind. */
  public static final int SHARES = 5;

  private static final int DEPTHS = 4;
  private static final int DEPTH_BITS = 24;
  private static final int DEPTH_MASK = (1 << DEPTH_BITS) - 1;
  private static final double WHOLE = 65535;

  private Pyramid() {}

  /** Fills in an entry's depths and its dominant region, which has {@code share} of the time. */
  public static void describe(
      long[] entry, int minDepth, int maxDepth, int dominantSlot, double share) {
    entry[0] |= (long) dominantSlot << TreeWriter.POINTER_BITS;
    entry[DEPTHS] =
        (long) Math.ceil(Math.min(share, 1) * WHOLE) << 2 * DEPTH_BITS
            | (long) maxDepth << DEPTH_BITS
            | minDepth;
  }

  /** The least depth within an entry. A leave below the top counts as a dip to below its frame. */
  public static int minDepth(TreeCursor entry) {
    return (int) entry.get(DEPTHS) & DEPTH_MASK;
  }

  /** The greatest depth within an entry. */
  public static int maxDepth(TreeCursor entry) {
    return (int) (entry.get(DEPTHS) >>> DEPTH_BITS) & DEPTH_MASK;
  }

  /** The slot with the most time in an entry; 0 if no region has any. */
  public static int dominantSlot(TreeCursor entry) {
    return (int) (entry.get(0) >>> TreeWriter.POINTER_BITS);
  }

  /** The part of an entry's time that its dominant region has. */
  public static double dominantShare(TreeCursor entry) {
    return (entry.get(DEPTHS) >>> 2 * DEPTH_BITS) * (1 / WHOLE);
  }

  /**
   * The {@link TreeWriter.Merger}. A parent's dominant region is the strongest of its children's.
   */
  public static void merge(long[] page, int count, long[] parent) {
    int last = (count - 1) * WIDTH;
    parent[START] = page[START];
    parent[END] = page[last + END];
    parent[EVENTS] = page[last + EVENTS];
    KindTimes kinds = new KindTimes();
    int minDepth = DEPTH_MASK;
    int maxDepth = 0;
    long[] slots = new long[count];
    double[] times = new double[count];
    int best = 0;
    for (int child = 0; child < count; child++) {
      int at = child * WIDTH;
      double length = (double) (page[at + END] - page[at + START]);
      kinds.addShares(page[at + SHARES], length);
      minDepth = Math.min(minDepth, (int) page[at + DEPTHS] & DEPTH_MASK);
      maxDepth = Math.max(maxDepth, (int) (page[at + DEPTHS] >>> DEPTH_BITS) & DEPTH_MASK);
      slots[child] = page[at] >>> TreeWriter.POINTER_BITS;
      int first = 0;
      while (slots[first] != slots[child]) {
        first++;
      }
      times[first] += length * (page[at + DEPTHS] >>> 2 * DEPTH_BITS) / WHOLE;
      best = times[first] > times[best] ? first : best;
    }
    double length = (double) Math.max(1, parent[END] - parent[START]);
    parent[SHARES] = kinds.drain(length);
    describe(parent, minDepth, maxDepth, (int) slots[best], times[best] / length);
  }
}
