package io.rankline.tmf.ui.charts;

import io.rankline.render.Box;
import io.rankline.render.charts.Chart;
import io.rankline.render.charts.Chart.Spot;
import io.rankline.render.charts.Chart.Spots;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.Theme;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/**
 * Shows a {@link Chart}, with tooltips, and tells what the user clicks and drags over.
 *
 * @param <T> what a part of the chart stands for
 */
public final class ChartPane<T> {
  /** The pointer must move so many pixels for a click to become a drag. */
  private static final int LEAST_DRAG = 4;

  private final Canvas canvas;
  private @Nullable Chart<T> chart;
  private @Nullable Styles styles;

  /** The chart as drawn, so that following the pointer costs no drawing. */
  private @Nullable Image picture;

  private Spots<T> spots = Spots.none();
  private @Nullable Spot<T> hovered;
  private @Nullable Spot<T> pressed;
  private Point pressedAt = new Point(0, 0);
  private boolean dragging;
  private Consumer<T> click = _ -> {};
  private @Nullable BiConsumer<T, T> drag;

  /** An empty pane. */
  public ChartPane(Composite parent) {
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
    canvas.setData(this);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Resize, _ -> discard());
    canvas.addListener(SWT.Dispose, _ -> discard());
    canvas.addListener(SWT.MouseDown, this::pressed);
    canvas.addListener(SWT.MouseMove, this::moved);
    canvas.addListener(SWT.MouseUp, this::released);
    canvas.addListener(SWT.MouseExit, _ -> hover(pressed == null ? null : hovered));
  }

  /** The widget, whose data is this pane. */
  public Canvas control() {
    return canvas;
  }

  /** Shows another chart. */
  public void show(Chart<T> next, Styles nextStyles) {
    if (!next.equals(chart) || nextStyles != styles) {
      chart = next;
      styles = nextStyles;
      hovered = dragging ? hovered : null;
      discard();
      canvas.redraw();
    }
  }

  /** The part of the painted chart that holds a pixel. */
  public Optional<Spot<T>> at(int x, int y) {
    return spots.at(x, y);
  }

  /** What a click on a part does. */
  public void onClick(Consumer<T> action) {
    click = action;
  }

  /** What a drag from one part to another does. */
  public void onDrag(BiConsumer<T, T> action) {
    drag = action;
  }

  /** What the Escape key does. */
  public void onEscape(Runnable action) {
    canvas.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.ESC) {
            action.run();
          }
        });
  }

  private void discard() {
    if (picture != null) {
      picture.dispose();
      picture = null;
    }
  }

  private void paint(GC gc) {
    Rectangle area = canvas.getClientArea();
    if (chart == null || styles == null || area.isEmpty()) {
      return;
    }
    Theme theme = styles.theme();
    if (picture == null) {
      picture = new Image(canvas.getDisplay(), area.width, area.height);
      GC onPicture = new GC(picture);
      Screen screen = new Screen(onPicture);
      Box page = new Box(0, 0, area.width, area.height);
      screen.fill(page, theme.background());
      spots = chart.draw(screen, page, styles);
      onPicture.dispose();
    }
    gc.drawImage(picture, 0, 0);
    if (hovered != null) {
      Box box = dragging && pressed != null ? pressed.box().and(hovered.box()) : hovered.box();
      Screen screen = new Screen(gc);
      screen.shade(box, theme.accent(), 0.15);
      screen.outline(box, 1, theme.accent());
    }
  }

  private void pressed(Event event) {
    canvas.forceFocus();
    if (event.button == 1) {
      pressed = at(event.x, event.y).orElse(null);
      pressedAt = new Point(event.x, event.y);
    }
  }

  private void moved(Event event) {
    if (pressed == null) {
      hover(at(event.x, event.y).orElse(null));
      return;
    }
    dragging |=
        drag != null && Math.hypot(event.x - pressedAt.x, event.y - pressedAt.y) >= LEAST_DRAG;
    hover(nearest(event.x, event.y).orElse(pressed));
  }

  /** A drag that has left the plot ends at its edge. */
  private Optional<Spot<T>> nearest(int x, int y) {
    int column = x;
    while (column != pressedAt.x && at(column, pressedAt.y).isEmpty()) {
      column += Integer.signum(pressedAt.x - x);
    }
    int line = y;
    while (line != pressedAt.y && at(column, line).isEmpty()) {
      line += Integer.signum(pressedAt.y - y);
    }
    return at(column, line);
  }

  private void released(Event event) {
    Spot<T> first = pressed;
    if (event.button != 1 || first == null) {
      return;
    }
    boolean dragged = dragging;
    pressed = null;
    dragging = false;
    hover(null);
    if (dragged && drag != null) {
      drag.accept(first.item(), nearest(event.x, event.y).orElse(first).item());
    } else {
      click.accept(first.item());
    }
  }

  private void hover(@Nullable Spot<T> spot) {
    if (!Objects.equals(spot, hovered)) {
      hovered = spot;
      canvas.setToolTipText(spot == null ? null : Texts.inLabel(spot.tip()));
      canvas.redraw();
    }
  }
}
