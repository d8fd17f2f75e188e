package io.rankline.analysis.thumbnail;

/**
 * The instants at which a thumbnail looks at a range. The first is the start of the range, and the
 * last lies one step before its end.
 *
 * @param minTicks the start of the range, in any unit of time
 * @param maxTicks its end
 * @param width the number of instants
 */
public record SamplePoints(long minTicks, long maxTicks, int width) {
  /** The most samples in a row. */
  public static final int MOST_WIDTH = 1 << 20;

  /** Refuses a range that ends before it begins, and a width below 1 or above the limit. */
  public SamplePoints {
    checkWidth(width);
    if (maxTicks < minTicks) {
      throw new IllegalArgumentException("the range ends before it begins");
    }
  }

  static void checkWidth(int width) {
    if (width < 1 || width > MOST_WIDTH) {
      throw new IllegalArgumentException(
          "a thumbnail is 1 to " + MOST_WIDTH + " samples wide, not " + width);
    }
  }

  /** The instant of a sample. It is rounded as OTFAUX rounds it, also above 2^53. */
  public long ticks(int sample) {
    double step = (double) (maxTicks - minTicks) / width;
    return (long) ((double) minTicks + sample * step);
  }
}
