package io.rankline.analysis;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * A clock for each location.
 *
 * @param changed by location index; the others show the times as recorded
 */
public record Clocks(Map<Integer, Clock> changed) {
  /** Shows all times as recorded. */
  public static final Clocks RECORDED = new Clocks(Map.of());

  /** Keeps a copy of the map. */
  public Clocks {
    changed = Map.copyOf(changed);
  }

  /** The clock of a location. */
  public Clock of(int location) {
    return changed.isEmpty() ? Clock.RECORDED : changed.getOrDefault(location, Clock.RECORDED);
  }

  /** These clocks, with a change such as {@code c -> c.offset(500)} made on some locations. */
  public Clocks with(Collection<Integer> locations, Function<Clock, Clock> change) {
    Map<Integer, Clock> result = new HashMap<>(changed);
    for (int location : locations) {
      result.put(location, change.apply(of(location)));
    }
    result.values().removeIf(Clock.RECORDED::equals);
    return new Clocks(result);
  }
}
