package io.rankline.tmf.ui.tests;

import io.rankline.render.Box;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.common.Colors;
import java.util.function.IntPredicate;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;

/**
 * Gives a control the events of a mouse and a keyboard, and waits until the views have answered.
 */
record Hands(Control control) {
  /** For the canvas of the timeline or the overview. */
  static Hands on(String viewId) {
    return new Hands(
        Workbench.widgets(
                ((ActiveTraceView) Workbench.page().findView(viewId)).content(), Canvas.class)
            .get(0));
  }

  void click(Point at) {
    drag(at, at, SWT.NONE);
  }

  void drag(Point from, Point to, int modifiers) {
    mouse(SWT.MouseDown, from, modifiers);
    mouse(SWT.MouseMove, to, modifiers);
    mouse(SWT.MouseUp, to, modifiers);
    mouse(SWT.MouseExit, to, modifiers);
    Workbench.settle();
  }

  /** A letter, or a key such as {@code SWT.HOME}. */
  void press(int key) {
    Event event = new Event();
    event.keyCode = key;
    event.character = (key & SWT.KEYCODE_BIT) == 0 ? (char) key : 0;
    control.notifyListeners(SWT.KeyDown, event);
    Workbench.settle();
  }

  /** The part of an area's pixels that have some colour on the screen. */
  double part(Box area, IntPredicate wanted) {
    ImageData screen = Workbench.screenshot(control);
    int found = 0;
    for (int y = area.y(); y < area.bottom(); y++) {
      for (int x = area.x(); x < area.right(); x++) {
        RGB color = screen.palette.getRGB(screen.getPixel(x, y));
        found += wanted.test(Colors.rgb(color)) ? 1 : 0;
      }
    }
    return (double) found / (area.width() * area.height());
  }

  private void mouse(int type, Point at, int modifiers) {
    Event event = new Event();
    event.x = at.x;
    event.y = at.y;
    event.button = 1;
    event.count = 1;
    event.stateMask = modifiers;
    control.notifyListeners(type, event);
  }
}
