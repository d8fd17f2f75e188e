package io.rankline.render.charts;

import io.rankline.render.Bitmap;
import io.rankline.render.Box;
import io.rankline.render.Look;
import io.rankline.render.Palette;
import io.rankline.render.Surface;
import java.util.Arrays;
import java.util.stream.Stream;

/** Labels and frames in the colours of a look. A label is placed by the middle of its capitals. */
record Pen(Surface surface, Look look) {
  /** The height of a line of text. */
  static final int LINE = 16;

  /** Between a label and what it names, and around a chart. */
  static final int GAP = 6;

  boolean isOnDark() {
    return Palette.labelOn(look.paper()) != 0;
  }

  /** The colour of axes. */
  int rule() {
    return Palette.mix(look.paper(), look.faintInk(), 0.45);
  }

  /** The colour of lines behind the data. */
  int grid() {
    return Palette.mix(look.paper(), look.faintInk(), 0.18);
  }

  /** The colour of data that has none of its own. */
  int accent() {
    return isOnDark() ? 0x6ab0f0 : 0x2a6fb8;
  }

  int width(String text) {
    return (int) Math.ceil(surface.lettering().width(text, Surface.TEXT));
  }

  int widest(Stream<String> texts) {
    return texts.mapToInt(this::width).max().orElse(0);
  }

  String fit(String text, int width) {
    return surface.lettering().fit(text, Surface.TEXT, width);
  }

  void text(String text, int x, int middle, int color) {
    if (!text.isEmpty()) {
      surface.text(text, x, middle, Surface.TEXT, color);
    }
  }

  void label(String text, int x, int middle) {
    text(text, x, middle, look.faintInk());
  }

  void labelBefore(String text, int right, int middle) {
    label(text, right - width(text), middle);
  }

  void labelAround(String text, int center, int middle) {
    label(text, center - width(text) / 2, middle);
  }

  /** The first line of an area. */
  void title(String text, Box area) {
    text(fit(text, area.width() - 2 * GAP), area.x() + GAP, area.y() + 2 + LINE / 2, look.ink());
  }

  /** Pixels of paper that fill a box, line by line. */
  int[] blank(Box box) {
    int[] pixels = new int[box.width() * box.height()];
    Arrays.fill(pixels, look.paper());
    return pixels;
  }

  void pixels(Box box, int[] pixels) {
    surface.bitmap(box.x(), box.y(), new Bitmap(box.width(), pixels));
  }

  /** A line just inside a box. */
  void frame(Box box, int color) {
    surface.fill(new Box(box.x(), box.y(), box.width(), 1), color);
    surface.fill(new Box(box.x(), box.bottom() - 1, box.width(), 1), color);
    surface.fill(new Box(box.x(), box.y(), 1, box.height()), color);
    surface.fill(new Box(box.right() - 1, box.y(), 1, box.height()), color);
  }
}
