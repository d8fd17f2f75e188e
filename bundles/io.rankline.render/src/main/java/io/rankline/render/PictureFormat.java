package io.rankline.render;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** A file format for pictures. */
public enum PictureFormat {
  PNG,
  SVG;

  /** The format that the ending of a file's name stands for, in any letter case. */
  public static Optional<PictureFormat> ofFile(String name) {
    for (PictureFormat format : values()) {
      if (name.toUpperCase(Locale.ROOT).endsWith("." + format.name())) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  /** Writes a drawing, such as a chart, on white paper. The stream stays open. */
  public void write(OutputStream out, int width, int height, Consumer<Surface> drawing)
      throws IOException {
    Canvas canvas = canvas(width, height);
    drawing.accept(canvas);
    canvas.write(out);
  }

  Canvas canvas(int width, int height) {
    return this == PNG ? new PngCanvas(width, height) : new SvgCanvas(width, height);
  }
}
