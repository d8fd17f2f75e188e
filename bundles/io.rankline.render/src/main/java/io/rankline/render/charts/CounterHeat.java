package io.rankline.render.charts;

import io.rankline.analysis.CounterGrid;
import io.rankline.render.Box;
import io.rankline.render.Units;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** A counter as a heat map, with the names of its rows before it and the colour scale after it. */
record CounterHeat(CounterGrid grid, CounterChart.Fold fold, Pen pen, Box plot) {
  /** The room between a row's name and the row, which holds the colour of its line. */
  static final int SWATCH = 15;

  Bands rows() {
    return new Bands(plot.y(), plot.height(), grid.height());
  }

  private double shown(int row, int cell) {
    return switch (fold) {
      case MEAN -> grid.value(row, cell);
      case HIGHEST -> grid.peak(row, cell);
      case LOWEST -> grid.trough(row, cell);
    };
  }

  void draw() {
    DoubleSummaryStatistics values =
        IntStream.range(0, grid.height() * grid.width())
            .mapToDouble(at -> shown(at / grid.width(), at % grid.width()))
            .filter(Double::isFinite)
            .summaryStatistics();
    ColorScale scale =
        new ColorScale(values.getMin(), values.getMax(), false, Units::quantity, pen);
    Bands rows = rows();
    int width = plot.width();
    int[] cells = IntStream.range(0, width).map(new Bands(0, width, grid.width())::at).toArray();
    int[] pixels = pen.blank(plot);
    for (int row = 0; row < rows.count(); row++) {
      int first = (rows.from(row) - plot.y()) * width;
      int lines = rows.size(row) > 8 ? rows.size(row) - 1 : rows.size(row);
      for (int x = 0; x < width && lines > 0; x++) {
        double value = shown(row, cells[x]);
        if (Double.isFinite(value)) {
          pixels[first + x] = scale.color(value);
        }
      }
      for (int line = 1; line < lines; line++) {
        System.arraycopy(pixels, first, pixels, first + line * width, width);
      }
    }
    pen.pixels(plot, pixels);
    int keyHeight = Math.max(plot.height(), 2 * Pen.LINE);
    scale.draw(pen, plot.right() + Pen.GAP, plot.bottom() - keyHeight, keyHeight);
  }

  /**
   * Names as many rows as have room.
   *
   * @param marked the row that stands out, or -1
   */
  void drawNames(int room, int marked) {
    Bands rows = rows();
    for (int row = 0; row < grid.height(); row += rows.stride(Pen.LINE - 3)) {
      String name = pen.fit(pen.look().locationName(grid.locations(row).get(0)), room);
      pen.labelBefore(name, plot.x() - SWATCH, rows.middle(row));
    }
    boolean keyed = CounterLines.hasLinePerRow(grid);
    for (int row = 0; row < grid.height(); row++) {
      if (keyed || row == marked) {
        int height = Math.clamp(rows.size(row) - 1, 3, 8);
        Box swatch = new Box(plot.x() - 11, rows.middle(row) - height / 2, 8, height);
        int color = keyed ? CounterLines.color(grid, row, pen.look()) : CounterLines.markColor();
        pen.surface().fill(swatch, color);
      }
    }
  }
}
