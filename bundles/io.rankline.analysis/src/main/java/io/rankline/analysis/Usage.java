package io.rankline.analysis;

import io.rankline.model.RegionKind;
import java.util.List;
import java.util.Map;

/**
 * The time that one rank or location spends in a {@link Subject}.
 *
 * @param time its index is the rank or the location, and its name that of the process or location
 * @param locations the selected locations that it sums up
 * @param kindSeconds the exclusive time in all regions of each kind, whatever the subject is
 */
public record Usage(
    Profile.Row time, List<Integer> locations, Map<RegionKind, Double> kindSeconds) {
  /** The exclusive time in all regions of a kind. */
  public double seconds(RegionKind kind) {
    return kindSeconds.getOrDefault(kind, 0.0);
  }
}
