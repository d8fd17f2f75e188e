package io.rankline.render;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Shares;
import io.rankline.analysis.Thumbnail;
import io.rankline.analysis.TimelineRow;
import io.rankline.analysis.Trace;
import io.rankline.model.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Paints what the locations do. Each column of a row is a bar that the kinds divide by their
 * shares, so that the area of a colour is the time spent in it at any zoom.
 */
final class StatePainter {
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

  /** Returns the width of the widest run of cells that one region leads. */
  private int paintRow(Thumbnail cells, int row, int top, int height) {
    int[] bar = new int[height];
    int[] edge = new int[1];
    int run = 0;
    int widest = 0;
    for (int x = 0; x < cells.width(); x++) {
      long shares = cells.shares(row, x);
      int region = cells.region(row, x);
      boolean sameRegion = x > 0 && region == cells.region(row, x - 1);
      if (isEdge(cells, row, x)) {
        divide(edge, shares, region);
        Arrays.fill(bar, edge[0]);
      } else if (!sameRegion || shares != cells.shares(row, x - 1)) {
        divide(bar, shares, region);
      }
      run = sameRegion ? run + 1 : 1;
      widest = Math.max(widest, run);
      for (int y = 0; y < height; y++) {
        bitmap.pixels[(top + y) * bitmap.width + x] = bar[y];
      }
    }
    return widest;
  }

  /**
   * Whether one steady stretch gives way to another here, where a stack would look like a notch.
   */
  private static boolean isEdge(Thumbnail cells, int row, int x) {
    if (x < 2 || x + 2 >= cells.width()) {
      return false;
    }
    long before = cells.shares(row, x - 1);
    long here = cells.shares(row, x);
    long after = cells.shares(row, x + 1);
    return before == cells.shares(row, x - 2)
        && after == cells.shares(row, x + 2)
        && before != after
        && here != before
        && here != after;
  }

  private void divide(int[] bar, long shares, int region) {
    Region leader = region == Trace.NO_REGION ? null : regions.get(region);
    ShareBar.fill(bar, kind -> Shares.of(shares, kind), leader, Canvas.PAPER);
  }

  private boolean fills(long shares, int region) {
    return region != Trace.NO_REGION
        && Shares.of(shares, regions.get(region).kind()) >= ShareBar.FILLED;
  }

  /**
   * Gives each wide call an edge, and labels it, as also a stretch of short calls of one region.
   */
  private void markCalls(TimelineRow spans, int top, int height) {
    for (int span = 0, next; span < spans.size(); span = next) {
      int region = spans.region(span);
      int left = axis.column(spans.startNanos(span));
      next = span + 1;
      if (!fills(spans.shares(span), region)) {
        continue;
      }
      if (isWideCall(spans, span)) {
        for (int y = 0; y < height && left > plot.x(); y++) {
          bitmap.blend(left - plot.x(), top - plot.y() + y, Canvas.INK, 0.3);
        }
      } else {
        while (next < spans.size() && continues(spans, next, region)) {
          next++;
        }
      }
      int width = axis.column(spans.endNanos(next - 1)) - left;
      if (width >= EDGED && height >= Rows.LABELLED - 1) {
        labels.add(new Label(region, new Box(left, top, width, height)));
      }
    }
  }

  private boolean continues(TimelineRow spans, int span, int region) {
    boolean unseen = axis.x(spans.endNanos(span)) - axis.x(spans.startNanos(span)) < 0.25;
    return unseen
        || (spans.region(span) == region
            && fills(spans.shares(span), region)
            && !isWideCall(spans, span));
  }

  private boolean isWideCall(TimelineRow spans, int span) {
    return spans.isExact(span)
        && axis.column(spans.endNanos(span)) - axis.column(spans.startNanos(span)) >= EDGED;
  }
}
