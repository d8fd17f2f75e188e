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
}
