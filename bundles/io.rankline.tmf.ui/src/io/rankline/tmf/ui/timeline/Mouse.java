package io.rankline.tmf.ui.timeline;

import io.rankline.render.Box;
import io.rankline.render.Rows;
import io.rankline.render.TimeAxis;
import io.rankline.tmf.ui.common.Asker;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.Zoom;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** The timeline's answers to the mouse. */
final class Mouse {
  /** A press that moves less than this is a click. */
  private static final int LEAST_DRAG = 4;

  private static final int PIXELS_PER_WHEEL_LINE = 20;
  private static final int TIP_DELAY_MILLIS = 120;

  /** Where a button went down, and the axis then. */
  private record Press(Point at, int button, boolean selects, TimeAxis axis) {
    boolean isOnLabels() {
      return at.x < axis.plot().x();
    }

    boolean isLeftBy(Event event) {
      return Math.abs(isOnLabels() ? event.y - at.y : event.x - at.x) >= LEAST_DRAG;
    }
  }

  private final TimelineCanvas canvas;
  private final Supplier<Optional<Navigator>> navigator;
  private final TimelineMenu menu;
  private final Asker hovers;
  private final Asker clicks;
  private final Runnable showTip = this::showTip;
  private @Nullable Press press;
  private boolean dragging;
  private Point pointer = new Point(0, 0);

  Mouse(TimelineCanvas canvas, Supplier<Optional<Navigator>> navigator, TimelineMenu menu) {
    this.canvas = canvas;
    this.navigator = navigator;
    this.menu = menu;
    hovers = new Asker(canvas);
    clicks = new Asker(canvas);
    on(SWT.MouseDown, this::pressed);
    on(SWT.MouseMove, this::moved);
    on(SWT.MouseUp, this::released);
    on(SWT.MouseVerticalWheel, this::wheeled);
    on(
        SWT.MouseHorizontalWheel,
        (event, to, _) -> Zoom.move(to.state(), -Math.signum(event.count) / 10));
    on(SWT.MouseDoubleClick, this::doubleClicked);
    on(SWT.MenuDetect, this::askedForMenu);
    canvas.addListener(SWT.MouseExit, _ -> hideTip());
    canvas.addListener(SWT.KeyDown, _ -> hideTip());
  }

  boolean isBusy() {
    return clicks.isBusy();
  }

  private interface Handler {
    void handle(Event event, Navigator to, Frame frame);
  }

  private void on(int type, Handler handler) {
    canvas.addListener(
        type,
        event -> {
          hideTip();
          navigator
              .get()
              .ifPresent(to -> canvas.frame().ifPresent(frame -> handler.handle(event, to, frame)));
        });
  }

  private void pressed(Event event, Navigator to, Frame frame) {
    canvas.setFocus();
    dragging = false;
    boolean selects = (event.stateMask & SWT.SHIFT) != 0;
    press =
        event.button > 2 || event.count > 1
            ? null
            : new Press(
                new Point(event.x, event.y), event.button, selects, canvas.axis().orElseThrow());
  }

  private void moved(Event event, Navigator to, Frame frame) {
    pointer = new Point(event.x, event.y);
    Press from = press;
    if (from == null) {
      canvas.getDisplay().timerExec(TIP_DELAY_MILLIS, showTip);
      return;
    }
    dragging |= from.isLeftBy(event);
    if (dragging && from.button == 2) {
      long nanos = from.axis.nanos(from.at.x) - from.axis.nanos(event.x);
      to.state().zoom(from.axis.fromNanos() + nanos, from.axis.toNanos() + nanos);
    } else if (dragging) {
      canvas.setBand(Optional.of(band(from, event)));
    }
  }

  /** The stretch of time that is dragged out, or on the labels the stretch of rows. */
  private static Box band(Press from, Event event) {
    Box plot = from.axis.plot();
    if (from.isOnLabels()) {
      int top = Math.max(plot.y(), Math.min(from.at.y, event.y));
      int bottom = Math.min(plot.bottom(), Math.max(from.at.y, event.y));
      return new Box(0, top, plot.right(), Math.max(1, bottom - top));
    }
    int left = Math.max(plot.x(), Math.min(from.at.x, event.x));
    int right = Math.min(plot.right(), Math.max(from.at.x, event.x));
    return new Box(left, plot.y(), Math.max(1, right - left), plot.height());
  }

