package io.rankline.analysis.diagnosis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Locations that can be held against each other: one thread of each rank, or a rank's threads. */
final class Peers {
  /** Turns a median of absolute deviations into a standard deviation. */
  private static final double DEVIATIONS_PER_MEDIAN = 1.4826;

  /** Up to so many locations can each have a rare delay of their own and still stand out. */
  static final int FEW = 3;

  /**
   * The time of the peers in one region.
   *
   * @param typical the median, of those who run it if most do
   * @param reference a location that has that time
   * @param deviation of the times, robustly estimated
   * @param highest the longest times, falling
   */
  record Norm(double typical, int reference, double deviation, List<Double> highest) {}

  private final Profiles profiles;
  private final List<Integer> locations;
  private final Map<Integer, Norm> norms = new HashMap<>();

  Peers(Profiles profiles, List<Integer> locations) {
    this.profiles = profiles;
    this.locations = locations;
  }

  List<Integer> locations() {
    return locations;
  }

  /** How much longer than is typical a location spends in a region. */
  double excess(int location, int region) {
    return profiles.time(location, region) - norm(region).typical();
  }

  /** The excess that more than a few others reach too, as they do where noise is the cause. */
  double commonExcess(int region) {
    Norm norm = norm(region);
    return norm.highest().getLast() - norm.typical();
  }

  Norm norm(int region) {
    return norms.computeIfAbsent(region, this::measure);
  }

  private Norm measure(int region) {
    double[] all = locations.stream().mapToDouble(at -> profiles.time(at, region)).toArray();
    double[] sorted = all.clone();
    Arrays.sort(sorted);
    int absent = (int) Arrays.stream(sorted).filter(time -> time == 0).count();
    double[] times =
        2 * absent < all.length ? Arrays.copyOfRange(sorted, absent, all.length) : sorted;
    double typical = median(times);
    int reference = 0;
    while (all[reference] != typical) {
      reference++;
    }
    double deviation = median(Arrays.stream(times).map(time -> Math.abs(time - typical)).toArray());
    List<Double> highest = new ArrayList<>();
    for (int i = 0; i <= Math.min(FEW, all.length / 2); i++) {
      highest.add(sorted[all.length - 1 - i]);
    }
    return new Norm(typical, locations.get(reference), DEVIATIONS_PER_MEDIAN * deviation, highest);
  }

  /** The lower median, which is that of the others for anyone above it. It sorts the values. */
  static double median(double[] values) {
    Arrays.sort(values);
    return values[(values.length - 1) / 2];
  }
}
