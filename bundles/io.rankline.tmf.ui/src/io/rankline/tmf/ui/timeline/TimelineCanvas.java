package io.rankline.tmf.ui.timeline;

import io.rankline.render.Box;
import io.rankline.render.Layer;
import io.rankline.render.Lettering;
import io.rankline.render.Plot;
import io.rankline.render.Surface;
import io.rankline.render.TimeAxis;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewState;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/**
 * Shows the latest frame, with the selection on top. Until a frame for a new range arrives, the
 * last one is stretched to it, so that zooming and moving answer at once.
 */
final class TimelineCanvas extends Canvas {
  private static final int TIP_LINE = 16;
  private static final int TIP_PADDING = 6;
  private static final int WIDEST_TIP = 480;

  private final Bookmarks bookmarks = new Bookmarks(this);
  private @Nullable ViewState state;
  private @Nullable Frame frame;
  private @Nullable Image image;
  private Optional<Box> band = Optional.empty();
  private List<String> tip = List.of();
  private Point pointer = new Point(0, 0);

  TimelineCanvas(Composite parent) {
    super(parent, SWT.DOUBLE_BUFFERED | SWT.NO_BACKGROUND | SWT.V_SCROLL);
    addListener(SWT.Paint, event -> paint(event.gc));
    addListener(SWT.Dispose, _ -> clear());
  }

  Optional<Frame> frame() {
    return Optional.ofNullable(frame);
  }

  Bookmarks bookmarks() {
    return bookmarks;
  }

  /** The axis of the visible range, which may be ahead of the frame's. */
  Optional<TimeAxis> axis() {
    return frame == null || state == null
        ? Optional.empty()
        : Optional.of(new TimeAxis(state.visible(), frame.plot().box()));
  }

  void show(ViewState shown, Frame next) {
    Frame last = frame;
    boolean addsOverlays =
        last != null
            && last.states() == next.states()
            && last.overlays().isEmpty()
            && next.overlays().stream().noneMatch(Layer::liesOnCalls);
    Image drawn = image;
    if (drawn == null || !addsOverlays) {
      clear();
      drawn = new Image(getDisplay(), next.scene().size().x, next.scene().size().y);
    }
    GC gc = new GC(drawn);
    Screen screen = new Screen(gc);
    if (drawn != image) {
      next.drawRows(screen);
    }
    next.overlays().stream()
        .filter(layer -> !layer.liesOnCalls())
        .forEach(layer -> layer.draw(screen));
    next.drawFooter(screen);
    gc.dispose();
    state = shown;
    frame = next;
    image = drawn;
  }

  /** Lets go of the frame and its trace. */
  void clear() {
    if (image != null) {
      image.dispose();
    }
    image = null;
    frame = null;
    state = null;
    tip = List.of();
  }

  /** Marks the area that is being dragged out, or none. */
  void setBand(Optional<Box> area) {
    band = area;
    redraw();
  }

  /** Shows lines beside the pointer, or none. */
  void setTip(List<String> lines, Point at) {
    if (!lines.isEmpty() || !tip.isEmpty()) {
      tip = lines;
      pointer = at;
      redraw();
    }
  }

  private void paint(GC gc) {
    Screen screen = new Screen(gc);
    Theme theme = Theme.of(this);
    Rectangle area = getClientArea();
    screen.fill(new Box(0, 0, area.width, area.height), theme.background());
    if (frame == null || image == null || state == null) {
      return;
    }
    TimeAxis axis = axis().orElseThrow();
    Box box = axis.plot();
    Plot plot = new Plot(axis, frame.plot().rows(), frame.plot().look());
    gc.drawImage(image, 0, 0);
    if (!axis.equals(frame.plot().axis())) {
      screen.fill(box, theme.background());
      stretch(gc, image, frame.plot().axis(), axis);
    }
    long offset = state.source().timeBase().offsetNanos();
    axis.shifted(offset).draw(screen, area.width, plot.look());

    gc.setClipping(box.x(), 0, box.width(), box.bottom() + TimeAxis.HEIGHT);
    bookmarks.draw(screen, plot, offset);
    Highlights.draw(screen, plot, state, theme);
    gc.setClipping((Rectangle) null);
    band.ifPresent(dragged -> Highlights.range(screen, dragged, theme));
    drawTip(screen, area, theme);
  }

  private static void stretch(GC gc, Image image, TimeAxis old, TimeAxis now) {
    Box box = now.plot();
    int left = (int) Math.max(box.x(), Math.floor(old.x(now.fromNanos())));
    int right = (int) Math.min(box.right(), Math.ceil(old.x(now.toNanos())));
    if (left < right) {
      int from = now.column(old.nanos(left));
      int width = now.column(old.nanos(right)) - from;
      gc.setInterpolation(SWT.NONE);
      gc.drawImage(
          image, left, box.y(), right - left, box.height(), from, box.y(), width, box.height());
    }
  }

  private void drawTip(Screen screen, Rectangle area, Theme theme) {
    if (tip.isEmpty()) {
      return;
    }
    Lettering font = screen.lettering();
    List<String> lines =
        tip.stream().map(line -> font.fit(line, Surface.TEXT, WIDEST_TIP)).toList();
    double widest =
        lines.stream().mapToDouble(line -> font.width(line, Surface.TEXT)).max().orElse(0);
    int width = (int) widest + 2 * TIP_PADDING + 2;
    int height = lines.size() * TIP_LINE + TIP_PADDING;
    int x =
        pointer.x + 14 + width <= area.width ? pointer.x + 14 : Math.max(0, pointer.x - 10 - width);
    int y = Math.max(0, Math.min(pointer.y + 14, area.height - height));
    Box box = new Box(x, y, width, height);
    screen.fill(box, theme.background());
    screen.outline(box, 1, theme.faintInk());
    for (int i = 0; i < lines.size(); i++) {
      int middle = y + (TIP_PADDING + TIP_LINE) / 2 + i * TIP_LINE;
      screen.text(
          lines.get(i),
          x + TIP_PADDING,
          middle,
          Surface.TEXT,
          i == 0 ? theme.accent() : theme.ink());
    }
  }
}
