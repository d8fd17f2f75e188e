package io.rankline.store.layout;

/**
 * The entries of the tree over one counter's samples on one location. A leaf points to the number
 * of its samples, and then to the change in time and in value at each.
 */
public final class CounterTree {
  public static final int WIDTH = 6;
  public static final int FIRST = 1;
  public static final int LAST = 2;

  /** The last value. This and the following are the bits of doubles. */
  public static final int VALUE = 3;

  public static final int LEAST = 4;
  public static final int MOST = 5;

  /** The samples of a leaf. */
  public static final int SAMPLES = 64;

  private CounterTree() {}

  /** The {@link TreeWriter.Merger}. */
  public static void merge(long[] page, int count, long[] parent) {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (int at = 0; at < count * WIDTH; at += WIDTH) {
      least = Math.min(least, Double.longBitsToDouble(page[at + LEAST]));
      most = Math.max(most, Double.longBitsToDouble(page[at + MOST]));
    }
    parent[FIRST] = page[FIRST];
    parent[LAST] = page[(count - 1) * WIDTH + LAST];
    parent[VALUE] = page[(count - 1) * WIDTH + VALUE];
    parent[LEAST] = Double.doubleToRawLongBits(least);
    parent[MOST] = Double.doubleToRawLongBits(most);
  }
}
