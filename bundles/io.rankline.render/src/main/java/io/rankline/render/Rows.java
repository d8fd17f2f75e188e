package io.rankline.render;

import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.model.Definitions;
import io.rankline.model.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which locations are drawn at which height. */
public final class Rows {
  /** The least height that holds a line of text. */
  public static final int LABELLED = 13;

  /**
   * Neighbours that divide a stretch of the height evenly.
   *
   * @param rows how many are drawn; if the locations are more, several share a row
   * @param level the one level of their call stacks that is shown, or {@link Trace#INNERMOST}
   */
  public record Band(List<Integer> locations, int top, int height, int rows, int level) {
    /** A row for each location, or for each line of pixels if those are fewer. */
    public Band(List<Integer> locations, int top, int height) {
      this(locations, top, height, Math.min(locations.size(), height), Trace.INNERMOST);
    }

    /** The queries for what this band shows. */
    public Trace lens(Trace trace) {
      return level == Trace.INNERMOST ? trace : trace.atLevel(level);
    }

    int top(int row) {
      return top + (int) ((long) row * height / rows);
    }

    /** The height of a row without the gap beneath it. */
    int height(int row) {
      int pitch = height / rows;
      return top(row + 1) - top(row) - (pitch >= 24 ? 3 : pitch >= 6 ? 1 : 0);
    }

    /** One row as a band of its own, without its gap. */
    Band row(int row) {
      long size = locations.size();
      List<Integer> some =
          locations.subList((int) (row * size / rows), (int) ((row + 1) * size / rows));
      return new Band(some, top(row), height(row), 1, level);
    }
  }

  private final List<Band> bands;
  private final List<Integer> shown = new ArrayList<>();
  private final int[] tops;
  private final int[] heights;

  /** The bands from top to bottom, of a trace with so many locations. */
  public Rows(List<Band> bands, int locations) {
    this.bands = List.copyOf(bands);
    tops = new int[locations];
    heights = new int[locations];
    for (Band band : bands) {
      for (int row = 0; row < band.rows && band.level == Trace.INNERMOST; row++) {
        for (int location : band.row(row).locations) {
          shown.add(location);
          tops[location] = band.top(row);
          heights[location] = band.height(row);
        }
      }
    }
  }

  /**
   * The locations that make a row: all but those that hold only counters, and a process's further
   * threads that recorded nothing.
   */
  public static List<Integer> drawn(Trace trace, List<Integer> locations) {
    Definitions definitions = trace.definitions();
    boolean sampled = definitions.unrecorded().contains(Definitions.Unrecorded.CALLS);
    return locations.stream()
        .filter(index -> {
          Location location = definitions.locations().get(index);
          TraceInfo.LocationInfo holds = trace.info().perLocation().get(index);
          boolean idle = location.thread() > 0 && (sampled || holds.events() == 0);
          return holds.maxDepth() > 0 || (location.kind() != Location.Kind.METRIC && !idle);
        })
        .toList();
  }

  /** From top to bottom. */
  public List<Band> bands() {
    return bands;
  }

  /** The locations that have a row or share one, from top to bottom. */
  public List<Integer> shown() {
    return List.copyOf(shown);
  }

  /** The top of a location's row on the page. */
  public int top(int location) {
    return tops[location];
  }

  /** The height of a location's row, or 0 if it is not shown. */
  public int height(int location) {
    return heights[location];
  }

  /** The middle of a location's row on the page, or NaN if it is not shown. */
  public double middle(int location) {
    return heights[location] == 0 ? Double.NaN : tops[location] + heights[location] / 2.0;
  }

  /** The row at a height, as a band of its own. The gap beneath a row belongs to it. */
  public Optional<Band> at(int y) {
    for (Band band : bands) {
      if (y >= band.top && y < band.top + band.height) {
        return Optional.of(band.row((int) (((y - band.top + 1L) * band.rows - 1) / band.height)));
      }
    }
    return Optional.empty();
  }
}
