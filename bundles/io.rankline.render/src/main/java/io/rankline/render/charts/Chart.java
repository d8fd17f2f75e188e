package io.rankline.render.charts;

import io.rankline.render.Box;
import io.rankline.render.Look;
import io.rankline.render.Surface;
import java.util.List;
import java.util.Optional;

/**
 * A drawing that fits itself into any area, and tells what lies where.
 *
 * @param <T> what a part of it stands for
 */
public interface Chart<T> {
  /** A part of a drawn chart, with the lines that explain it. */
  record Spot<T>(Box box, String tip, T item) {}

  /** The parts of a drawn chart. */
  interface Spots<T> {
    /** The part that holds a pixel. */
    Optional<Spot<T>> at(int x, int y);

    /** Those of a chart that had no room. */
    static <T> Spots<T> none() {
      return of(List.of());
    }

    /** Parts that do not overlap. */
    static <T> Spots<T> of(List<Spot<T>> spots) {
      return (x, y) -> spots.stream().filter(spot -> spot.box().contains(x, y)).findFirst();
    }
  }

  /** Draws on paper that is already there. It draws nothing into too small an area. */
  Spots<T> draw(Surface surface, Box area, Look look);
}
