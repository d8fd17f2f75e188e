package io.rankline.render;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.render.Rows.Band;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shares out a height among any number of locations. Where rows get too thin to tell apart, each
 * outlier keeps a row to itself, in its place among the others. The farthest out get a label.
 */
public final class FittedRows {
  private static final int THIN = 4;
  private static final int TALL_OUTLIER = 16;
  private static final int THIN_OUTLIER = 2;
  private static final int MOST_TALL = 16;

  private final List<Integer> shown;
  private final Rows rows;
  private final List<Integer> labelled;
  private final int outlierCount;

  /** Lays out the locations of a trace with so many, given their {@link #outliers}. */
  public FittedRows(List<Integer> shown, List<Integer> outliers, Box plot, int locations) {
    this.shown = shown;
    labelled = outliers.subList(0, Math.min(outliers.size(), tallRoom(plot)));
    outlierCount = outliers.size();
    Map<Integer, Integer> heights = new HashMap<>();
    outliers.forEach(location -> heights.put(location, THIN_OUTLIER));
    labelled.forEach(location -> heights.put(location, TALL_OUTLIER));

    List<List<Integer>> runs = new ArrayList<>();
    for (int from = 0, to; from < shown.size(); from = to) {
      to = from + 1;
      while (to < shown.size()
          && !heights.containsKey(shown.get(from))
          && !heights.containsKey(shown.get(to))) {
        to++;
      }
      runs.add(shown.subList(from, to));
    }
    // Each run between outliers gets one line, and the rest goes by the number of locations.
    int spare =
        plot.height() - runs.stream().mapToInt(run -> heights.getOrDefault(run.get(0), 1)).sum();
    int others = shown.size() - outliers.size();
    List<Band> bands = new ArrayList<>();
    int top = plot.y();
    for (List<Integer> run : runs) {
      int height = heights.getOrDefault(run.get(0), 1);
      if (!heights.containsKey(run.get(0))) {
        int share = (int) ((long) spare * run.size() / others);
        height += share;
        spare -= share;
        others -= run.size();
      }
      bands.add(new Band(run, top, height));
      top += height;
    }
    rows = new Rows(bands, locations);
  }

  /**
   * The locations that behave unlike the rest and would be lost in a plot, the farthest out first.
   * It makes a query only if the rows are that thin.
   */
  public static List<Integer> outliers(Trace trace, Selection selection, Box plot) {
    if (!hidesRows(selection.locations().size(), plot)) {
      return List.of();
    }
    // The tall ones take up to a quarter of the height, and the thin ones with their gaps a third.
    boolean shared = selection.locations().size() > plot.height() / THIN_OUTLIER;
    int thinRoom = shared ? plot.height() / 3 / (THIN_OUTLIER + 1) : 0;
    return trace.run(new Outliers(selection, tallRoom(plot) + thinRoom));
  }

  /** Whether so many rows are too thin for one of them to stand out. */
  public static boolean hidesRows(int rows, Box plot) {
    return plot.height() < (long) THIN * rows && tallRoom(plot) > 0;
  }

  private static int tallRoom(Box plot) {
    return Math.min(MOST_TALL, plot.height() / 4 / TALL_OUTLIER);
  }

  /** Where the locations lie. */
  public Rows rows() {
    return rows;
  }

  /** What a reader must know about the rows, such as "4,096 timelines, about 4 to a line". */
  public String describe() {
    String words = Units.count(shown.size(), "timeline");
    int lines = rows.bands().stream().mapToInt(Band::rows).sum() - outlierCount;
    if (shown.size() - outlierCount > lines * 1.1) {
      words += ", about " + Math.max(2, Math.round((float) shown.size() / lines)) + " to a line";
    }
    return outlierCount == 0
        ? words
        : words + ", " + Units.count(outlierCount, "outlier") + " enlarged";
  }

  /** Labels the outliers, and as many other rows as fit, at a regular stride. */
  public void drawLabels(Surface surface, Box column, Look look) {
    for (int location : labelled) {
      drawLabel(surface, column, look, location, look.locationColor(location));
    }
    double pitch = (double) column.height() / Math.max(1, shown.size());
    int stride = 1;
    while (stride * pitch < (stride == 1 ? Rows.LABELLED : 2 * Rows.LABELLED)) {
      stride *= 2;
    }
    double last = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < shown.size(); i += stride) {
      int location = shown.get(i);
      double middle = rows.middle(location);
      if (stride == 1) {
        drawLabel(surface, column, look, location, look.locationColor(location));
      } else if (middle - last >= Rows.LABELLED
          && labelled.stream()
              .allMatch(other -> Math.abs(rows.middle(other) - middle) >= Rows.LABELLED)) {
        drawLabel(surface, column, look, location, look.faintInk());
        surface.fill(new Box(column.right() + 4, (int) middle, 4, 1), look.faintInk());
        last = middle;
      }
    }
  }

  private void drawLabel(Surface surface, Box column, Look look, int location, int color) {
    Lettering font = surface.lettering();
    String label = font.fit(look.locationName(location), Surface.TEXT, column.width());
    int left = column.right() - (int) Math.ceil(font.width(label, Surface.TEXT));
    surface.text(label, left, (int) rows.middle(location), Surface.TEXT, color);
  }
}
