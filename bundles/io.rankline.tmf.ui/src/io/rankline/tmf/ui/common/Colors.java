package io.rankline.tmf.ui.common;

import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.RGB;

/** Converts between SWT's colours and the palette's 0xRRGGBB. */
public final class Colors {
  private Colors() {}

  /** A colour that needs no disposing. */
  public static Color of(int rgb) {
    return new Color(rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff);
  }

  /** The colour as 0xRRGGBB. */
  public static int rgb(RGB color) {
    return color.red << 16 | color.green << 8 | color.blue;
  }
}
