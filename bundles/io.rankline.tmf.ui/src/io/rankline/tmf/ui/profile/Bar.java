package io.rankline.tmf.ui.profile;

import io.rankline.render.Box;
import io.rankline.tmf.ui.common.Screen;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;

/**
 * The bar in a table's cell, of parts that follow each other.
 *
 * @param parts their shares add up to at most 1, which is the whole cell
 */
record Bar(List<Part> parts) {
  record Part(double share, int color) {}

  static Bar of(double share, int color) {
    return new Bar(List.of(new Part(share, color)));
  }

  /** Draws it for a {@code PaintItem} event, as a tint with a solid edge, so that text shows. */
  void paint(Event event, int cellWidth) {
    Screen screen = new Screen(event.gc);
    double done = 0;
    for (Part part : parts) {
      int from = (int) Math.ceil(done * (cellWidth - 6));
      done += part.share();
      int to = (int) Math.ceil(done * (cellWidth - 6));
      Box box = new Box(event.x + from, event.y + 1, to - from, event.height - 2);
      if ((event.detail & SWT.SELECTED) == 0) {
        screen.shade(box, part.color(), 0.3);
      }
      screen.fill(box.inset(0, box.height() - 3, 0, 0), part.color());
    }
  }
}
