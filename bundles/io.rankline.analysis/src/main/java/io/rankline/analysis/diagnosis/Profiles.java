package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.RegionKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How each location divides its time in a range, in nanoseconds. */
final class Profiles {
  /** A region with a smaller part of the range is not kept, which bounds the heap. */
  private static final double NEGLIGIBLE = 2e-4;

  private final Run run;
  private final Role[] roles;
  private final Selection range;

  /** By location. Its regions rise. */
  private final int[][] regions;

  private final float[][] times;
  final double[] span;
  final double[] useful;
  final double[] mpi;
  final double[] io;

  /** The time in MPI_Init and MPI_Finalize. */
  final double[] setUp;

  Profiles(Run run, Role[] roles, Selection range) {
    this.run = run;
    this.roles = roles;
    this.range = range;
    regions = new int[run.locations()][0];
    times = new float[regions.length][0];
    span = new double[regions.length];
    useful = new double[regions.length];
    mpi = new double[regions.length];
    io = new double[regions.length];
    setUp = new double[regions.length];
    run.forEach(
        regions.length,
        () -> {
          RegionTimes sums = new RegionTimes(run, roles);
          return location -> measure(location, sums);
        });
  }

  private void measure(int location, RegionTimes sums) {
    long from = Math.max(range.fromNanos(), run.start(location));
    long to = Math.min(range.toNanos(), run.end(location));
    if (!run.hasCalls(location) || to <= from) {
      return;
    }
    span[location] = (double) (to - from);
    sums.only(location, from, to);
    IntArrayList kept = new IntArrayList();
    for (int region : sums.regions()) {
      double time = sums.of(region);
      RegionKind kind = region < 0 ? null : run.definitions().regions().get(region).kind();
      mpi[location] +=
          region >= 0 && roles[region].communicates() && kind != RegionKind.OPENMP ? time : 0;
      io[location] += kind == RegionKind.IO ? time : 0;
      boolean setsUp =
          region >= 0 && (roles[region] == Role.INIT || roles[region] == Role.FINALIZE);
      setUp[location] += setsUp ? time : 0;
      useful[location] += isWork(location, region) ? time : 0;
      if (time >= NEGLIGIBLE * span[location]) {
        kept.add(region);
      }
    }
    kept.sort(null);
    regions[location] = kept.toIntArray();
    times[location] = new float[kept.size()];
    for (int i = 0; i < kept.size(); i++) {
      times[location][i] = (float) sums.of(kept.getInt(i));
    }
  }

  /** Outside all regions, the first thread of a process runs untraced code, and others sleep. */
  boolean isWork(int location, int region) {
    if (region == Trace.NO_REGION) {
      return run.location(location).thread() == 0 && run.computes(location);
    }
    return !roles[region].communicates()
        && run.definitions().regions().get(region).kind() != RegionKind.IDLE;
  }

  /** The regions in which a location has time. The caller must not change them. */
  int[] regionsOf(int location) {
    return regions[location];
  }

  double time(int location, int region) {
    int at = Arrays.binarySearch(regions[location], region);
    return at < 0 ? 0 : times[location][at];
  }

  /** Of some locations, those that stand for their ranks; of a lone process, all its threads. */
  List<Integer> workers(List<Integer> locations) {
    List<Integer> threads =
        locations.stream().filter(at -> run.computes(at) && span[at] > 0).sorted().toList();
    Map<Integer, Integer> firstOfRank = new TreeMap<>();
    threads.forEach(location -> firstOfRank.putIfAbsent(run.location(location).rank(), location));
    return firstOfRank.size() > 1 ? List.copyOf(firstOfRank.values()) : threads;
  }

  /** The time of those among some locations that are threads, summed. */
  double spanOf(List<Integer> locations) {
    return locations.stream().filter(run::computes).mapToDouble(location -> span[location]).sum();
  }

  /** From the first record of some locations in the range to their last. */
  double runtime(List<Integer> locations) {
    long from = locations.stream().mapToLong(run::start).min().orElse(0);
    long to = locations.stream().mapToLong(run::end).max().orElse(0);
    return (double) Math.max(0, Math.min(to, range.toNanos()) - Math.max(from, range.fromNanos()));
  }
}
