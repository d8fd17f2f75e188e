package io.rankline.render.charts;

import io.rankline.analysis.CallTree;
import io.rankline.analysis.CallTree.Node;
import io.rankline.render.Box;
import io.rankline.render.Look;
import io.rankline.render.Palette;
import io.rankline.render.Surface;
import io.rankline.render.Units;
import java.util.ArrayList;
import java.util.List;

/**
 * A flame graph that grows downwards: each call path is as wide as its inclusive time, under its
 * caller.
 *
 * @param focus the node that takes the whole width, under its callers, or {@link CallTree#ROOT}
 * @param marked the region whose frames are outlined, or -1
 */
public record FlameChart(CallTree tree, int focus, int marked) implements Chart<Node> {
  private static final int ROW = 19;
  private static final int MOST_ROWS = 200;

  /** A frame with less of the width than this is not worth a row of its own. */
  private static final double THINNEST = 1 / 2000.0;

  /** The height that holds all rows. */
  public int height() {
    return ROW * shown().stream().mapToInt(this::row).max().orElse(0) + ROW + 2 * Pen.GAP;
  }

  /** Of a very deep focus, only the nearest callers have rows. */
  private int row(Node node) {
    int focusDepth = focus == CallTree.ROOT ? 0 : tree.nodes().get(focus).depth();
    return node.depth() - 1 - Math.max(0, focusDepth - MOST_ROWS / 2);
  }

  private double seconds() {
    return focus == CallTree.ROOT ? tree.seconds() : tree.nodes().get(focus).inclusiveSeconds();
  }

  /** The focus, its callers, and those of its callees that are wide enough. */
  private List<Node> shown() {
    List<Node> nodes = tree.nodes();
    List<Node> shown = new ArrayList<>();
    for (int at = focus; at != CallTree.ROOT; at = nodes.get(at).parent()) {
      shown.add(nodes.get(at));
    }
    int depth = shown.size();
    double thinnest = THINNEST * seconds();
    for (int at = focus + 1; at < nodes.size() && nodes.get(at).depth() > depth; at++) {
      if (nodes.get(at).inclusiveSeconds() > thinnest) {
        shown.add(nodes.get(at));
      }
    }
    shown.removeIf(node -> row(node) < 0 || row(node) >= MOST_ROWS);
    return shown;
  }

  @Override
  public Spots<Node> draw(Surface surface, Box area, Look look) {
    Pen pen = new Pen(surface, look);
    Box plot = area.inset(Pen.GAP, Pen.GAP, Pen.GAP, 0);
    double start = focus == CallTree.ROOT ? 0 : tree.nodes().get(focus).offsetSeconds();
    double scale = plot.width() / seconds();
    List<Spot<Node>> frames = new ArrayList<>();
    for (Node node : shown()) {
      boolean spans = node.index() <= focus;
      double from = spans ? 0 : (node.offsetSeconds() - start) * scale;
      double to = spans ? plot.width() : from + node.inclusiveSeconds() * scale;
      int left = (int) Math.round(from);
      int width = Math.min(plot.width(), (int) Math.round(to)) - left;
      Box box = new Box(plot.x() + left, plot.y() + ROW * row(node), width, ROW);
      if (width > 0 && box.bottom() <= plot.bottom()) {
        drawFrame(pen, node, box.inset(0, 0, width > 2 ? 1 : 0, 1));
        frames.add(new Spot<>(box, "", node));
      }
    }
    Spots<Node> spots = Spots.of(frames);
    return (x, y) ->
        spots.at(x, y).map(at -> new Spot<>(at.box(), tip(tree, at.item(), look), at.item()));
  }

  private void drawFrame(Pen pen, Node node, Box box) {
    int color = pen.look().regionColor(node.region());
    if (node.index() < focus) {
      color = Palette.mix(color, pen.look().paper(), 0.6);
    }
    pen.surface().fill(box, color);
    if (node.region() == marked) {
      pen.frame(box, pen.look().ink());
    }
    if (box.width() > 24) {
      String name = pen.look().regionName(node.region());
      String share = Units.percent(node.inclusiveSeconds() / tree.seconds());
      int room = box.width() - 8;
      String label = pen.fit(name, room);
      int middle = box.y() + box.height() / 2;
      pen.text(label, box.x() + 4, middle, Palette.labelOn(color));
      if (label.equals(name) && pen.width(label) + pen.width(share) + 2 * Pen.GAP <= room) {
        pen.text(share, box.right() - 4 - pen.width(share), middle, Palette.labelOn(color));
      }
    }
  }

  /** The figures of a node, in lines. */
  public static String tip(CallTree tree, Node node, Look look) {
    return look.regionName(node.region())
        + time(tree, "Inclusive", node.inclusiveSeconds())
        + time(tree, "Exclusive", node.exclusiveSeconds())
        + (node.omittedSeconds() > 0
            ? time(tree, "In callees left out", node.omittedSeconds())
            : "")
        + (node.calls().isPresent() ? "\nCalls: " + Units.count(node.calls().getAsLong()) : "");
  }

  private static String time(CallTree tree, String name, double seconds) {
    double share = tree.seconds() > 0 ? seconds / tree.seconds() : 0;
    return "\n" + name + ": " + Units.seconds(seconds) + ", " + Units.percent(share);
  }
}
