package io.rankline.render;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Shares;
import io.rankline.analysis.Thumbnail;
import io.rankline.analysis.TimelineRow;
import io.rankline.analysis.Trace;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Paints what the locations do. Each column of a row is a bar that the kinds divide by their
 * shares, so that the area of a colour is the time spent in it at any zoom.
 */
final class StatePainter {
  private static final RegionKind[] KINDS = RegionKind.values();
  private static final int LABEL_SIZE = 11;
  private static final int LABEL_MARGIN = 3;

  /** Calls narrower or lower than this get no edge, which would cover too much of them. */
  private static final int EDGED = 8;

  /** The name of a region in the stretch of a row that it fills. */
  private record Label(int region, Box box) {}

  private final Trace trace;
  private final Selection selection;
  private final TimeAxis axis;
  private final Box plot;
  private final List<Region> regions;
  private final int[] regionColors;
  private final Bitmap bitmap;
  private final List<Label> labels = new ArrayList<>();

  StatePainter(Trace trace, Selection selection, TimeAxis axis, Rows rows) {
    this.trace = trace;
    this.selection = selection;
    this.axis = axis;
    plot = axis.plot();
    regions = trace.definitions().regions();
    regionColors = regions.stream().mapToInt(Palette::of).toArray();
    bitmap = new Bitmap(plot.width(), plot.height(), Canvas.PAPER);
    rows.bands().forEach(this::paint);
  }

  void drawStates(Canvas canvas) {
    canvas.bitmap(plot.x(), plot.y(), bitmap);
  }

  void drawLabels(Canvas canvas) {
    for (Label label : labels) {
      Box box = label.box;
      String name = regions.get(label.region).name();
      String text = Typeface.fit(name, LABEL_SIZE, box.width() - 2 * LABEL_MARGIN);
      if (!text.isEmpty()) {
        int left = box.x() + (int) ((box.width() - Typeface.width(text, LABEL_SIZE)) / 2);
        int color = Palette.labelOn(regionColors[label.region]);
        canvas.text(text, left, box.y() + box.height() / 2, LABEL_SIZE, color);
      }
    }
  }

  private void paint(Rows.Band band) {
    Thumbnail cells = trace.thumbnail(selection.on(band.locations()), plot.width(), band.rows());
    List<Integer> rowsWithCalls = new ArrayList<>();
    for (int row = 0; row < cells.height(); row++) {
      int widest = paintRow(cells, row, band.top(row) - plot.y(), band.height(row));
      if (widest >= EDGED - 2 && band.height(row) >= EDGED) {
        rowsWithCalls.add(row);
      }
    }
    if (!rowsWithCalls.isEmpty()) {
      List<Integer> locations = rowsWithCalls.stream().map(band.locations()::get).toList();
      List<TimelineRow> timeline = trace.timeline(selection.on(locations), plot.width());
      for (int i = 0; i < timeline.size(); i++) {
        int row = rowsWithCalls.get(i);
        markCalls(timeline.get(i), band.top(row), band.height(row));
      }
    }
  }

  /** Returns the width of the widest run of equal cells. */
  private int paintRow(Thumbnail cells, int row, int top, int height) {
    int[] bar = new int[height];
    int run = 0;
    int widest = 0;
    for (int x = 0; x < cells.width(); x++) {
      long shares = cells.shares(row, x);
      int region = cells.region(row, x);
      if (x == 0 || shares != cells.shares(row, x - 1) || region != cells.region(row, x - 1)) {
        divide(bar, shares, region);
        run = 0;
      }
      widest = Math.max(widest, ++run);
      for (int y = 0; y < height; y++) {
        bitmap.pixels[(top + y) * bitmap.width + x] = bar[y];
      }
    }
    return widest;
  }

  /** Stacks the kinds from the top. A pixel that several of them share gets their mixture. */
  private void divide(int[] bar, long shares, int region) {
    Arrays.fill(bar, Canvas.PAPER);
    RegionKind dominant = region == Trace.NO_REGION ? null : regions.get(region).kind();
    double start = 0;
    for (RegionKind kind : KINDS) {
      double end = Math.min(bar.length, start + Shares.of(shares, kind) * bar.length);
      if (end > start) {
        int color = kind == dominant ? regionColors[region] : Palette.of(kind);
        for (int y = (int) start; y < end; y++) {
          double filled = Math.min(end, y + 1) - y;
          bar[y] = start <= y ? color : Palette.mix(bar[y], color, (y + filled - start) / filled);
        }
        start = end;
      }
    }
    int last = (int) start;
    if (last < bar.length) {
      bar[last] = Palette.mix(Canvas.PAPER, bar[last], start - last);
    }
  }

  /** Gives each wide call an edge where it begins, and a label. */
  private void markCalls(TimelineRow spans, int top, int height) {
    for (int span = 0; span < spans.size(); span++) {
      int left = axis.column(spans.startNanos(span));
      int width = axis.column(spans.endNanos(span)) - left;
      if (width >= EDGED && spans.isExact(span) && spans.region(span) != Trace.NO_REGION) {
        for (int y = 0; y < height && left > plot.x(); y++) {
          bitmap.blend(left - plot.x(), top - plot.y() + y, Canvas.INK, 0.3);
        }
        if (height >= Rows.LABELLED - 1) {
          labels.add(new Label(spans.region(span), new Box(left, top, width, height)));
        }
      }
    }
  }
}
