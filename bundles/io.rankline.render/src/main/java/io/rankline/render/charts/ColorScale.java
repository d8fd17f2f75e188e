package io.rankline.render.charts;

import io.rankline.render.Bitmap;
import io.rankline.render.Box;
import io.rankline.render.Palette;
import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/**
 * Colours for the values of a matrix or heat map. Lightness changes one way only, so the order
 * holds with any colour blindness, and the highest values stand out most from the paper.
 */
final class ColorScale {
  private static final int[] ON_LIGHT = {0xf3dc7a, 0x86cc7c, 0x2fa39c, 0x2865a8, 0x2b1d6b};
  private static final int[] ON_DARK = {0x4a4399, 0x2d74b5, 0x27a69c, 0x86cf6e, 0xfbe866};
  private static final int BAR = 12;

  private final double least;
  private final double most;
  private final boolean logarithmic;
  private final DoubleFunction<String> words;
  private final int[] colors = new int[256];

  ColorScale(
      double least, double most, boolean logarithmic, DoubleFunction<String> words, Pen pen) {
    this.least = least;
    this.most = most;
    this.logarithmic = logarithmic;
    this.words = words;
    int[] stops = pen.isOnDark() ? ON_DARK : ON_LIGHT;
    for (int i = 0; i < colors.length; i++) {
      double at = (double) i / colors.length * (stops.length - 1);
      colors[i] = Palette.mix(stops[(int) at], stops[(int) at + 1], at % 1);
    }
  }

  int color(double value) {
    if (isFlat()) {
      return colors[colors.length * 5 / 8];
    }
    double part =
        logarithmic
            ? Math.log(value / least) / Math.log(most / least)
            : (value - least) / (most - least);
    return colors[Math.clamp((int) (part * colors.length), 0, colors.length - 1)];
  }

  /** Values that differ by rounding alone must not span the whole scale. */
  private boolean isFlat() {
    return most - least <= 1e-9 * Math.abs(most);
  }

  private double value(double part) {
    return logarithmic ? least * Math.pow(most / least, part) : least + (most - least) * part;
  }

  /** The room that {@link #draw} takes. */
  int width(Pen pen) {
    return BAR
        + Pen.GAP
        + pen.widest(IntStream.rangeClosed(0, 4).mapToObj(i -> words.apply(value(i / 4.0))));
  }

  /** Draws the key, with the highest value on top. */
  void draw(Pen pen, int x, int y, int mostHeight) {
    int height = isFlat() ? BAR : Math.min(mostHeight, 240);
    int[] pixels = new int[BAR * height];
    for (int line = 0; line < height; line++) {
      int color = color(value(1 - (line + 0.5) / height));
      Arrays.fill(pixels, line * BAR, (line + 1) * BAR, color);
    }
    pen.surface().bitmap(x, y, new Bitmap(BAR, pixels));
    pen.frame(new Box(x, y, BAR, height), pen.rule());
    int steps = isFlat() ? 0 : height >= 8 * Pen.LINE ? 4 : height >= 4 * Pen.LINE ? 2 : 1;
    String above = "";
    for (int step = 0; step <= steps; step++) {
      double down = (double) step / Math.max(1, steps);
      String label = words.apply(value(1 - down));
      if (!label.equals(above)) {
        pen.label(label, x + BAR + Pen.GAP, y + BAR / 2 + (int) (down * (height - BAR)));
      }
      above = label;
    }
  }
}
