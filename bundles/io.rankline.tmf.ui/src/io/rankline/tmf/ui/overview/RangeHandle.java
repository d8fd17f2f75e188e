package io.rankline.tmf.ui.overview;

import io.rankline.analysis.Selection;
import io.rankline.render.Box;
import io.rankline.render.TimeAxis;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.common.Zoom;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** Lets the mouse move, stretch and drag out the visible range on any of the overview's axes. */
final class RangeHandle {
  private static final int REACH = 4;

  private enum Grip {
    START(SWT.CURSOR_SIZEWE),
    END(SWT.CURSOR_SIZEWE),
    MIDDLE(SWT.CURSOR_SIZEALL),
    OUTSIDE(SWT.CURSOR_CROSS);

    final int cursor;

    Grip(int cursor) {
      this.cursor = cursor;
    }
  }

  private record Press(int x, TimeAxis axis, Grip grip, Selection visible) {}

  private final Control canvas;
  private final Supplier<List<TimeAxis>> axes;
  private @Nullable Press press;
  private boolean dragging;

  RangeHandle(Control canvas, Supplier<List<TimeAxis>> axes) {
    this.canvas = canvas;
    this.axes = axes;
    on(SWT.MouseDown, this::pressed);
    on(SWT.MouseMove, this::moved);
    on(SWT.MouseUp, this::released);
    on(SWT.MouseDoubleClick, (_, state) -> state.jumps().toAll());
    on(
        SWT.MouseVerticalWheel,
        (event, state) -> Zoom.by(state, Math.pow(Zoom.STEP, -Math.signum(event.count))));
  }

  /** Where the visible range lies. It stays wide enough to see and to grab. */
  static Box window(TimeAxis axis, Selection visible) {
    int left = axis.column(visible.fromNanos());
    int width = axis.column(visible.toNanos()) - left;
    int lacking = Math.max(0, REACH - width);
    return new Box(left - lacking / 2, axis.plot().y(), width + lacking, axis.plot().height());
  }

  private void on(int type, BiConsumer<Event, ViewState> handler) {
    canvas.addListener(
        type, event -> ViewStates.active().ifPresent(state -> handler.accept(event, state)));
  }

  private Optional<Press> at(int x, ViewState state) {
    return axes.get().stream()
        .filter(axis -> x >= axis.plot().x() - REACH && x <= axis.plot().right() + REACH)
        .findFirst()
        .map(axis ->
            new Press(x, axis, grip(x, window(axis, state.visible()), axis), state.visible()));
  }

  private static Grip grip(int x, Box window, TimeAxis axis) {
    if (x < window.x() - REACH || x > window.right() + REACH) {
      return Grip.OUTSIDE;
    }
    if (window.width() > 3 * REACH && Math.min(x - window.x(), window.right() - x) <= REACH) {
      return x - window.x() <= REACH ? Grip.START : Grip.END;
    }
    // The whole run cannot be moved, so a drag in it can only mean a new range.
    return window.width() >= axis.plot().width() ? Grip.OUTSIDE : Grip.MIDDLE;
  }

  private void pressed(Event event, ViewState state) {
    press = event.button == 1 && event.count < 2 ? at(event.x, state).orElse(null) : null;
    dragging = false;
  }

  private void moved(Event event, ViewState state) {
    Press from = press;
    if (from == null) {
      int cursor = at(event.x, state).map(here -> here.grip.cursor).orElse(SWT.CURSOR_ARROW);
      canvas.setCursor(canvas.getDisplay().getSystemCursor(cursor));
      return;
    }
    dragging |= Math.abs(event.x - from.x) >= (from.grip == Grip.OUTSIDE ? REACH : 1);
    if (!dragging) {
      return;
    }
    Box plot = from.axis.plot();
    long here = from.axis.nanos(Math.max(plot.x(), Math.min(event.x, plot.right())));
    if (from.grip == Grip.MIDDLE) {
      shift(state, from.visible, here - from.axis.nanos(from.x));
      return;
    }
    long fixed =
        switch (from.grip) {
          case START -> from.visible.toNanos();
          case END -> from.visible.fromNanos();
          default -> from.axis.nanos(from.x);
        };
    if (here != fixed) {
      state.zoom(Math.min(fixed, here), Math.max(fixed, here));
    }
  }

  private void released(Event event, ViewState state) {
    moved(event, state);
    Press from = press;
    press = null;
    if (from != null && !dragging && from.grip == Grip.OUTSIDE) {
      shift(state, from.visible, from.axis.nanos(event.x) - from.visible.border(1, 2));
    }
  }

  private static void shift(ViewState state, Selection range, long nanos) {
    state.zoom(range.fromNanos() + nanos, range.toNanos() + nanos);
  }
}
