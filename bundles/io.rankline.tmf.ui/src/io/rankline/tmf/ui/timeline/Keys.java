package io.rankline.tmf.ui.timeline;

import io.rankline.render.Box;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.Zoom;
import io.rankline.tmf.ui.findings.FindingsView;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;

/** The timeline's answers to the keyboard. */
final class Keys {
  private static final double MOVE = 0.2;
  private static final int SCROLL = 40;

  private Keys() {}

  static void handle(Event event, Navigator to, Frame frame, Finder finder) {
    ViewState state = to.state();
    Box plot = frame.plot().box();
    boolean shift = (event.stateMask & SWT.SHIFT) != 0;
    switch (event.keyCode) {
      case SWT.ARROW_LEFT -> Zoom.move(state, -MOVE);
      case SWT.ARROW_RIGHT -> Zoom.move(state, MOVE);
      case SWT.ARROW_UP, SWT.ARROW_DOWN -> {
        int sign = event.keyCode == SWT.ARROW_UP ? -1 : 1;
        int middle = plot.height() / 2;
        int location = Mouse.locationNear(frame, plot.y() + middle);
        to.changeRows(
            shift
                ? rows -> rows.zoom(Math.pow(Zoom.STEP, -sign), location, middle)
                : rows -> rows.scrollBy(sign * SCROLL));
      }
      case SWT.PAGE_UP -> to.changeRows(rows -> rows.scrollBy(-0.9 * plot.height()));
      case SWT.PAGE_DOWN -> to.changeRows(rows -> rows.scrollBy(0.9 * plot.height()));
      case SWT.HOME -> to.jumps().toAll();
      case SWT.BS -> to.jumps().back();
      case SWT.ESC -> {
        state.clearSelection();
        state.pick(Optional.empty());
        finder.clear();
      }
      case SWT.CR, SWT.KEYPAD_CR -> state.item().ifPresent(to::zoomTo);
      default -> typed(event.character, to, finder);
    }
  }

  private static void typed(char letter, Navigator to, Finder finder) {
    switch (letter) {
      case '+', '=' -> Zoom.by(to.state(), 1 / Zoom.STEP);
      case '-' -> Zoom.by(to.state(), Zoom.STEP);
      case '/' -> finder.focus();
      case 'n', 'p', 'N', 'P' ->
          finder.step(letter == 'n' || letter == 'N', Character.isUpperCase(letter));
      case 's' -> to.state().item().ifPresent(item -> to.toggleStack(item.location()));
      case 'w' -> {
        if (to.state().item().orElse(null) instanceof Item.OfCall call) {
          FindingsView.explainWaiting(call.placed());
        }
      }
      case 'f' -> to.changeRows(rows -> rows.setFitted(!rows.isFitted()));
      default -> {}
    }
  }
}
