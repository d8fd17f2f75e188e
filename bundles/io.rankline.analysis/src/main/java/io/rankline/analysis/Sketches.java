package io.rankline.analysis;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Picks a few locations for a first answer, where a query decodes all calls of a selection. */
public final class Sketches {
  /** So many events take one core some 40 ms. */
  private static final double BUDGET_EVENTS = 2e6;

  /** Finding a range on a location costs about as much as decoding so many events. */
  private static final double EVENTS_PER_LOCATION = 1000;

  /** A selection of up to so many budgets is done too soon for a first answer to help. */
  private static final int LEAST_BUDGETS = 5;

  /** Steps of this size spread evenly, and do not beat against every second or fourth location. */
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private Sketches() {}

  /** The same range on a spread of the locations; empty if the whole is quick enough. */
  public static Optional<Selection> of(TraceInfo info, Selection selection) {
    List<Integer> all = selection.locations();
    double length = (double) selection.toNanos() - (double) selection.fromNanos();
    double part = Math.min(1, length / (double) Math.max(1, info.durationNanos()));
    double[] costs =
        all.stream()
            .mapToDouble(
                at -> EVENTS_PER_LOCATION + part * (double) info.perLocation().get(at).events())
            .toArray();
    double whole = Arrays.stream(costs).sum();
    if (whole <= LEAST_BUDGETS * BUDGET_EVENTS) {
      return Optional.empty();
    }
    BitSet picked = new BitSet();
    double cost = 0;
    for (int step = 0; cost < BUDGET_EVENTS && step < costs.length; step++) {
      int at = (int) (step * GOLDEN_RATIO % 1 * costs.length);
      cost += picked.get(at) ? 0 : costs[at];
      picked.set(at);
    }
    return cost > whole / 2
        ? Optional.empty()
        : Optional.of(selection.on(picked.stream().mapToObj(all::get).toList()));
  }
}
