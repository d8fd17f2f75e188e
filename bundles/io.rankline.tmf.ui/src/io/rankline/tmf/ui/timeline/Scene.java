package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.render.Box;
import io.rankline.render.FittedRows;
import io.rankline.render.TimeAxis;
import java.util.List;
import org.eclipse.swt.graphics.Point;

/**
 * All that one picture of the timeline depends on.
 *
 * @param trace by the edited clocks, and without what is hidden
 * @param axis the range, and where the rows go in a view of the given size
 * @param allRows the number of locations with a row, in sight or not
 */
record Scene(
    Trace trace,
    TimeAxis axis,
    Point size,
    RowLayout layout,
    int allRows,
    SearchLook look,
    int depth,
    boolean showsMessages,
    List<Overlay> overlays) {

  /** The space around the rows and their labels. */
  static final int MARGIN = 8;

  /** Where the labels of the rows go. */
  Box labelColumn() {
    Box plot = axis.plot();
    return new Box(MARGIN, plot.y(), plot.x() - 2 * MARGIN, plot.height());
  }

  /** The locations that thin rows would hide in this range. */
  List<Integer> findOutliers(Trace queries) {
    return layout instanceof RowLayout.Fitted fitted
        ? FittedRows.outliers(
            queries.cutAtDepth(depth),
            new Selection(axis.fromNanos(), axis.toNanos(), fitted.locations()),
            axis.plot())
        : List.of();
  }
}
