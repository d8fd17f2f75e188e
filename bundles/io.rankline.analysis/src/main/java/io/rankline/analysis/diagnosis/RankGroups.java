package io.rankline.analysis.diagnosis;

import io.rankline.analysis.RankGroup;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Groups ranks by how they divide their time among regions, in time that is linear in the ranks.
 */
final class RankGroups {
  private static final int MOST_GROUPS = 24;

  /** Ranks are compared in the regions in which they differ most. */
  private static final int MOST_REGIONS = 32;

  /** Ranks are alike if less than this part of their time would have to move between regions. */
  private static final double ALIKE = 0.05;

  /** Or if they are within so many times the usual distance from the median, which is noise. */
  private static final double NOISE = 2.5;

  private final Run run;
  private final Profiles profiles;
  private final List<Integer> workers;
  private final double runtime;
  private final int[] regions;

  /** By worker and region, as parts of the runtime. */
  private final double[][] shares;

  private RankGroups(Run run, Selection selection) {
    this.run = run;
    profiles = new Profiles(run, Role.of(run.definitions()), selection);
    Map<Integer, Integer> firstOfRank = new TreeMap<>();
    profiles
        .workers(selection.locations())
        .forEach(at -> firstOfRank.putIfAbsent(run.location(at).rank(), at));
    workers = List.copyOf(firstOfRank.values());
    runtime = Math.max(1, profiles.runtime(workers));
    regions = tellingRegions();
    shares = new double[workers.size()][];
    Arrays.setAll(
        shares,
        i ->
            Arrays.stream(regions)
                .mapToDouble(region -> profiles.time(workers.get(i), region) / runtime)
                .toArray());
  }

  /** The groups, the largest first. */
  static List<RankGroup> of(Run run, Selection selection) {
    RankGroups groups = new RankGroups(run, Diagnoser.clipped(run, selection));
    return groups.workers.isEmpty() ? List.of() : groups.describe(groups.cluster());
  }

  /** By the range from the least to the most that a rank has, so that one odd rank is enough. */
  private int[] tellingRegions() {
    Map<Integer, double[]> ranges = new TreeMap<>();
    for (int location : workers) {
      for (int region : profiles.regionsOf(location)) {
        if (!profiles.isWork(location, region)) {
          continue;
        }
        double time = profiles.time(location, region);
        double[] range = ranges.computeIfAbsent(region, _ -> new double[] {time, time, 0});
        range[0] = Math.min(range[0], time);
        range[1] = Math.max(range[1], time);
        range[2]++;
      }
    }
    ToDoubleFunction<double[]> spread =
        range -> range[1] - (range[2] < workers.size() ? 0 : range[0]);
    return ranges.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> -spread.applyAsDouble(entry.getValue())))
        .limit(MOST_REGIONS)
        .mapToInt(Map.Entry::getKey)
        .toArray();
  }

  /** Each group as indices of workers, its leader first. The most usual ranks lead first. */
  private List<IntArrayList> cluster() {
    double[] median = new double[regions.length];
    Arrays.setAll(
        median,
        region -> Peers.median(Arrays.stream(shares).mapToDouble(row -> row[region]).toArray()));
    double[] oddness = Arrays.stream(shares).mapToDouble(row -> distance(row, median)).toArray();
    int[] order = IntStream.range(0, oddness.length).toArray();
    IntArrays.mergeSort(order, (a, b) -> Double.compare(oddness[a], oddness[b]));
    // The lower quartile, since half of the ranks may have another job.
    double reach = Math.max(ALIKE, NOISE * Math.min(2 * ALIKE, oddness[order[order.length / 4]]));
    List<IntArrayList> groups = cluster(order, reach);
    while (groups.size() > MOST_GROUPS) {
      reach *= 1.5;
      groups = cluster(order, reach);
    }
    groups.sort(Comparator.comparingInt(group -> -group.size()));
    return groups;
  }

  private List<IntArrayList> cluster(int[] order, double reach) {
    run.check().run();
    List<IntArrayList> groups = new ArrayList<>();
    for (int i = 0; i < order.length && groups.size() <= MOST_GROUPS; i++) {
      IntArrayList nearest = null;
      double least = reach;
      for (IntArrayList group : groups) {
        double distance = distance(shares[order[i]], shares[group.getInt(0)]);
        nearest = distance <= least ? group : nearest;
        least = Math.min(least, distance);
      }
      if (nearest == null) {
        nearest = new IntArrayList();
        groups.add(nearest);
      }
      nearest.add(order[i]);
    }
    return groups;
  }

  private static double distance(double[] one, double[] other) {
    double sum = 0;
    double rest = 0; // where a rank waits depends on the others, so all of that counts as one
    for (int i = 0; i < one.length; i++) {
      sum += Math.abs(one[i] - other[i]);
      rest += one[i] - other[i];
    }
    return (sum + Math.abs(rest)) / 2;
  }

  private List<RankGroup> describe(List<IntArrayList> groups) {
    List<RankGroup> described = new ArrayList<>();
    for (IntArrayList group : groups) {
      boolean isLargest = described.isEmpty();
      int leader = workers.get(group.getInt(0));
      int telling = Trace.NO_REGION;
      double difference = 0;

      for (int region : isLargest ? profiles.regionsOf(leader) : regions) {
        double own = mean(group, region) - (isLargest ? 0 : mean(groups.get(0), region));
        if (profiles.isWork(leader, region) && Math.abs(own) > Math.abs(difference)) {
          difference = own;
          telling = region;
        }
      }
      List<Integer> ranks =
          group.intStream().map(i -> run.location(workers.get(i)).rank()).sorted().boxed().toList();
      double useful =
          group.intStream().mapToDouble(i -> profiles.useful[workers.get(i)]).average().orElse(0)
              / runtime;
      String text =
          Words.capital(Words.ranks(ranks))
              + (ranks.size() == 1 ? " computes for " : " compute for ")
              + Words.percent(useful)
              + " of the time, with "
              + Words.nanos(Math.abs(difference))
              + (isLargest ? "" : difference > 0 ? " more" : " less")
              + " in "
              + run.regionName(telling)
              + (isLargest ? "." : " than the largest group.");
      described.add(
          new RankGroup(
              ranks,
              run.location(leader).rank(),
              useful,
              telling,
              isLargest ? 0 : difference / 1e9,
              text));
    }
    return List.copyOf(described);
  }

  private double mean(IntArrayList group, int region) {
    return group
        .intStream()
        .mapToDouble(i -> profiles.time(workers.get(i), region))
        .average()
        .orElse(0);
  }
}
