package io.rankline.analysis;

import io.rankline.model.RegionKind;

/**
 * How a stretch of time divides among the kinds of region, packed into a {@code long}. Shares come
 * in steps of 1/255, and a kind that occurs at all has at least one step. What the shares leave to
 * 1 is time outside all regions.
 */
public final class Shares {
  private Shares() {}

  /** The share of one kind, from 0 to 1. */
  public static double of(long shares, RegionKind kind) {
    return (shares >>> (8 * kind.ordinal()) & 0xff) / 255.0;
  }

  /**
   * The shares with the borders between the kinds moved to the nearest of so many equal steps. A
   * kind that would vanish keeps the least share.
   */
  public static long rounded(long shares, int steps) {
    long rounded = 0;
    long sum = 0;
    long border = 0;
    for (long rest = shares; rest != 0; ) {
      int shift = Long.numberOfTrailingZeros(rest) & ~7;
      sum += rest >>> shift & 0xff;
      rest &= ~(0xffL << shift);
      long nearest = ((Math.min(255, sum) * steps + 127) / 255 * 255 + steps / 2) / steps;
      // The last step stays free for the kinds that follow.
      long next = Math.max(border + 1, rest == 0 ? nearest : Math.min(nearest, 254));
      rounded |= next - border << shift;
      border = next;
    }
    return rounded;
  }
}
