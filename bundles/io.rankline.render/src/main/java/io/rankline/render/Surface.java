package io.rankline.render;

import java.awt.geom.Line2D;
import java.util.List;

/** All that a timeline draws with, so that it is laid out once for files and for the screen. */
public interface Surface {
  /** The size of labels, in pixels. */
  int TEXT = 12;

  /** Fills a rectangle. */
  void fill(Box box, int color);

  /** Copies pixels, by their upper left corner. */
  void bitmap(int x, int y, Bitmap bitmap);

  /** Lines that are one pixel wide. */
  void lines(List<Line2D> lines, int color, double opacity);

  /** A line of printable text, placed by its left edge and the middle of its capitals. */
  void text(String text, int x, int middle, int size, int color);

  /** The widths of {@link #text}. */
  Lettering lettering();
}
