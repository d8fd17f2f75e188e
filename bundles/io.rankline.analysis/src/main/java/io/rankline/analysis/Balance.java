package io.rankline.analysis;

import java.util.List;

/**
 * A profile, and how evenly its times spread over the ranks. A rank's time is the sum over its
 * selected locations. A rank that never enters a region counts with 0, unless it enters none at all
 * in the whole trace.
 *
 * @param regions one for each of the profile's regions, in its order
 * @param groups one for each of the profile's groups, in its order
 * @param ranks how many there are
 */
public record Balance(Profile profile, List<Row> regions, List<Row> groups, int ranks) {
  /** One region or group. */
  public record Row(Profile.Row total, Spread exclusive, Spread inclusive) {}

  /** Seconds across ranks. Where ranks tie, the lowest is named. */
  public record Spread(double least, double mean, double most, int leastRank, int mostRank) {}
}
