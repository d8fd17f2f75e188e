package io.rankline.render.charts;

import io.rankline.analysis.CounterGrid;
import io.rankline.analysis.Selection;
import io.rankline.model.Counter;
import io.rankline.render.Box;
import io.rankline.render.Look;
import io.rankline.render.Printable;
import io.rankline.render.Surface;
import io.rankline.render.TimeAxis;
import io.rankline.render.Units;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A counter over time: lines above, and a heat map with a row for each location below. */
public record CounterChart(Counter counter, CounterGrid grid, Selection range, Style style)
    implements Chart<CounterChart.Point> {
  /** What a row of the heat map shows of the locations that share it. */
  public enum Fold {
    MEAN,
    HIGHEST,
    LOWEST
  }

  /** What the chart holds. */
  public enum Parts {
    LINES_AND_HEAT_MAP,
    LINES,
    HEAT_MAP
  }

  /**
   * How the chart looks.
   *
   * @param marked the location whose row stands out, or -1
   * @param selected a range of time that stands out
   */
  public record Style(Parts parts, Fold fold, int marked, Optional<Selection> selected) {}

  /** An instant, and the locations of the heat map's row there; none among the lines. */
  public record Point(long nanos, List<Integer> locations) {}

  private static final int KEY = 82;
  private static final int TOP = Pen.LINE + 2 * Pen.GAP;
  private static final int BETWEEN = 2 * Pen.GAP;
  private static final int TALLEST_ROW = 26;

  /** How many cells a row has room for in a chart of this width. */
  public static int mostCells(int width) {
    return Math.max(1, width - widestNames(width) - KEY);
  }

  /** How many rows the heat map has room for in a chart of this height. */
  public static int mostRows(Parts parts, int height) {
    int room = height - TOP - TimeAxis.HEIGHT;
    return Math.max(Pen.LINE, parts == Parts.HEAT_MAP ? room : (room - BETWEEN) / 2);
  }

  private static int widestNames(int width) {
    return Math.min(260, width / 4);
  }

  /** A value of a grid, such as "1.25 G". */
  public static String figure(double value) {
    return Double.isFinite(value) ? Units.quantity(value) : "no sample";
  }

  /** The unit of a counter's values in a grid, such as "bytes per second"; may be empty. */
  public static String unit(Counter counter) {
    String unit = counter.unit().equals("#") ? "" : Printable.of(counter.unit());
    return (unit + (counter.accumulates() ? " per second" : "")).strip();
  }

  @Override
  public Spots<Point> draw(Surface surface, Box area, Look look) {
    Pen pen = new Pen(surface, look);
    int names = pen.widest(IntStream.range(0, grid.height()).mapToObj(row -> first(row, look)));
    int left =
        Math.min(widestNames(area.width()), Math.max(36, names) + CounterHeat.SWATCH + Pen.GAP);
    Box both = area.inset(left, TOP, KEY, TimeAxis.HEIGHT);
    if (Math.min(both.width(), both.height()) < 3 * Pen.LINE || Double.isNaN(grid.most())) {
      return Spots.none();
    }
    int marked =
        IntStream.range(0, grid.height())
            .filter(row -> grid.locations(row).contains(style.marked))
            .findFirst()
            .orElse(-1);
    int heatHeight = heatHeight(area.height());
    Box below = both.inset(0, both.height() - heatHeight, 0, 0);
    CounterHeat heat = new CounterHeat(grid, style.fold, pen, below);
    if (style.parts != Parts.HEAT_MAP) {
      drawLines(pen, both.inset(0, 0, 0, heatHeight == 0 ? 0 : heatHeight + BETWEEN), marked);
    }
    if (style.parts != Parts.LINES) {
      heat.draw();
      heat.drawNames(left - CounterHeat.SWATCH - 2, marked);
    }
    pen.title(title(marked, look), area);
    TimeAxis time = new TimeAxis(range, both);
    time.draw(surface, area.right(), look);
    style.selected.ifPresent(selected -> drawSelected(pen, time, selected));
    Bands columns = new Bands(both.x(), both.width(), grid.width());
    return (x, y) -> {
      if (!both.contains(x, y)) {
        return Optional.empty();
      }
      long nanos = time.nanos(x);
      long step = Math.max(1, time.nanos(x + 1) - nanos);
      int row = y < below.y() ? -1 : heat.rows().at(y);
      return Optional.of(
          new Spot<>(
              new Box(x, both.y(), 1, both.height()),
              "At " + Units.instant(nanos, range.toNanos(), step) + tip(row, columns.at(x), look),
              new Point(nanos, row < 0 ? List.of() : grid.locations(row))));
    };
  }

  private int heatHeight(int height) {
    int room = mostRows(style.parts, height);
    return switch (style.parts) {
      case LINES -> 0;
      case HEAT_MAP -> room;
      case LINES_AND_HEAT_MAP -> Math.min(room, TALLEST_ROW * grid.height());
    };
  }

  private void drawLines(Pen pen, Box plot, int marked) {
    double least =
        IntStream.range(0, grid.width())
            .mapToDouble(grid::leastOfAll)
            .filter(Double::isFinite)
            .min()
            .orElse(0);
    new CounterLines(grid, pen, plot, ValueAxis.linear(least, grid.most(), 0, plot.height()))
        .draw(marked);
  }

  /** A bracket, since a tint would change what the heat map's colours say. */
  private void drawSelected(Pen pen, TimeAxis time, Selection selected) {
    if (selected.toNanos() > range.fromNanos() && selected.fromNanos() < range.toNanos()) {
      Box plot = time.plot();
      int from = time.column(selected.fromNanos());
      int width = Math.max(2, time.column(selected.toNanos()) - from);
      pen.frame(new Box(from, plot.y() - 4, width, plot.height() + 5), pen.look().ink());
      pen.surface().fill(new Box(from, plot.y() - 4, width, 3), pen.look().ink());
    }
  }

  private String title(int marked, Look look) {
    String unit = unit(counter);
    String title = counter.name() + (unit.isEmpty() ? "" : ", " + unit);
    if (style.parts == Parts.HEAT_MAP || CounterLines.hasLinePerRow(grid)) {
      return title + (marked < 0 ? "" : "; marked: " + name(marked, look));
    }
    return title + ": mean and range" + (marked < 0 ? "" : "; orange: " + name(marked, look));
  }

  private String first(int row, Look look) {
    return look.locationName(grid.locations(row).get(0));
  }

  private String name(int row, Look look) {
    int others = grid.locations(row).size() - 1;
    return first(row, look) + (others == 0 ? "" : " and " + others + " more");
  }

  private String tip(int row, int cell, Look look) {
    if (row >= 0 && grid.locations(row).size() == 1) {
      return line(name(row, look), grid.value(row, cell));
    }
    if (row >= 0) {
      return "\n"
          + name(row, look)
          + spread(grid.peak(row, cell), grid.value(row, cell), grid.trough(row, cell));
    }
    if (!CounterLines.hasLinePerRow(grid)) {
      return spread(grid.mostOfAll(cell), grid.meanOfAll(cell), grid.leastOfAll(cell));
    }
    StringBuilder tip = new StringBuilder();
    for (int each = 0; each < grid.height(); each++) {
      tip.append(line(name(each, look), grid.value(each, cell)));
    }
    return tip.toString();
  }

  private String spread(double most, double mean, double least) {
    return line("Highest", most) + line("Mean", mean) + line("Lowest", least);
  }

  private String line(String name, double value) {
    return ("\n"
            + name
            + ": "
            + figure(value)
            + " "
            + (Double.isFinite(value) ? unit(counter) : ""))
        .stripTrailing();
  }
}
