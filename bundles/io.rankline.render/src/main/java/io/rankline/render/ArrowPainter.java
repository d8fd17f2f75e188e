package io.rankline.render;

import io.rankline.analysis.Arrows;
import io.rankline.analysis.Message;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Draws messages as arrows, and bundles them until the states show through. */
public final class ArrowPainter implements Layer {
  private static final int MOST_ARROWS = 1500;

  /** The part of the plot that arrows may cover. */
  private static final double MOST_INK = 0.025;

  /** How far an arrow points towards a row that is not shown. */
  private static final double STUB = 9;

  private static final double HEAD_LENGTH = 5;
  private static final double HEAD_ANGLE = 0.45;

  private final Plot plot;
  private final Map<Integer, List<Line2D>> linesByColor = new LinkedHashMap<>();
  private final Arrows arrows;

  ArrowPainter(Plot plot, Arrows arrows) {
    this.plot = plot;
    this.arrows = arrows;
    for (Arrows.Arrow arrow : arrows.arrows()) {
      linesByColor
          .computeIfAbsent(plot.look().messageColor(arrow.message()), _ -> new ArrayList<>())
          .addAll(lines(plot, arrow.message()));
    }
  }

  /** Makes the queries. */
  static Arrows find(Trace trace, TimeAxis axis, Rows rows) {
    Selection selection = new Selection(axis.fromNanos(), axis.toNanos(), rows.shown());
    double budget = MOST_INK * axis.plot().width() * axis.plot().height();
    for (int limit = MOST_ARROWS; ; ) {
      Arrows arrows = trace.arrows(selection, limit);
      double ink = ink(axis, rows, arrows);
      if (ink <= budget || arrows.arrows().size() <= 1) {
        return arrows;
      }
      limit = Math.max(1, (int) (0.9 * arrows.arrows().size() * budget / ink));
    }
  }

  /** The messages that are drawn. */
  public Arrows arrows() {
    return arrows;
  }

  /** The arrow that passes closest to a point, if one is within so many pixels. */
  public Optional<Arrows.Arrow> near(double x, double y, double reach) {
    return arrows.arrows().stream()
        .filter(arrow -> distance(arrow, x, y) <= reach)
        .min(Comparator.comparingDouble(arrow -> distance(arrow, x, y)));
  }

  private double distance(Arrows.Arrow arrow, double x, double y) {
    return shaft(plot.axis(), plot.rows(), arrow.message()).ptSegDist(x, y);
  }

  @Override
  public String describe() {
    if (arrows.messages() == 0) {
      return "";
    }
    String words = Units.count(arrows.messages(), "message");
    return arrows.bundled()
        ? words + " in " + Units.count(arrows.arrows().size(), "bundle")
        : words;
  }

  @Override
  public void draw(Surface surface) {
    linesByColor.forEach(
        (color, lines) -> surface.lines(lines, color, arrows.bundled() ? 0.5 : 0.8));
  }

  /** The length of all lines. */
  private static double ink(TimeAxis axis, Rows rows, Arrows arrows) {
    double ink = 0;
    for (Arrows.Arrow arrow : arrows.arrows()) {
      for (Line2D line : lines(axis, rows, arrow.message())) {
        ink += line.getP1().distance(line.getP2());
      }
    }
    return ink;
  }

  /** The shaft and the head of a message's arrow; nothing if it is out of sight. */
  public static List<Line2D> lines(Plot plot, Message message) {
    return lines(plot.axis(), plot.rows(), message);
  }

  private static List<Line2D> lines(TimeAxis axis, Rows rows, Message message) {
    Line2D shaft = shaft(axis, rows, message);
    if (Double.isNaN(shaft.getY1())
        || Math.max(message.sendNanos(), message.receiveNanos()) < axis.fromNanos()
        || Math.min(message.sendNanos(), message.receiveNanos()) > axis.toNanos()) {
      return List.of();
    }
    List<Line2D> lines = new ArrayList<>(List.of(shaft));
    double x = shaft.getX2();
    double y = shaft.getY2();
    if (x == axis.x(message.receiveNanos())
        && shaft.getP1().distance(shaft.getP2()) >= 1.5 * HEAD_LENGTH) {
      double back = Math.atan2(shaft.getY1() - y, shaft.getX1() - x);
      for (double angle : new double[] {back - HEAD_ANGLE, back + HEAD_ANGLE}) {
        double wing = x + HEAD_LENGTH * Math.cos(angle);
        lines.add(new Line2D.Double(x, y, wing, y + HEAD_LENGTH * Math.sin(angle)));
      }
    }
    return lines;
  }

  private static Line2D shaft(TimeAxis axis, Rows rows, Message message) {
    double x1 = axis.x(message.sendNanos());
    double x2 = axis.x(message.receiveNanos());
    double y1 = end(rows, message.sender(), message.receiver());
    double y2 = end(rows, message.receiver(), message.sender());
    double left = clamp(axis.plot(), x1);
    double right = clamp(axis.plot(), x2);
    double slope = x1 == x2 ? 0 : (y2 - y1) / (x2 - x1);
    return new Line2D.Double(left, y1 + (left - x1) * slope, right, y2 + (right - x2) * slope);
  }

  private static double end(Rows rows, int location, int peer) {
    double middle = rows.middle(location);
    return Double.isNaN(middle) ? rows.middle(peer) + (location < peer ? -STUB : STUB) : middle;
  }

  private static double clamp(Box box, double x) {
    return Math.max(box.x(), Math.min(box.right(), x));
  }
}
