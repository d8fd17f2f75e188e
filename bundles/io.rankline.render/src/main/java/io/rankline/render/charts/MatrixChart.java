package io.rankline.render.charts;

import io.rankline.analysis.MessageMatrix;
import io.rankline.analysis.MessageMatrix.Ranks;
import io.rankline.analysis.Traffic;
import io.rankline.render.Box;
import io.rankline.render.Look;
import io.rankline.render.Palette;
import io.rankline.render.Surface;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Who sends to whom: a row for each sender, a column for each receiver, and a colour scale. */
public record MatrixChart(MessageMatrix matrix, Measure measure)
    implements Chart<MatrixChart.Place> {
  /** A row and a column of the matrix. */
  public record Place(int row, int column) {}

  private static final int TOP = 2 * Pen.LINE + 2 * Pen.GAP;
  private static final int LARGEST_CELL = 90;
  private static final int LEAST_CELL = 3;

  /** About what labels and key take of the width. */
  private static final int SIDES = 150;

  /** How many rows and columns can be told apart in an area of this size: a power of two. */
  public static int cellsPerSide(int width, int height) {
    return Integer.highestOneBit(
        Math.max(8, Math.min(width - SIDES, height - TOP - Pen.GAP) / LEAST_CELL));
  }

  @Override
  public Spots<Place> draw(Surface surface, Box area, Look look) {
    Pen pen = new Pen(surface, look);
    DoubleSummaryStatistics values =
        matrix.cells().stream()
            .mapToDouble(cell -> measure.of(cell.traffic()))
            .filter(Double::isFinite)
            .summaryStatistics();
    boolean known = values.getCount() > 0;
    double least = known ? values.getMin() : 0;
    double most = known ? values.getMax() : 0;
    boolean logarithmic = least > 0 && most > 100 * least;
    ColorScale scale = new ColorScale(least, most, logarithmic, measure::words, pen);
    int left = widestLabel(pen, matrix.senders()) + 2 * Pen.GAP;
    Box room = area.inset(left, TOP, scale.width(pen) + 3 * Pen.GAP, Pen.GAP);
    int rowCount = matrix.senders().size();
    int columnCount = matrix.receivers().size();
    if (Math.min(rowCount, columnCount) == 0 || Math.min(room.width(), room.height()) < Pen.LINE) {
      return Spots.none();
    }
    // Near to square cells keep the diagonal in sight, but a figure needs a wide one.
    int height = whole(Math.min(room.height(), LARGEST_CELL * rowCount), rowCount);
    int width = whole(Math.min(room.width(), 3 * height * columnCount / rowCount), columnCount);
    height = whole(Math.min(height, 2 * width * rowCount / columnCount), rowCount);
    Box plot = new Box(room.x(), room.y(), Math.max(1, width), Math.max(1, height));
    Bands rows = new Bands(plot.y(), plot.height(), rowCount);
    Bands columns = new Bands(plot.x(), plot.width(), columnCount);

    pen.title(measure.label() + (logarithmic ? " (log)" : "") + ", sender ↓ to receiver →", area);
    drawCells(pen, plot, rows, columns, scale);
    drawAxes(pen, plot, rows, columns);
    if (known) {
      scale.draw(pen, plot.right() + 2 * Pen.GAP, plot.y(), Math.max(plot.height(), 2 * Pen.LINE));
    }
    return (x, y) -> {
      if (!plot.contains(x, y)) {
        return Optional.empty();
      }
      Place place = new Place(rows.at(y), columns.at(x));
      return Optional.of(new Spot<>(box(rows, columns, place), tip(place), place));
    };
  }

  /** Small cells of unequal size would show a pattern that the messages do not have. */
  private static int whole(int pixels, int cells) {
    return pixels < cells ? pixels : pixels / cells * cells;
  }

  private static Box box(Bands rows, Bands columns, Place place) {
    return new Box(
        Math.min(columns.from(place.column), columns.from(columns.count()) - 1),
        Math.min(rows.from(place.row), rows.from(rows.count()) - 1),
        Math.max(1, columns.size(place.column)),
        Math.max(1, rows.size(place.row)));
  }

  private static int widestLabel(Pen pen, List<Ranks> lines) {
    return lines.isEmpty() ? 0 : pen.width(Integer.toString(lines.getLast().last()));
  }

  private void drawCells(Pen pen, Box plot, Bands rows, Bands columns, ColorScale scale) {
    boolean ruled = Math.min(rows.size(0), columns.size(0)) >= 8;
    int[] pixels = pen.blank(plot);
    for (MessageMatrix.Cell cell : matrix.cells()) {
      Box box = box(rows, columns, new Place(cell.row(), cell.column()));
      int color = color(cell.traffic(), scale, pen);
      for (int y = box.y(); y < box.bottom(); y++) {
        int at = (y - plot.y()) * plot.width() + box.x() - plot.x();
        Arrays.fill(pixels, at, at + box.width(), color);
      }
    }
    pen.pixels(plot, pixels);
    for (int row = 1; ruled && row < rows.count(); row++) {
      pen.surface().fill(new Box(plot.x(), rows.from(row), plot.width(), 1), pen.grid());
    }
    for (int column = 1; ruled && column < columns.count(); column++) {
      pen.surface().fill(new Box(columns.from(column), plot.y(), 1, plot.height()), pen.grid());
    }
    pen.frame(plot.inset(-1, -1, -1, -1), pen.rule());
    if (rows.size(0) >= Pen.LINE - 2 && figuresFit(pen, columns.size(0))) {
      for (MessageMatrix.Cell cell : matrix.cells()) {
        String figure = figure(cell);
        int x = columns.middle(cell.column()) - pen.width(figure) / 2;
        // White reads better than its contrast promises on the blues of the scale.
        int ink = Palette.labelOn(Palette.mix(color(cell.traffic(), scale, pen), 0, 0.2));
        pen.text(figure, x, rows.middle(cell.row()), ink);
      }
    }
  }

  private boolean figuresFit(Pen pen, int width) {
    return matrix.cells().stream().allMatch(cell -> pen.width(figure(cell)) + 4 <= width);
  }

  private String figure(MessageMatrix.Cell cell) {
    return measure.words(measure.of(cell.traffic()));
  }

  private int color(Traffic traffic, ColorScale scale, Pen pen) {
    double value = measure.of(traffic);
    return Double.isFinite(value) ? scale.color(value) : pen.rule();
  }

  private void drawAxes(Pen pen, Box plot, Bands rows, Bands columns) {
    int above = plot.y() - Pen.LINE / 2 - 4;
    int faint = pen.look().faintInk();
    int stride = rows.stride(Pen.LINE - 2);
    for (int row = 0; row < rows.count(); row += stride) {
      int y = rows.middle(row);
      pen.surface().fill(new Box(plot.x() - 4, y, 3, 1), faint);
      pen.labelBefore(Integer.toString(matrix.senders().get(row).first()), plot.x() - Pen.GAP, y);
    }
    stride = columns.stride(widestLabel(pen, matrix.receivers()) + Pen.GAP);
    for (int column = 0; column < columns.count(); column += stride) {
      int x = columns.middle(column);
      pen.surface().fill(new Box(x, plot.y() - 4, 1, 3), faint);
      pen.labelAround(Integer.toString(matrix.receivers().get(column).first()), x, above);
    }
  }

  private String tip(Place place) {
    StringBuilder tip =
        new StringBuilder("From ")
            .append(name(matrix.senders().get(place.row)))
            .append(" to ")
            .append(name(matrix.receivers().get(place.column)));
    Optional<Traffic> traffic = matrix.at(place.row, place.column);
    if (traffic.isEmpty()) {
      return tip + "\nNo messages";
    }
    for (Measure each : Measure.values()) {
      tip.append('\n').append(each.label()).append(": ").append(each.words(each.of(traffic.get())));
    }
    return tip.toString();
  }

  private static String name(Ranks ranks) {
    return ranks(ranks.first(), ranks.last());
  }

  /** Such as "rank 7" or "ranks 64-127". */
  public static String ranks(int first, int last) {
    return first == last ? "rank " + first : "ranks " + first + "-" + last;
  }
}
