package io.rankline.tmf.ui.profile;

import io.rankline.render.Surface;
import io.rankline.tmf.ui.common.Screen;
import org.eclipse.jface.viewers.ColumnPixelData;

/** The widths of columns of figures, which leave all that they can to the names. */
final class Widths {
  private static final int CELL_PADDING = 10;
  private static final int HEADING_PADDING = 16;
  private static final int SORT_ARROW = 18;

  static final String TIME = "000.0 ms";
  static final String SHARE = "100.0%";

  private Widths() {}

  /** Room for the widest figure, and for the title. */
  static ColumnPixelData of(String title, String widest, boolean sorted) {
    double figures = Screen.LETTERING.width(widest, Surface.TEXT) + CELL_PADDING;
    double heading = Screen.LETTERING.width(title, Surface.TEXT) + HEADING_PADDING;
    return new ColumnPixelData((int) Math.max(figures, heading + (sorted ? SORT_ARROW : 0)));
  }
}
