package io.rankline.analysis;

import java.util.BitSet;

/**
 * A location's innermost region over a range, as spans that follow each other without gaps. The
 * first and last may reach beyond the range. There are none before the location's first record or
 * after its last.
 *
 * <p>A span is either exact, one unbroken stretch in one region, or sums up a pixel or two of
 * shorter stretches.
 */
public final class TimelineRow {
  private final int location;
  private final long[] borders;
  private final int[] regions;
  private final long[] shares;
  private final BitSet exact;

  TimelineRow(int location, long[] borders, int[] regions, long[] shares, BitSet exact) {
    this.location = location;
    this.borders = borders;
    this.regions = regions;
    this.shares = shares;
    this.exact = exact;
  }

  /** The index of the location. */
  public int location() {
    return location;
  }

  /** The number of spans. */
  public int size() {
    return regions.length;
  }

  /** Where a span begins. */
  public long startNanos(int span) {
    return borders[span];
  }

  /** Where a span ends, and the next begins. */
  public long endNanos(int span) {
    return borders[span + 1];
  }

  /** The region with the most time in a span, or {@link Trace#NO_REGION} if none is open in it. */
  public int region(int span) {
    return regions[span];
  }

  /** How a span divides among the kinds: see {@link Shares}. */
  public long shares(int span) {
    return shares[span];
  }

  /** Whether a span is one unbroken stretch in {@link #region}. */
  public boolean isExact(int span) {
    return exact.get(span);
  }
}
