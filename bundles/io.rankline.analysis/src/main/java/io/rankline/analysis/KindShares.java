package io.rankline.analysis;

import io.rankline.model.RegionKind;

/**
 * For each pixel of a range, the part of the locations' time that is in each kind of region. What
 * the shares leave to 1 is time outside all regions. Locations without any call do not count.
 */
public final class KindShares {
  private final double[][] shares;

  KindShares(double[][] shares) {
    this.shares = shares;
  }

  /** The number of pixels. */
  public int width() {
    return shares[0].length;
  }

  /** From 0 to 1. */
  public double share(RegionKind kind, int pixel) {
    return shares[kind.ordinal()][pixel];
  }
}
