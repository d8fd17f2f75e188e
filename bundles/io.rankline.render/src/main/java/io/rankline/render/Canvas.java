package io.rankline.render;

import java.awt.geom.Line2D;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** All that a picture draws with, so that it is laid out once for every file format. */
interface Canvas {
  int PAPER = 0xffffff;
  int INK = 0x1f2328;
  int FAINT_INK = 0x59636e;
  int RULE = 0xb8bfc7;

  /** The size of labels, in pixels. */
  int TEXT = 12;

  void fill(Box box, int color);

  void bitmap(int x, int y, Bitmap bitmap);

  /** Lines that are one pixel wide. */
  void lines(List<Line2D> lines, int color, double opacity);

  /** A line of printable text, placed by its left edge and the middle of its capitals. */
  void text(String text, int x, int middle, int size, int color);

  void write(OutputStream out) throws IOException;

  static int baseline(int middle, int size) {
    return middle + Math.round(size * 0.35f);
  }
}
