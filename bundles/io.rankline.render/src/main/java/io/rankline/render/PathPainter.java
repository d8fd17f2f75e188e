package io.rankline.render;

import io.rankline.analysis.PathSegment;
import io.rankline.analysis.Trace;
import java.util.ArrayList;
import java.util.List;

/** Draws the critical path as a line along the rows, which steps where the path changes row. */
public final class PathPainter implements Layer {
  /** No kind of region has it. */
  public static final int COLOR = 0xb0006e;

  private static final int THICKNESS = 3;

  /** A step beside a shorter stretch is left out, as many of them would bury the rows. */
  private static final int LEAST_STRETCH = 3;

  /** From this height on, a row has room for the line above its labels. */
  private static final int ROOMY_ROW = 26;

  private final Plot plot;
  private final List<Box> stretches = new ArrayList<>();
  private final List<Box> steps = new ArrayList<>();
  private boolean crowded;

  /** Makes the queries. The first by a trace's clocks reads all of it. */
  public PathPainter(Trace trace, Plot plot) {
    this.plot = plot;
    PathSegment last = null;
    for (PathSegment segment :
        trace.criticalPath(plot.on(plot.rows().shown()), plot.box().width())) {
      Box stretch = stretch(segment);
      if (last != null && last.endNanos() == segment.startNanos()) {
        Box before = stretch(last);
        if (Math.max(before.width(), stretch.width()) >= LEAST_STRETCH) {
          int top = Math.min(before.y(), stretch.y());
          steps.add(
              new Box(stretch.x(), top, 1, Math.max(before.bottom(), stretch.bottom()) - top));
        } else {
          crowded = true;
        }
      }
      stretches.add(stretch);
      last = segment;
    }
  }

  @Override
  public void draw(Surface surface) {
    stretches.forEach(box -> fill(surface, box.inset(0, -1, 0, -1), Canvas.PAPER));
    steps.forEach(box -> fill(surface, box.inset(-1, 0, 0, 0), COLOR));
    stretches.forEach(box -> fill(surface, box, COLOR));
  }

  @Override
  public String describe() {
    if (stretches.isEmpty()) {
      return "the critical path is elsewhere";
    }
    return crowded ? "purple: critical path, without its short steps" : "purple: critical path";
  }

  private Box stretch(PathSegment segment) {
    int left = Math.min(plot.box().right() - 1, plot.axis().column(segment.startNanos()));
    int width = Math.max(1, plot.axis().column(segment.endNanos()) - left);
    int height = plot.rows().height(segment.location());
    int middle =
        plot.rows().top(segment.location()) + (height >= ROOMY_ROW ? height / 6 : height / 2);
    return new Box(left, middle - THICKNESS / 2, width, THICKNESS);
  }

  private void fill(Surface surface, Box box, int color) {
    Box area = plot.box();
    Box inside =
        box.inset(
            Math.max(0, area.x() - box.x()),
            Math.max(0, area.y() - box.y()),
            Math.max(0, box.right() - area.right()),
            Math.max(0, box.bottom() - area.bottom()));
    if (inside.width() > 0 && inside.height() > 0) {
      surface.fill(inside, color);
    }
  }
}
