package io.rankline.render.charts;

import io.rankline.analysis.Bin;
import io.rankline.analysis.Durations;
import io.rankline.analysis.MessageSizes;
import io.rankline.render.Box;
import io.rankline.render.Look;
import io.rankline.render.Surface;
import io.rankline.render.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToIntFunction;

/** Counts in bins, as bars of one width. A rare bin stays in sight beside the common ones. */
public final class Histogram implements Chart<Bin> {
  private static final int WIDEST_BAR = 110;

  /** Counts that differ by more than this factor get a logarithmic axis. */
  private static final int WIDEST_LINEAR = 200;

  private static final String[] BINARY_SIZES = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

  private final List<Bin> bins;
  private final String title;
  private final String noun;
  private final LongFunction<String> border;
  private final ToIntFunction<Pen> color;

  private Histogram(
      List<Bin> bins,
      String title,
      String noun,
      LongFunction<String> border,
      ToIntFunction<Pen> color) {
    this.bins = bins;
    this.title = title;
    this.noun = noun;
    this.border = border;
    this.color = color;
  }

  /**
   * The calls of a region by duration.
   *
   * @param sampled whether the trace has no calls, only runs of samples with the region
   */
  public static Histogram of(Durations durations, int region, boolean sampled, Look look) {
    String noun = sampled ? "unbroken run" : "call";
    return new Histogram(
        durations.bins(),
        Units.count(durations.calls(), noun)
            + (sampled ? " of samples in " : " of ")
            + look.regionName(region)
            + ", by duration",
        noun,
        nanos -> Units.seconds(nanos / 1e9),
        pen -> pen.look().regionColor(region));
  }

  /** The messages by size. */
  public static Histogram of(MessageSizes sizes) {
    String lacking =
        sizes.unsized() == 0
            ? ""
            : ", without " + Units.count(sizes.unsized()) + " of no known size";
    return new Histogram(
        sizes.bins(), "Messages by size" + lacking, "message", Histogram::powerOfTwo, Pen::accent);
  }

  private static String powerOfTwo(long bytes) {
    int unit = bytes == 0 ? 0 : Long.numberOfTrailingZeros(bytes) / 10;
    return (bytes >>> 10 * unit) + " " + BINARY_SIZES[unit];
  }

  @Override
  public Spots<Bin> draw(Surface surface, Box area, Look look) {
    Pen pen = new Pen(surface, look);
    LongSummaryStatistics counts =
        bins.stream().mapToLong(Bin::count).filter(count -> count > 0).summaryStatistics();
    Box rows = area.inset(0, 2 * Pen.LINE, 0, Pen.LINE + 2 * Pen.GAP);
    if (bins.isEmpty() || rows.height() < Pen.LINE) {
      return Spots.none();
    }
    ValueAxis axis =
        counts.getMax() / counts.getMin() > WIDEST_LINEAR
            ? ValueAxis.ofPowers((double) counts.getMax(), rows.height())
            : ValueAxis.linear(0, (double) counts.getMax(), 1, rows.height());
    List<String> borders =
        new ArrayList<>(bins.stream().map(bin -> border.apply(bin.from())).toList());
    borders.add(border.apply(bins.getLast().to()));
    int labelWidth = pen.widest(borders.stream());
    int left = Pen.GAP + Math.max(axis.labelWidth(pen) + Pen.GAP, labelWidth / 2);
    Box plot = rows.inset(left, 0, Pen.GAP + labelWidth / 2, 0);
    if (plot.width() < bins.size()) {
      return Spots.none();
    }
    pen.title(title + (axis.logarithmic() ? " (log scale)" : ""), area);
    axis.draw(pen, plot);
    int width = Math.min(plot.width(), WIDEST_BAR * bins.size());
    Bands columns = new Bands(plot.x() + (plot.width() - width) / 2, width, bins.size());
    Function<Bin, String> amount =
        bin ->
            Units.count(bin.count(), noun)
                + ", "
                + Units.percent((double) bin.count() / (double) counts.getSum());
    List<Spot<Bin>> spots = new ArrayList<>();
    for (int i = 0; i < bins.size(); i++) {
      Bin bin = bins.get(i);
      Box column = new Box(columns.from(i), plot.y(), columns.size(i), plot.height());
      if (bin.count() > 0) {
        drawBar(pen, column, (int) Math.round(axis.y((double) bin.count(), plot)), bin.count());
      }
      String range = "From " + borders.get(i) + " to under " + borders.get(i + 1);
      spots.add(new Spot<>(column, range + "\n" + amount.apply(bin), bin));
    }
    surface.fill(new Box(plot.x(), plot.bottom(), plot.width(), 1), pen.rule());
    for (int i = 0; i <= bins.size(); i += columns.stride(labelWidth + 2 * Pen.GAP)) {
      if (i == 0 || width >= labelWidth + Pen.GAP) {
        surface.fill(new Box(columns.from(i), plot.bottom(), 1, 5), pen.look().faintInk());
        pen.labelAround(borders.get(i), columns.from(i), plot.bottom() + Pen.GAP + Pen.LINE / 2);
      }
    }
    return Spots.of(spots);
  }

  private void drawBar(Pen pen, Box column, int y, long count) {
    int top = Math.min(y, column.bottom() - 2);
    int gap = column.width() > 3 ? 1 : 0;
    pen.surface().fill(column.inset(gap, top - column.y(), 0, 0), color.applyAsInt(pen));
    String label = Units.count(count);
    if (pen.width(label) + 4 <= column.width()) {
      pen.labelAround(label, column.x() + column.width() / 2, top - Pen.LINE / 2);
    }
  }
}
