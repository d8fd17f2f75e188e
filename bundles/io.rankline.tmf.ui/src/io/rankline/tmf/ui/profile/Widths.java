package io.rankline.tmf.ui.profile;

import org.eclipse.jface.viewers.ColumnLayoutData;
import org.eclipse.jface.viewers.ColumnPixelData;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Control;

/**
 * The widths of the columns of a table whose first two hold names and bars, and the rest figures.
 */
final class Widths {
  static final int NAME = 0;
  static final int BAR = 1;

  private static final int PADDING = 10;
  private static final int LEAST_NAME = 150;
  private static final int LEAST_BAR = 44;

  private Widths() {}

  /** Figures get what they need, and names and bars share the rest. */
  static ColumnLayoutData of(Control table, int column, String title, int digits) {
    if (column <= BAR) {
      return column == NAME
          ? new ColumnWeightData(2, LEAST_NAME)
          : new ColumnWeightData(1, LEAST_BAR);
    }
    GC gc = new GC(table);
    // A heading needs room for the arrow that shows the order.
    int width = Math.max(gc.stringExtent("0".repeat(digits)).x, gc.stringExtent(title + "00").x);
    gc.dispose();
    return new ColumnPixelData(width + PADDING);
  }
}
