package io.rankline.analysis;

import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Where the time of a selection goes, summed over its locations.
 *
 * @param regions every region with a call or time in the selection, the most exclusive time first
 * @param groups the same by the regions' groups
 */
public record Profile(List<Row> regions, List<Row> groups) {
  /**
   * The time in one region or group.
   *
   * @param index of the region, or of the group in {@code Definitions.groups}
   * @param calls empty in a sampled trace
   * @param inclusiveSeconds while at least one instance is open, so recursion counts once
   * @param exclusiveSeconds while it is the innermost
   */
  public record Row(
      int index,
      String name,
      OptionalLong calls,
      double inclusiveSeconds,
      double exclusiveSeconds) {}

  /** The time in all regions together. */
  public double seconds() {
    return regions.stream().mapToDouble(Row::exclusiveSeconds).sum();
  }

  /** The exclusive time of each kind that has any, given the trace's regions. */
  public Map<RegionKind, Double> secondsByKind(List<Region> defined) {
    Map<RegionKind, Double> seconds = new EnumMap<>(RegionKind.class);
    regions.stream()
        .filter(row -> row.exclusiveSeconds > 0)
        .forEach(
            row -> seconds.merge(defined.get(row.index).kind(), row.exclusiveSeconds, Double::sum));
    return seconds;
  }
}
