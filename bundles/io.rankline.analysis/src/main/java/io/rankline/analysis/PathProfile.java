package io.rankline.analysis;

import java.util.List;

/**
 * Where the critical path spends its time within a selection. Both lists add up to {@code seconds}.
 *
 * @param byRegion the most time first
 * @param byRank the most time first
 */
public record PathProfile(double seconds, List<Region> byRegion, List<Rank> byRank) {
  /**
   * The path's time in one region.
   *
   * @param region {@link Trace#NO_REGION} for time outside all
   * @param imbalanceSeconds how much that is above the mean of the locations, waiting left out
   */
  public record Region(int region, String name, double seconds, double imbalanceSeconds) {}

  /** The path's time on one rank. */
  public record Rank(int rank, double seconds) {}
}
