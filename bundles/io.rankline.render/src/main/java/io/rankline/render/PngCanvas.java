package io.rankline.render;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Draws into pixels. */
final class PngCanvas implements Canvas {
  private final Bitmap page;

  /** Texts as white on black. The same few names label most spans. */
  private final Map<String, Bitmap> stencils = new HashMap<>();

  PngCanvas(int width, int height) {
    page = new Bitmap(width, height, PAPER);
  }

  @Override
  public void fill(Box box, int color) {
    for (int y = box.y(); y < box.bottom(); y++) {
      Arrays.fill(page.pixels, y * page.width + box.x(), y * page.width + box.right(), color);
    }
  }

  @Override
  public void bitmap(int x, int y, Bitmap bitmap) {
    for (int line = 0; line < bitmap.height; line++) {
      int to = (y + line) * page.width + x;
      System.arraycopy(bitmap.pixels, line * bitmap.width, page.pixels, to, bitmap.width);
    }
  }

  @Override
  public void lines(List<Line2D> lines, int color, double opacity) {
    Graphics2D graphics = page.graphics();
    graphics.setColor(new Color((int) Math.round(opacity * 255) << 24 | color, true));
    lines.forEach(graphics::draw);
    graphics.dispose();
  }

  @Override
  public void text(String text, int x, int middle, int size, int color) {
    Bitmap stencil = stencils.computeIfAbsent(size + " " + text, _ -> stencil(text, size));
    int top = Canvas.baseline(middle, size) - size;
    for (int i = 0; i < stencil.pixels.length; i++) {
      int cover = stencil.pixels[i] & 0xff;
      if (cover > 0) {
        page.blend(x - 1 + i % stencil.width, top + i / stencil.width, color, cover / 255.0);
      }
    }
  }

  @Override
  public void write(OutputStream out) throws IOException {
    page.writePng(out);
  }

  private static Bitmap stencil(String text, int size) {
    Bitmap stencil = new Bitmap((int) Typeface.width(text, size) + 3, size * 4 / 3, 0);
    Graphics2D graphics = stencil.graphics();
    graphics.setColor(Color.WHITE);
    graphics.translate(1, size);
    graphics.fill(Typeface.outline(text, size));
    graphics.dispose();
    return stencil;
  }
}
