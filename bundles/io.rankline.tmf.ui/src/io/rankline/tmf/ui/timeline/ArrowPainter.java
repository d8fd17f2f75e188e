package io.rankline.tmf.ui.timeline;

import io.rankline.render.Palette;
import io.rankline.tmf.ui.common.Colors;
import java.util.Arrays;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ILinkEvent;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.widgets.TimeGraphControl;

/** Paints messages as thin arrows, and bundles as broader ones that the rows show through. */
final class ArrowPainter {
  private static final int MESSAGE_ALPHA = 210;
  private static final int BUNDLE_ALPHA = 90;
  private static final double HEAD_LENGTH = 7;
  private static final double HEAD_HALF_WIDTH = 2.5;

  /** Far enough off the screen not to be seen, and near enough for the graphics library. */
  private static final double OUTSIDE = 50;

  private ArrowPainter() {}

  static void paint(GC gc, TimeGraphControl control, Rectangle area, Axis axis, int background) {
    gc.setClipping(area);
    gc.setAntialias(SWT.ON);
    gc.setForeground(Colors.of(Palette.labelOn(background)));
    gc.setBackground(gc.getForeground());
    for (ILinkEvent link : control.getArrows()) {
      Rectangle from = control.getItemBounds(link.getEntry());
      Rectangle to = control.getItemBounds(link.getDestinationEntry());
      if (link instanceof ArrowLink arrow && from != null && to != null) {
        gc.setAlpha(arrow.count() > 1 ? BUNDLE_ALPHA : MESSAGE_ALPHA);
        gc.setLineWidth(arrow.count() > 1 ? 2 : 1);
        paint(
            gc,
            area,
            area.x + axis.x(link.getTime()),
            from.y + from.height / 2.0,
            area.x + axis.x(link.getTime() + link.getDuration()),
            to.y + to.height / 2.0);
      }
    }
    gc.setAlpha(255);
    gc.setLineWidth(0);
    gc.setClipping((Rectangle) null);
  }

  private static void paint(GC gc, Rectangle area, double x0, double y0, double x1, double y1) {
    double dx = x1 - x0;
    double dy = y1 - y0;
    double length = Math.hypot(dx, dy);
    double[] visible = {0, 1};
    clip(visible, x0, dx, area.x - OUTSIDE, area.x + area.width + OUTSIDE);
    clip(visible, y0, dy, area.y - OUTSIDE, area.y + area.height + OUTSIDE);
    if (length < 1 || visible[0] >= visible[1]) {
      return;
    }
    double tipX = x0 + visible[1] * dx;
    double tipY = y0 + visible[1] * dy;
    double head = Math.min(HEAD_LENGTH, length / 2);
    double baseX = tipX - head * dx / length;
    double baseY = tipY - head * dy / length;
    double sideX = HEAD_HALF_WIDTH * dy / length;
    double sideY = -HEAD_HALF_WIDTH * dx / length;
    gc.drawPolyline(rounded(x0 + visible[0] * dx, y0 + visible[0] * dy, baseX, baseY));
    gc.fillPolygon(rounded(tipX, tipY, baseX + sideX, baseY + sideY, baseX - sideX, baseY - sideY));
  }

  /** Narrows a part of a line, from 0 to 1, to where one coordinate lies between two limits. */
  private static void clip(double[] part, double start, double change, double low, double high) {
    // Without a change, the infinities keep all of the line or none.
    double one = (low - start) / change;
    double other = (high - start) / change;
    part[0] = Math.max(part[0], Math.min(one, other));
    part[1] = Math.min(part[1], Math.max(one, other));
  }

  private static int[] rounded(double... coordinates) {
    return Arrays.stream(coordinates).mapToInt(value -> (int) Math.round(value)).toArray();
  }
}
