package io.rankline.render.charts;

import io.rankline.analysis.CounterGrid;
import io.rankline.render.Box;
import io.rankline.render.Look;
import io.rankline.render.Palette;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** A counter as a line for each row, or where those are too many, as their mean in their range. */
record CounterLines(CounterGrid grid, Pen pen, Box plot, ValueAxis axis) {
  private static final int MOST_LINES = 16;

  /** These stand out from a light and a dark background. */
  private static final int[] COLORS = {
    0x3585d6, 0xe8710a, 0x1a9e77, 0xc44fa8, 0xb39700, 0x7f6fe0, 0x2cb5cc, 0xd64550
  };

  static boolean hasLinePerRow(CounterGrid grid) {
    return grid.height() <= MOST_LINES && !grid.isFolded();
  }

  /** The colour that the user has given to a row's process, or else the next of a series. */
  static int color(CounterGrid grid, int row, Look look) {
    int own = look.locationColor(grid.locations(row).get(0));
    return own != look.ink()
        ? own
        : Palette.mix(COLORS[row % COLORS.length], 0xaaaaaa, row < COLORS.length ? 0 : 0.5);
  }

  /** The colour of the row that is picked out from many. */
  static int markColor() {
    return COLORS[1];
  }

  /**
   * @param marked the row that stands out, or -1
   */
  void draw(int marked) {
    boolean each = hasLinePerRow(grid);
    if (!each) {
      drawRange();
    }
    axis.draw(pen, plot);
    if (each) {
      for (int row = 0; row < grid.height(); row++) {
        drawRow(row, color(grid, row, pen.look()), marked < 0 ? 0.9 : 0.25);
      }
    } else {
      drawLine(grid::meanOfAll, pen.accent(), 1);
    }
    if (marked >= 0) {
      drawRow(marked, each ? color(grid, marked, pen.look()) : markColor(), 1);
    }
  }

  private void drawRow(int row, int color, double opacity) {
    drawLine(cell -> grid.value(row, cell), color, opacity);
  }

  private void drawRange() {
    int color = Palette.mix(pen.look().paper(), pen.accent(), 0.22);
    int[] pixels = pen.blank(plot);
    Bands columns = new Bands(0, plot.width(), grid.width());
    for (int x = 0; x < plot.width(); x++) {
      double most = grid.mostOfAll(columns.at(x));
      if (Double.isFinite(most)) {
        int end = Math.min(plot.bottom() - 1, (int) axis.y(grid.leastOfAll(columns.at(x)), plot));
        for (int y = Math.max(plot.y(), (int) axis.y(most, plot)); y <= end; y++) {
          pixels[(y - plot.y()) * plot.width() + x] = color;
        }
      }
    }
    pen.pixels(plot, pixels);
  }

  /** Steps, as a level holds until the next sample. Time without samples is a gap. */
  private void drawLine(IntToDoubleFunction values, int color, double opacity) {
    Bands columns = new Bands(plot.x(), plot.width(), grid.width());
    List<Line2D> lines = new ArrayList<>();
    double level = Double.NaN;
    int since = plot.x();
    for (int cell = 0; cell <= grid.width(); cell++) {
      double value = cell < grid.width() ? values.applyAsDouble(cell) : Double.NaN;
      double y = Double.isFinite(value) ? Math.round(axis.y(value, plot)) + 0.5 : Double.NaN;
      if (y != level) {
        int x = columns.from(cell);
        if (!Double.isNaN(level)) {
          lines.add(new Line2D.Double(since + 0.5, level, x + 0.5, level));
          if (!Double.isNaN(y)) {
            lines.add(new Line2D.Double(x + 0.5, level, x + 0.5, y));
          }
        }
        level = y;
        since = x;
      }
    }
    pen.surface().lines(lines, color, opacity);
  }
}
