package io.rankline.analysis;

import java.util.ArrayList;
import java.util.List;

/**
 * When the locations have records, by the times as recorded.
 *
 * @param locations how many there are, with those that have no record
 */
public record Extent(int locations, List<Lifetime> lifetimes) {
  /** The first and the last record of a location, not rounded to the nanosecond. */
  public record Lifetime(int location, double firstNanos, double lastNanos) {}

  /** What {@link Trace#everything} gives by some clocks. */
  public Selection by(Clocks clocks) {
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    for (Lifetime lifetime : lifetimes) {
      Clock clock = clocks.of(lifetime.location);
      first = Math.min(first, Math.round(clock.shown(lifetime.firstNanos)));
      last = Math.max(last, Math.round(clock.shown(lifetime.lastNanos)));
    }
    List<Integer> all = new ArrayList<>(locations);
    for (int location = 0; location < locations; location++) {
      all.add(location);
    }
    return first > last
        ? new Selection(0, 1, all)
        : new Selection(first, Math.max(last, last + 1), all);
  }
}
