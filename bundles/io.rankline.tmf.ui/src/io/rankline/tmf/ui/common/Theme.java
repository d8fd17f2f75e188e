package io.rankline.tmf.ui.common;

import io.rankline.render.Palette;
import org.eclipse.swt.widgets.Control;

/**
 * The colours, as 0xRRGGBB, of all that is not data.
 *
 * @param faintInk for axes and secondary text
 * @param grid for thin lines behind the data
 * @param accent for the selection and the visible range
 */
public record Theme(int background, int ink, int faintInk, int grid, int accent) {
  /** Dark on white. */
  public static final Theme LIGHT = new Theme(0xffffff, 0x1c1c1c, 0x666666, 0xe2e2e2, 0x1a56c4);

  /** Light on dark grey. */
  public static final Theme DARK = new Theme(0x2b2b2b, 0xececec, 0xa8a8a8, 0x454545, 0x8ab8ff);

  /** The theme that suits the window of a control. */
  public static Theme of(Control control) {
    int background = Colors.rgb(control.getShell().getBackground().getRGB());
    return Palette.labelOn(background) == 0 ? LIGHT : DARK;
  }
}