  private void released(Event event, Navigator to, Frame frame) {
    Press from = press;
    press = null;
    canvas.setBand(Optional.empty());
    if (from == null || from.button != 1) {
      return;
    }
    // A drag that comes back to where it began is called off.
    if (dragging && !from.isLeftBy(event)) {
      return;
    }
    dragging = from.isLeftBy(event);
    Box band = band(from, event);
    if (from.isOnLabels() && dragging) {
      to.changeRows(rows ->
          rows.zoomTo(locationNear(frame, band.y()), locationNear(frame, band.bottom() - 1)));
    } else if (from.isOnLabels()) {
      clickedLabel(to, frame, event.y);
    } else if (dragging && from.selects) {
      to.state().select(from.axis.nanos(band.x()), from.axis.nanos(band.right()));
    } else if (dragging) {
      to.jumps().to(from.axis.nanos(band.x()), from.axis.nanos(band.right()));
    } else {
      long nanos = from.axis.nanos(event.x);
      to.state().select(from.selects ? to.state().cursor().orElse(nanos) : nanos, nanos);
      if (!from.selects) {
        pick(to, frame, from.at, _ -> {});
      }
    }
  }

  private static void clickedLabel(Navigator to, Frame frame, int y) {
    int below = y - frame.plot().box().y();
    if (frame.scene().layout() instanceof RowLayout.Tree tree) {
      tree.at(below).filter(Line::canFold).ifPresent(line -> to.toggle(line.key()));
    } else if (below < frame.plot().box().height()) {
      to.changeRows(rows -> rows.enlarge(locationNear(frame, y), below));
    }
  }

  /** A location of the row at a height, or of the nearest row. */
  static int locationNear(Frame frame, int y) {
    Rows rows = frame.plot().rows();
    return rows.at(y)
        .or(() ->
            rows.bands().stream().min(Comparator.comparingInt(band -> Math.abs(band.top() - y))))
        .map(band -> band.locations().get(band.locations().size() / 2))
        .orElse(0);
  }

  private void doubleClicked(Event event, Navigator to, Frame frame) {
    Box plot = frame.plot().box();
    if (event.button == 1 && event.y >= plot.bottom()) {
      to.jumps().toAll();
    } else if (event.button == 1 && plot.contains(event.x, event.y)) {
      pick(to, frame, new Point(event.x, event.y), item -> item.ifPresent(to::zoomTo));
    }
  }

  private void wheeled(Event event, Navigator to, Frame frame) {
    event.doit = false;
    boolean control = (event.stateMask & SWT.MOD1) != 0;
    boolean shift = (event.stateMask & SWT.SHIFT) != 0;
    double factor = Math.pow(Zoom.STEP, Math.signum(event.count));
    TimeAxis axis = canvas.axis().orElseThrow();
    boolean onLabels = event.x < axis.plot().x();
    boolean scrolls = to.window().page() < to.window().total();
    if (control && (shift || onLabels)) {
      to.changeRows(
          rows -> rows.zoom(factor, locationNear(frame, event.y), event.y - axis.plot().y()));
    } else if (shift) {
      Zoom.move(to.state(), -Math.signum(event.count) / 10);
    } else if (!control && (scrolls || onLabels)) {
      to.changeRows(rows -> rows.scrollBy(-event.count * PIXELS_PER_WHEEL_LINE));
    } else {
      Zoom.around(to.state(), axis.nanos(event.x), 1 / factor);
    }
  }

  private void askedForMenu(Event event, Navigator to, Frame frame) {
    Point at = canvas.toControl(event.x, event.y);
    if (event.detail == SWT.MENU_KEYBOARD) {
      menu.open(to, frame, at);
    } else {
      pick(to, frame, at, _ -> menu.open(to, frame, at));
    }
  }

  private void pick(Navigator to, Frame frame, Point at, Consumer<Optional<Item>> then) {
    // While a new frame is on its way, the screen shows this one stretched.
    TimeAxis drawn = frame.plot().axis();
    TimeAxis shown = canvas.axis().orElse(drawn);
    int x = shown.equals(drawn) ? at.x : (int) drawn.x(shown.nanos(at.x));
    clicks.ask(
        frame.scene().trace(),
        trace -> Target.at(trace, frame, x, at.y).item(),
        item -> {
          to.state().pick(item);
          then.accept(item);
        });
  }

  private void showTip() {
    Optional<Navigator> to = canvas.isDisposed() ? Optional.empty() : navigator.get();
    Optional<Frame> frame =
        canvas.frame().filter(shown -> canvas.axis().equals(Optional.of(shown.plot().axis())));
    if (to.isPresent() && frame.isPresent()) {
      Point at = pointer;
      Wording wording = Wording.of(to.get().state(), Theme.of(canvas));
      hovers.ask(
          frame.get().scene().trace(),
          trace -> Target.at(trace, frame.get(), at.x, at.y).tip(wording),
          lines -> canvas.setTip(lines, at));
    }
  }

  private void hideTip() {
    canvas.getDisplay().timerExec(-1, showTip);
    hovers.cancel();
    canvas.setTip(List.of(), pointer);
  }
}
