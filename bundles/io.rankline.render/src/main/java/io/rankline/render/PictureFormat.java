package io.rankline.render;

import java.util.Locale;
import java.util.Optional;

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

  Canvas canvas(int width, int height) {
    return this == PNG ? new PngCanvas(width, height) : new SvgCanvas(width, height);
  }
}
