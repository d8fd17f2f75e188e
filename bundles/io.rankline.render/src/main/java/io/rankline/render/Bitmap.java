package io.rankline.render;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.IntBuffer;
import java.util.Arrays;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Pixels as 0xRRGGBB, line by line. */
public final class Bitmap {
  final int width;
  final int height;
  final int[] pixels;

  Bitmap(int width, int height, int color) {
    this.width = width;
    this.height = height;
    pixels = new int[width * height];
    Arrays.fill(pixels, color);
  }

  /** Takes over pixels that lie line by line. */
  public Bitmap(int width, int[] pixels) {
    this.width = width;
    this.pixels = pixels;
    height = pixels.length / width;
  }

  /** The pixels in a line. */
  public int width() {
    return width;
  }

  /** The number of lines. */
  public int height() {
    return height;
  }

  /** All pixels, line by line. */
  public IntBuffer pixels() {
    return IntBuffer.wrap(pixels).asReadOnlyBuffer();
  }

  /** Lays a colour over one pixel, with an opacity from 0 to 1. Outside the bitmap, nothing. */
  void blend(int x, int y, int color, double opacity) {
    if (x >= 0 && x < width && y >= 0 && y < height) {
      pixels[y * width + x] = Palette.mix(pixels[y * width + x], color, opacity);
    }
  }

  /** The mirror image across the diagonal. */
  Bitmap transposed() {
    Bitmap result = new Bitmap(height, width, 0);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        result.pixels[x * height + y] = pixels[y * width + x];
      }
    }
    return result;
  }

  /** How many pixels differ from the one that lies some places earlier. */
  int changes(int distance) {
    int changes = 0;
    for (int i = distance; i < pixels.length; i++) {
      changes += pixels[i] == pixels[i - distance] ? 0 : 1;
    }
    return changes;
  }

  /** Draws smooth shapes on these pixels. */
  Graphics2D graphics() {
    Graphics2D graphics = image().createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    return graphics;
  }

  void writePng(OutputStream out) throws IOException {
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image(), "png", stream);
    }
  }

  /** Made only for files: the workbench must not start AWT beside its own toolkit. */
  private BufferedImage image() {
    DirectColorModel rgb = new DirectColorModel(24, 0xff0000, 0xff00, 0xff);
    DataBufferInt data = new DataBufferInt(pixels, pixels.length);
    return new BufferedImage(
        rgb,
        Raster.createPackedRaster(data, width, height, width, rgb.getMasks(), null),
        false,
        null);
  }
}
