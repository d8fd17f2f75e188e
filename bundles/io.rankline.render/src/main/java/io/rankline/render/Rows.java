package io.rankline.render;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Shares out the height of the plot among the locations. Where rows get too thin to tell apart,
 * each outlier keeps a tall row with a label, in its place among the others.
 */
final class Rows {
  /** The least height that holds a line of text. */
  static final int LABELLED = 13;

  private static final int THIN = 4;
  private static final int OUTLIER_HEIGHT = 16;
  private static final int MOST_OUTLIERS = 16;

  /** Neighbours that divide a stretch of the height evenly, several to a line if they must. */
  record Band(List<Integer> locations, int top, int height, boolean outlier) {
    /** The number of rows that are drawn. */
    int rows() {
      return Math.min(locations.size(), height);
    }

    int top(int row) {
      return top + (int) ((long) row * height / rows());
    }

    /** The height of a row without the gap beneath it. */
    int height(int row) {
      int pitch = height / rows();
      return top(row + 1) - top(row) - (pitch >= 24 ? 3 : pitch >= 6 ? 1 : 0);
    }
  }

  private final List<Band> bands = new ArrayList<>();
  private final List<Integer> shown;
  private final List<Location> locations;
  private final double[] middles;

  Rows(Trace trace, Selection selection, Box plot) {
    shown = selection.locations();
    locations = trace.definitions().locations();
    int room = Math.min(MOST_OUTLIERS, plot.height() / 4 / OUTLIER_HEIGHT);
    boolean thin = plot.height() < (long) THIN * shown.size();
    List<Integer> outliers = thin && room > 0 ? Outliers.find(trace, selection, room) : List.of();

    // Each band between outliers gets one line, and the rest goes by the number of locations.
    int spare = plot.height() - outliers.size() * OUTLIER_HEIGHT;
    for (int i = 0; i <= outliers.size(); i++) {
      spare -= gapStart(outliers, i) < gapEnd(outliers, i) ? 1 : 0;
    }
    int others = shown.size() - outliers.size();
    int top = plot.y();
    for (int i = 0; i <= outliers.size(); i++) {
      List<Integer> gap = shown.subList(gapStart(outliers, i), gapEnd(outliers, i));
      if (!gap.isEmpty()) {
        int share = (int) ((long) spare * gap.size() / others);
        bands.add(new Band(gap, top, 1 + share, false));
        top += 1 + share;
        spare -= share;
        others -= gap.size();
      }
      if (i < outliers.size()) {
        bands.add(new Band(List.of(shown.get(outliers.get(i))), top, OUTLIER_HEIGHT, true));
        top += OUTLIER_HEIGHT;
      }
    }

    middles = new double[locations.size()];
    Arrays.fill(middles, Double.NaN);
    for (Band band : bands) {
      int size = band.locations.size();
      for (int i = 0; i < size; i++) {
        int row = (int) ((long) i * band.rows() / size);
        middles[band.locations.get(i)] = band.top(row) + band.height(row) / 2.0;
      }
    }
  }

  List<Band> bands() {
    return bands;
  }

  /** The middle of a location's row on the page, or NaN if it is not shown. */
  double middle(int location) {
    return middles[location];
  }

  /** What a reader must know about the rows, such as "4,096 timelines, about 4 to a line". */
  String describe() {
    String words = Units.count(shown.size(), "timeline");
    int outliers = (int) bands.stream().filter(Band::outlier).count();
    int lines = bands.stream().mapToInt(Band::rows).sum() - outliers;
    if (shown.size() - outliers > lines * 1.1) {
      words += ", about " + Math.max(2, Math.round((float) shown.size() / lines)) + " to a line";
    }
    return outliers == 0 ? words : words + ", " + Units.count(outliers, "outlier") + " enlarged";
  }

  /** Labels the outliers, and as many other rows as fit, at a regular stride. */
  void drawLabels(Canvas canvas, Box column) {
    List<Double> taken = new ArrayList<>();
    for (Band band : bands) {
      if (band.outlier) {
        drawLabel(canvas, column, band.locations.get(0), Canvas.INK);
        taken.add(middles[band.locations.get(0)]);
      }
    }
    double pitch = (double) column.height() / Math.max(1, shown.size());
    int stride = 1;
    while (stride * pitch < (stride == 1 ? LABELLED : 2 * LABELLED)) {
      stride *= 2;
    }
    for (int i = 0; i < shown.size(); i += stride) {
      double middle = middles[shown.get(i)];
      if (taken.stream().allMatch(other -> Math.abs(other - middle) >= LABELLED)) {
        drawLabel(canvas, column, shown.get(i), stride == 1 ? Canvas.INK : Canvas.FAINT_INK);
        if (stride > 1) {
          canvas.fill(new Box(column.right() + 4, (int) middle, 4, 1), Canvas.FAINT_INK);
        }
      }
    }
  }

  private void drawLabel(Canvas canvas, Box column, int location, int color) {
    String label = Typeface.fit(locations.get(location).label(), Canvas.TEXT, column.width());
    int left = column.right() - (int) Math.ceil(Typeface.width(label, Canvas.TEXT));
    canvas.text(label, left, (int) middles[location], Canvas.TEXT, color);
  }

  private static int gapStart(List<Integer> outliers, int gap) {
    return gap == 0 ? 0 : outliers.get(gap - 1) + 1;
  }

  private int gapEnd(List<Integer> outliers, int gap) {
    return gap < outliers.size() ? outliers.get(gap) : shown.size();
  }
}
