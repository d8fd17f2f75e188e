package io.rankline.tmf.ui.timeline;

import io.rankline.render.Palette;
import io.rankline.render.Printable;
import io.rankline.tmf.ui.Colors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeEvent;

/**
 * Paints each row as one image with labels on top. A rectangle for each span would take a second on
 * a full screen.
 */
final class RowPainter {
  private static final int LABEL_MARGIN = 3;
  private static final int LOWEST_LABELLED_ROW = 10;
  private static final int FEWEST_LETTERS = 3;

  private record Look(Axis axis, int height, int background) {}

  private record Picture(List<ITimeEvent> spans, Look look, Image image) {}

  private Map<LocationEntry, Picture> earlier = new HashMap<>();
  private Map<LocationEntry, Picture> painted = new HashMap<>();

  void paint(GC gc, LocationEntry row, Rectangle bounds, Axis axis, int background) {
    if (row.spans().isEmpty()) {
      return;
    }
    int gap = bounds.height < 6 ? 0 : 1 + bounds.height / 16;
    Rectangle band =
        new Rectangle(bounds.x, bounds.y + gap / 2, axis.pixels(), bounds.height - gap);
    Look look = new Look(axis, band.height, background);
    Picture picture = earlier.get(row);
    if (picture != null && picture.spans() == row.spans() && picture.look().equals(look)) {
      earlier.remove(row);
    } else {
      Image image =
          new Image(gc.getDevice(), RowRaster.of(row.spans(), axis, band.height, background));
      picture = new Picture(row.spans(), look, image);
    }
    painted.put(row, picture);
    gc.drawImage(picture.image(), band.x, band.y);
    if (band.height >= LOWEST_LABELLED_ROW) {
      paintLabels(gc, row, band, axis);
    }
  }

  private static void paintLabels(GC gc, LocationEntry row, Rectangle band, Axis axis) {
    double letterWidth = gc.getFontMetrics().getAverageCharacterWidth();
    int y = band.y + (band.height - gc.getFontMetrics().getHeight()) / 2;
    for (ITimeEvent event : row.spans()) {
      if (event instanceof Span span && span.isExact() && !span.isDimmed()) {
        double left = Math.max(0, axis.x(span.getTime())) + LABEL_MARGIN;
        double room = Math.min(band.width, axis.x(span.end())) - LABEL_MARGIN - left;
        if (room >= (FEWEST_LETTERS + 1) * letterWidth) {
          gc.setForeground(Colors.of(Palette.labelOn(Palette.of(span.region()))));
          String label = shortened(gc, Printable.of(span.region().name()), room, letterWidth);
          gc.drawString(label, band.x + (int) left, y, true);
        }
      }
    }
  }

  private static String shortened(GC gc, String name, double room, double letterWidth) {
    int letters = Math.min(name.length(), (int) (1.25 * room / letterWidth));
    while (letters >= Math.min(FEWEST_LETTERS, name.length())) {
      String label = letters == name.length() ? name : name.substring(0, letters) + "…";
      int width = gc.stringExtent(label).x;
      if (width <= room) {
        return label;
      }
      letters = Math.min(letters - 1, (int) (letters * room / width));
    }
    return "";
  }

  /** Frees the images of the rows that were not painted since the last call. */
  void endFrame() {
    earlier.values().forEach(picture -> picture.image().dispose());
    earlier = painted;
    painted = new HashMap<>();
  }

  void dispose() {
    endFrame();
    endFrame();
  }
}
