package io.rankline.render;

import io.rankline.analysis.Arrows;
import io.rankline.analysis.Message;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;

/** Draws messages as arrows, and bundles them until the states show through. */
final class ArrowPainter {
  private static final int MOST_ARROWS = 1500;

  /** The part of the plot that arrows may cover. */
  private static final double MOST_INK = 0.025;

  /** How far an arrow points towards a row that is not shown. */
  private static final double STUB = 9;

  private static final double HEAD_LENGTH = 5;
  private static final double HEAD_ANGLE = 0.45;

  private final TimeAxis axis;
  private final Rows rows;
  private final List<Line2D> lines = new ArrayList<>();
  private Arrows arrows;

  ArrowPainter(Trace trace, Selection selection, TimeAxis axis, Rows rows) {
    this.axis = axis;
    this.rows = rows;
    double budget = MOST_INK * axis.plot().width() * axis.plot().height();
    arrows = trace.arrows(selection, MOST_ARROWS);
    for (double ink = layOut(); ink > budget && arrows.arrows().size() > 1; ink = layOut()) {
      int fewer = (int) (0.9 * arrows.arrows().size() * budget / ink);
      arrows = trace.arrows(selection, Math.max(1, fewer));
    }
  }

  /** Such as "120 messages", or empty if there are none. */
  String describe() {
    if (arrows.messages() == 0) {
      return "";
    }
    String words = Units.count(arrows.messages(), "message");
    return arrows.bundled()
        ? words + " in " + Units.count(arrows.arrows().size(), "bundle")
        : words;
  }

  void draw(Canvas canvas) {
    if (!lines.isEmpty()) {
      canvas.lines(lines, Canvas.INK, arrows.bundled() ? 0.5 : 0.8);
    }
  }

  /** Returns the length of all lines. */
  private double layOut() {
    lines.clear();
    for (Arrows.Arrow arrow : arrows.arrows()) {
      layOut(arrow.message());
    }
    return lines.stream().mapToDouble(line -> line.getP1().distance(line.getP2())).sum();
  }

  private void layOut(Message message) {
    double x1 = axis.x(message.sendNanos());
    double x2 = axis.x(message.receiveNanos());
    double y1 = end(message.sender(), message.receiver());
    double y2 = end(message.receiver(), message.sender());
    double left = clamp(x1);
    double right = clamp(x2);
    double slope = x1 == x2 ? 0 : (y2 - y1) / (x2 - x1);
    Line2D shaft =
        new Line2D.Double(left, y1 + (left - x1) * slope, right, y2 + (right - x2) * slope);
    lines.add(shaft);
    if (right == x2 && shaft.getP1().distance(shaft.getP2()) >= 1.5 * HEAD_LENGTH) {
      double back = Math.atan2(y1 - y2, x1 - x2);
      for (double angle : new double[] {back - HEAD_ANGLE, back + HEAD_ANGLE}) {
        double x = x2 + HEAD_LENGTH * Math.cos(angle);
        lines.add(new Line2D.Double(x2, y2, x, y2 + HEAD_LENGTH * Math.sin(angle)));
      }
    }
  }

  private double end(int location, int peer) {
    double middle = rows.middle(location);
    return Double.isNaN(middle) ? rows.middle(peer) + (location < peer ? -STUB : STUB) : middle;
  }

  private double clamp(double x) {
    return Math.max(axis.plot().x(), Math.min(axis.plot().right(), x));
  }
}
