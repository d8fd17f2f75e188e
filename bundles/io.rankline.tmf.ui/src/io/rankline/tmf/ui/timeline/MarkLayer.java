package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Mark;
import io.rankline.analysis.Trace;
import io.rankline.render.Plot;
import io.rankline.render.Rows;
import io.rankline.render.Surface;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Styles;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.swt.graphics.Point;

/** Lone events, markers, collectives and copies, as small signs on the rows. */
final class MarkLayer implements Overlay.Pickable {
  /** A row has room for one sign of each kind in so many pixels. */
  private static final int CELL = 8;

  /** Signs in more of a row's cells than this would be a pattern that tells nothing. */
  private static final double CROWDED = 0.25;

  private static final int LOWEST_ROW = 10;
  private static final int REACH = 5;

  /** Half the width of each line of a sign's pixels, from the top. */
  private static final Map<Mark.Kind, int[]> SIGNS =
      Map.of(
          Mark.Kind.MARKER, new int[] {4, 4, 3, 3, 2, 2, 1, 0},
          Mark.Kind.COLLECTIVE, new int[] {0, 1, 2, 3, 2, 1, 0},
          Mark.Kind.PUT, new int[] {1, 1, 1, 3, 2, 1, 0},
          Mark.Kind.GET, new int[] {0, 1, 2, 3, 1, 1, 1},
          Mark.Kind.IO, new int[] {2, 2, 2, 2, 2},
          Mark.Kind.OTHER, new int[] {1, 2, 2, 2, 1});

  private record Strip(int top, Mark.Kind kind) {}

  private final Plot plot;
  private final Styles styles;
  private final List<Mark> marks = new ArrayList<>();
  private boolean crowded;

  MarkLayer(Trace trace, Plot plot, Styles styles) {
    this.plot = plot;
    this.styles = styles;
    int cells = Math.max(1, plot.box().width() / CELL);
    List<Integer> roomy = new ArrayList<>();
    List<Integer> others = new ArrayList<>();
    for (Rows.Band band : plot.rows().bands()) {
      if (band.level() == Trace.INNERMOST) {
        (band.height() >= LOWEST_ROW * band.locations().size() ? roomy : others)
            .addAll(band.locations());
      }
    }
    Map<Strip, List<Mark>> strips = new LinkedHashMap<>();
    for (Mark mark : trace.marks(plot.on(roomy), cells, EnumSet.allOf(Mark.Kind.class))) {
      strips
          .computeIfAbsent(
              new Strip(plot.rows().top(mark.location()), mark.kind()), _ -> new ArrayList<>())
          .add(mark);
    }
    strips.forEach((strip, some) -> {
      if (strip.kind() == Mark.Kind.MARKER || some.size() <= CROWDED * cells) {
        marks.addAll(some);
      } else {
        crowded = true;
      }
    });
    // Markers are what the program's author wanted to see, so thin rows have them too.
    Set<Point> taken = new HashSet<>();
    for (Mark mark : trace.marks(plot.on(others), cells, Set.of(Mark.Kind.MARKER))) {
      if (taken.add(new Point(x(mark) / CELL, top(mark) / (2 * CELL)))) {
        marks.add(mark);
      }
    }
  }

  @Override
  public String describe() {
    return crowded ? "zoom in for more events" : "";
  }

  @Override
  public Optional<Item> at(int x, int y) {
    return marks.stream()
        .filter(mark -> Math.abs(x(mark) - x) <= REACH && Math.abs(top(mark) + 3 - y) <= REACH)
        .min(Comparator.comparingInt(mark -> Math.abs(x(mark) - x)))
        .map(Item.OfMark::new);
  }

  @Override
  public void draw(Surface surface) {
    List<Line2D> rims = new ArrayList<>();
    List<Line2D> copies = new ArrayList<>();
    Map<Integer, List<Line2D>> byColor = new LinkedHashMap<>();
    for (Mark mark : marks) {
      List<Line2D> lines =
          byColor.computeIfAbsent(styles.eventColor(mark.type()), _ -> new ArrayList<>());
      int x = x(mark);
      int[] sign = sign(mark);
      for (int i = 0; i < sign.length; i++) {
        double y = top(mark) + i + 0.5;
        rims.add(new Line2D.Double(x - sign[i] - 1, y, x + sign[i] + 2, y));
        lines.add(new Line2D.Double(x - sign[i], y, x + sign[i] + 1, y));
      }
      if (mark.kind() == Mark.Kind.COLLECTIVE) {
        double y = top(mark) + 3.5;
        lines.add(new Line2D.Double(x, y, plot.axis().column(mark.endNanos()), y));
      } else if (mark.peer().isPresent() && plot.rows().height(mark.peer().getAsInt()) > 0) {
        copies.add(
            new Line2D.Double(
                x + 0.5, top(mark) + 3, x + 0.5, plot.rows().middle(mark.peer().getAsInt())));
      }
    }
    surface.lines(copies, plot.look().ink(), 0.3);
    surface.lines(rims, plot.look().paper(), 0.8);
    byColor.forEach((color, lines) -> surface.lines(lines, color, 1));
  }

  private static int[] sign(Mark mark) {
    return Objects.requireNonNull(SIGNS.get(mark.kind()));
  }

  private int x(Mark mark) {
    return plot.axis().column(mark.startNanos());
  }

  /**
   * Markers hang from the top of a row, and the others stand on its bottom, clear of its labels.
   */
  private int top(Mark mark) {
    int top = plot.rows().top(mark.location());
    return mark.kind() == Mark.Kind.MARKER
        ? top
        : top + plot.rows().height(mark.location()) - sign(mark).length;
  }
}
