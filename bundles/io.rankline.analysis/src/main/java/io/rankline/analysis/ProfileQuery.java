package io.rankline.analysis;

import io.rankline.model.Definitions;
import io.rankline.model.Region;
import io.rankline.store.RangeSums;
import io.rankline.store.Track;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Adds up the exact sums of locations, each scaled by the pace of its clock. */
final class ProfileQuery implements RangeSums.Visitor {
  private static final int LEAST_LOCATIONS_PER_CORE = 32;

  private final long[] calls;
  private final double[] inclusive;
  private final double[] exclusive;
  private final double[] groupInclusive;
  private double pace;

  private ProfileQuery(int regions) {
    calls = new long[regions];
    inclusive = new double[regions];
    exclusive = new double[regions];
    groupInclusive = new double[regions];
  }

  static Profile run(Source source, Selection selection) {
    int regions = source.definitions().regions().size();
    List<ProfileQuery> slices =
        Source.inSlices(
            selection.locations().size(),
            LEAST_LOCATIONS_PER_CORE,
            (from, to) -> {
              ProfileQuery slice = new ProfileQuery(regions);
              RangeSums sums = new RangeSums(source.index());
              for (int location : selection.locations().subList(from, to)) {
                slice.add(sums, source.track(location), source.time(location), selection);
              }
              return slice;
            });
    ProfileQuery total = slices.get(0);
    for (ProfileQuery slice : slices.subList(1, slices.size())) {
      total.add(slice);
    }
    return total.profile(source.definitions());
  }

  private void add(RangeSums sums, Track track, TimeBase time, Selection selection) {
    long end = time.ticks(selection.toNanos());
    for (long from = Math.max(track.origin(), time.ticks(selection.fromNanos())); from < end; ) {
      long to = Math.min(end, time.nextKnot(from));
      pace = time.pace(from);
      sums.visit(track, from, to, this);
      from = to;
    }
  }

  @Override
  public void region(int region, long regionCalls, long inclusiveTicks, long exclusiveTicks) {
    calls[region] += regionCalls;
    inclusive[region] += inclusiveTicks * pace;
    exclusive[region] += exclusiveTicks * pace;
  }

  @Override
  public void group(int group, long inclusiveTicks) {
    groupInclusive[group] += inclusiveTicks * pace;
  }

  private void add(ProfileQuery other) {
    for (int i = 0; i < calls.length; i++) {
      calls[i] += other.calls[i];
      inclusive[i] += other.inclusive[i];
      exclusive[i] += other.exclusive[i];
      groupInclusive[i] += other.groupInclusive[i];
    }
  }

  private Profile profile(Definitions definitions) {
    List<String> groups = definitions.groups();
    Map<String, Integer> groupIndices = new HashMap<>();
    groups.forEach(group -> groupIndices.put(group, groupIndices.size()));
    ProfileQuery byGroup = new ProfileQuery(groups.size());
    List<String> names = new ArrayList<>();
    for (Region region : definitions.regions()) {
      int group = groupIndices.getOrDefault(region.group(), 0);
      byGroup.calls[group] += calls[names.size()];
      byGroup.exclusive[group] += exclusive[names.size()];
      byGroup.inclusive[group] = groupInclusive[group];
      names.add(region.name());
    }
    return new Profile(rows(names, definitions), byGroup.rows(groups, definitions));
  }

  private List<Profile.Row> rows(List<String> names, Definitions definitions) {
    boolean counted = !definitions.unrecorded().contains(Definitions.Unrecorded.CALLS);
    double ticksPerSecond = (double) definitions.ticksPerSecond();
    List<Profile.Row> rows = new ArrayList<>();
    for (int i = 0; i < calls.length; i++) {
      if (inclusive[i] > 0 || (counted && calls[i] > 0)) {
        OptionalLong count = counted ? OptionalLong.of(calls[i]) : OptionalLong.empty();
        rows.add(
            new Profile.Row(
                i,
                names.get(i),
                count,
                inclusive[i] / ticksPerSecond,
                exclusive[i] / ticksPerSecond));
      }
    }
    rows.sort((a, b) -> Double.compare(b.exclusiveSeconds(), a.exclusiveSeconds()));
    return List.copyOf(rows);
  }
}
