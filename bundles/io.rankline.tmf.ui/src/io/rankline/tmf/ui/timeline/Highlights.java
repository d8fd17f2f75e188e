package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Selection;
import io.rankline.render.ArrowPainter;
import io.rankline.render.Box;
import io.rankline.render.Palette;
import io.rankline.render.Plot;
import io.rankline.render.Rows;
import io.rankline.render.Surface;
import io.rankline.render.TimeAxis;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewState;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.Optional;

/** Draws the selected range, the cursor and the picked item over a plot. */
final class Highlights {
  private static final int LEAST_SIDE = 6;

  private Highlights() {}

  static void draw(Screen screen, Plot plot, ViewState state, Theme theme) {
    TimeAxis axis = plot.axis();
    Box box = plot.box();
    Optional<Selection> selected = state.selected();
    if (selected.isPresent()) {
      Box area =
          between(
              axis, selected.get().fromNanos(), selected.get().toNanos(), box.y(), box.height());
      range(screen, area, theme);
      String length = Texts.duration(selected.get().toNanos() - selected.get().fromNanos());
      int width = (int) screen.lettering().width(length, Surface.TEXT) + 10;
      if (area.right() > box.x() && area.x() < box.right()) {
        int left =
            Math.max(box.x(), Math.min(area.x() + (area.width() - width) / 2, box.right() - width));
        screen.fill(new Box(left, box.bottom() + 5, width, 18), theme.accent());
        screen.text(
            length, left + 5, box.bottom() + 14, Surface.TEXT, Palette.labelOn(theme.accent()));
      }
    } else if (state.cursor().isPresent()) {
      long cursor = state.cursor().getAsLong();
      screen.shade(between(axis, cursor, cursor, box.y(), box.height() + 5), theme.accent(), 0.6);
    }
    state.item().ifPresent(item -> item(screen, plot, item, theme));
  }

  /** A stretch that is selected, or is being dragged out. */
  static void range(Screen screen, Box area, Theme theme) {
    screen.shade(area, theme.accent(), 0.22);
    screen.outline(area, 1, theme.accent());
  }

  private static void item(Screen screen, Plot plot, Item item, Theme theme) {
    if (item instanceof Item.OfMessage sent) {
      List<Line2D> lines = ArrowPainter.lines(plot, sent.message());
      screen.lines(lines, theme.background(), 1, 5);
      screen.lines(lines, theme.accent(), 1, 3);
      return;
    }
    Rows rows = plot.rows();
    if (rows.height(item.location()) > 0) {
      frame(screen, plot, item, rows.top(item.location()), rows.height(item.location()), theme);
    }
    for (Rows.Band band : rows.bands()) {
      if (item instanceof Item.OfCall call
          && band.level() == call.placed().level()
          && band.locations().contains(item.location())) {
        frame(screen, plot, item, band.top(), band.height() - 1, theme);
      }
    }
  }

  private static void frame(Screen screen, Plot plot, Item item, int top, int height, Theme theme) {
    Box exact = between(plot.axis(), item.fromNanos(), item.toNanos(), top, height);
    if (exact.right() >= plot.box().x() && exact.x() <= plot.box().right()) {
      int wide = Math.max(2, (LEAST_SIDE - exact.width()) / 2 + 2);
      int high = Math.max(1, (LEAST_SIDE - height) / 2 + 1);
      Box around =
          new Box(exact.x() - wide, top - high, exact.width() + 2 * wide, height + 2 * high);
      screen.outline(around, 3, theme.background());
      screen.outline(around, 2, theme.ink());
    }
  }

  /** At least a pixel wide. An end that is out of sight lies a little outside the plot. */
  static Box between(TimeAxis axis, long fromNanos, long toNanos, int top, int height) {
    int left = column(axis, fromNanos);
    return new Box(left, top, Math.max(1, column(axis, toNanos) - left), height);
  }

  private static int column(TimeAxis axis, long nanos) {
    Box box = axis.plot();
    return (int)
        Math.round(
            Math.max(box.x() - LEAST_SIDE, Math.min(box.right() + LEAST_SIDE, axis.x(nanos))));
  }
}
