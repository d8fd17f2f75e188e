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
  private Arrows arrows;

  /** Makes the queries. */
  public ArrowPainter(Trace trace, Plot plot) {
    this.plot = plot;
    Selection selection = plot.on(plot.rows().shown());
    double budget = MOST_INK * plot.box().width() * plot.box().height();
    arrows = trace.arrows(selection, MOST_ARROWS);
    for (double ink = layOut(); ink > budget && arrows.arrows().size() > 1; ink = layOut()) {
      int fewer = (int) (0.9 * arrows.arrows().size() * budget / ink);
      arrows = trace.arrows(selection, Math.max(1, fewer));
    }
  }

  /** The messages that are drawn. */
  public Arrows arrows() {
    return arrows;
  }

  /** The arrow that passes closest to a point, if one is within so many pixels. */
  public Optional<Arrows.Arrow> near(double x, double y, double reach) {
    return arrows.arrows().stream()
        .filter(arrow -> shaft(plot, arrow.message()).ptSegDist(x, y) <= reach)
        .min(Comparator.comparingDouble(arrow -> shaft(plot, arrow.message()).ptSegDist(x, y)));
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

  /** Returns the length of all lines. */
  private double layOut() {
    linesByColor.clear();
    double ink = 0;
    for (Arrows.Arrow arrow : arrows.arrows()) {
      List<Line2D> lines = lines(plot, arrow.message());
      int color = plot.look().messageColor(arrow.message());
      linesByColor.computeIfAbsent(color, any -> new ArrayList<>()).addAll(lines);
      for (Line2D line : lines) {
        ink += line.getP1().distance(line.getP2());
      }
    }
    return ink;
  }

  /** The shaft and the head of a message's arrow; nothing if it is out of sight. */
  public static List<Line2D> lines(Plot plot, Message message) {
    Line2D shaft = shaft(plot, message);
    if (Double.isNaN(shaft.getY1())
        || Math.max(message.sendNanos(), message.receiveNanos()) < plot.axis().fromNanos()
        || Math.min(message.sendNanos(), message.receiveNanos()) > plot.axis().toNanos()) {
      return List.of();
    }
    List<Line2D> lines = new ArrayList<>(List.of(shaft));
    double x = shaft.getX2();
    double y = shaft.getY2();
    if (x == plot.axis().x(message.receiveNanos())
        && shaft.getP1().distance(shaft.getP2()) >= 1.5 * HEAD_LENGTH) {
      double back = Math.atan2(shaft.getY1() - y, shaft.getX1() - x);
      for (double angle : new double[] {back - HEAD_ANGLE, back + HEAD_ANGLE}) {
        double wing = x + HEAD_LENGTH * Math.cos(angle);
        lines.add(new Line2D.Double(x, y, wing, y + HEAD_LENGTH * Math.sin(angle)));
      }
    }
    return lines;
  }

  private static Line2D shaft(Plot plot, Message message) {
    double x1 = plot.axis().x(message.sendNanos());
    double x2 = plot.axis().x(message.receiveNanos());
    double y1 = end(plot.rows(), message.sender(), message.receiver());
    double y2 = end(plot.rows(), message.receiver(), message.sender());
    double left = clamp(plot.box(), x1);
    double right = clamp(plot.box(), x2);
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
