package io.rankline.store.build;

import io.rankline.model.Definitions;
import io.rankline.store.layout.LocationEntry;
import java.util.List;

/** The limits of the index, far above what real runs need. */
final class Limits {
  static final double YEAR_SECONDS = 365.25 * 86_400;

  private static final int MAX_LOCATIONS = 4_000_000;
  private static final int MAX_REGIONS = 4_000_000;
  private static final int MAX_DEPTH = 1_000_000;

  /** Queries count in nanoseconds, of which a long holds 292 years. */
  private static final int MAX_YEARS = 100;

  /** A trace is past a limit. The builder adds the file's name. */
  static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exceeded(String cause) {
      super(cause);
    }
  }

  private Limits() {}

  static void checkLocations(int count) {
    if (count > MAX_LOCATIONS) {
      throw new Exceeded(
          "has more than " + MAX_LOCATIONS + " locations, which is Rankline's limit");
    }
  }

  static void checkRegions(int count) {
    if (count > MAX_REGIONS) {
      throw new Exceeded("has more than " + MAX_REGIONS + " regions, which is Rankline's limit");
    }
  }

  /** The longest that a trace may last. */
  static long longestTicks(Definitions definitions) {
    return (long)
        Math.min(0x1p62, MAX_YEARS * YEAR_SECONDS * (double) definitions.ticksPerSecond());
  }

  static void checkDuration(Definitions definitions, List<LocationEntry> locations) {
    int first = -1;
    int last = -1;
    double from = Double.POSITIVE_INFINITY;
    double to = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < locations.size(); i++) {
      LocationEntry entry = locations.get(i);
      double start = (double) entry.origin();
      double end = start + (double) entry.length();
      if (entry.events() > 0 && start < from) {
        from = start;
        first = i;
      }
      if (entry.events() > 0 && end > to) {
        to = end;
        last = i;
      }
    }
    if (to - from > (double) longestTicks(definitions) || to >= 0x1p63) {
      throw new Exceeded(
          "has damaged times: more than "
              + MAX_YEARS
              + " years lie between the first record of "
              + definitions.locations().get(first).label()
              + " and the last of "
              + definitions.locations().get(last).label());
    }
  }

  static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new Exceeded(
          "has more than " + MAX_DEPTH + " calls open at once, which is Rankline's limit");
    }
  }
}
