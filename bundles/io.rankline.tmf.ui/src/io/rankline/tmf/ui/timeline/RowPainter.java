package io.rankline.tmf.ui.timeline;

import io.rankline.render.Palette;
import io.rankline.render.Printable;
import io.rankline.tmf.ui.common.Colors;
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
  private static final int NARROWEST_LABELLED = 32;
  private static final int FEWEST_LETTERS = 3;

  private record Look(Axis axis, int height, int background) {}

  private record Picture(List<ITimeEvent> spans, Look look, Image image) {}

  private Map<LocationEntry, Picture> earlier = new HashMap<>();
  private Map<LocationEntry, Picture> painted = new HashMap<>();

  void paint(GC gc, LocationEntry row, Rectangle bounds, Axis axis, int background) {
    if (row.spans().isEmpty()) {
      return;
    }
    int gap = bounds.height < 6 ? 0 : 1 + bounds.height / 14;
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

  /** Labels each run of spans that one region leads, though short calls may interrupt it. */
  private static void paintLabels(GC gc, LocationEntry row, Rectangle band, Axis axis) {
    List<ITimeEvent> spans = row.spans();
    for (int i = 0; i < spans.size(); i++) {
      if (spans.get(i) instanceof Span first && first.isLed() && !first.isDimmed()) {
        Span last = first;
        while (i + 1 < spans.size() && spans.get(i + 1) instanceof Span next) {
          boolean same = next.isLed() && next.region() == first.region();
          if (same
              ? hasOwnLabel(next, axis) && hasOwnLabel(last, axis)
              : axis.x(next.end()) - axis.x(last.end()) >= 1) {
            break;
          }
          last = same ? next : last;
          i++;
        }
        double left = Math.max(0, axis.x(first.getTime()));
        double width = Math.min(band.width, axis.x(last.end())) - left;
        if (width >= NARROWEST_LABELLED) {
          gc.setForeground(Colors.of(Palette.labelOn(Palette.of(first.region()))));
          Rectangle box = new Rectangle(band.x + (int) left, band.y, (int) width, band.height);
          paintText(gc, label(gc, Printable.of(first.region().name()), box), box);
        }
      }
    }
  }

  private static boolean hasOwnLabel(Span span, Axis axis) {
    return span.isExact() && axis.x(span.end()) - axis.x(span.getTime()) >= NARROWEST_LABELLED;
  }

  /** The region's name, without its module or class if the whole does not fit. */
  private static String label(GC gc, String name, Rectangle box) {
    int scope = name.split("[(<]", 2)[0].lastIndexOf("::");
    return scope < 0 || gc.stringExtent(name).x <= box.width - 2 * LABEL_MARGIN
        ? name
        : name.substring(scope + 2);
  }

  /** Writes as much of a text as fits into a box. */
  static void paintText(GC gc, String text, Rectangle box) {
    if (text.isEmpty()) {
      return;
    }
    int y = box.y + (box.height - gc.getFontMetrics().getHeight()) / 2;
    gc.drawString(shortened(gc, text, box.width - 2 * LABEL_MARGIN), box.x + LABEL_MARGIN, y, true);
  }

  private static String shortened(GC gc, String name, double room) {
    double letterWidth = gc.getFontMetrics().getAverageCharacterWidth();
    int letters = Math.min(name.length(), (int) (2 * room / letterWidth));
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
