package io.rankline.render;

import io.rankline.analysis.Selection;
import java.util.List;

/** Where times and locations lie on the page, and how they look: what all layers agree on. */
public record Plot(TimeAxis axis, Rows rows, Look look) {
  /** The area of the rows. */
  public Box box() {
    return axis.plot();
  }

  /** The plot's range on some locations. */
  public Selection on(List<Integer> locations) {
    return new Selection(axis.fromNanos(), axis.toNanos(), locations);
  }
}
