package io.rankline.tmf.ui.timeline;

import io.rankline.render.Box;
import io.rankline.render.Look;
import io.rankline.render.Rows;
import io.rankline.render.Surface;
import io.rankline.tmf.ui.common.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rows that are in sight: some lines of the tree, or more locations than can be labelled. */
sealed interface RowLayout {
  /** The height that the rows take. */
  int height();

  /** Lines of the tree, where a row has the height of the pitch. */
  record Tree(List<Line> lines, int pitch) implements RowLayout {
    private static final int INDENT = 12;
    private static final int TWISTIE = 14;

    @Override
    public int height() {
      return lines.stream().mapToInt(line -> line.height(pitch)).sum();
    }

    /** The width that a line's label needs. */
    static double width(Line line) {
      return line.indent() * INDENT + TWISTIE + Screen.LETTERING.width(line.label(), Surface.TEXT);
    }

    Rows rows(Box plot, int locations) {
      List<Rows.Band> bands = new ArrayList<>();
      int top = plot.y();
      for (Line line : lines) {
        if (line.kind() != Line.Kind.OPEN_GROUP) {
          bands.add(new Rows.Band(line.locations(), top, line.height(pitch), 1, line.level()));
        }
        top += line.height(pitch);
      }
      return new Rows(bands, locations);
    }

    /** The line that lies so far below the first one's top. */
    Optional<Line> at(int y) {
      int bottom = 0;
      for (Line line : lines) {
        bottom += line.height(pitch);
        if (y >= 0 && y < bottom) {
          return Optional.of(line);
        }
      }
      return Optional.empty();
    }

    void drawLabels(Surface surface, Box column, Look look) {
      int top = column.y();
      for (Line line : lines) {
        int middle = top + line.height(pitch) / 2;
        int left = column.x() + line.indent() * INDENT;
        for (int step = 0; step < 4 && line.canFold(); step++) {
          int side = 7 - 2 * step;
          surface.fill(
              line.isOpen()
                  ? new Box(left + step, middle - 2 + step, side, 1)
                  : new Box(left + 2 + step, middle - 4 + step, 1, side),
              look.faintInk());
        }
        left += TWISTIE;
        boolean faint = line.kind() == Line.Kind.LEVEL || line.kind() == Line.Kind.OPEN_GROUP;
        int color = faint ? look.faintInk() : look.locationColor(line.locations().get(0));
        String label = surface.lettering().fit(line.label(), Surface.TEXT, column.right() - left);
        surface.text(label, left, middle, Surface.TEXT, color);
        top += line.height(pitch);
      }
    }
  }

  /** Locations that share out a height. */
  record Fitted(List<Integer> locations, int height) implements RowLayout {}
}
