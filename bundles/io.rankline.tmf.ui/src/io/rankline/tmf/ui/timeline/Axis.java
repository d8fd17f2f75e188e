package io.rankline.tmf.ui.timeline;

import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.TimeGraphViewer;

/** The visible range, and the number of pixels that it takes. */
record Axis(long start, long end, int pixels) {
  /** The time graph keeps its last column free. */
  static Axis of(TimeGraphViewer viewer) {
    return new Axis(viewer.getTime0(), viewer.getTime1(), viewer.getTimeSpace() - 1);
  }

  boolean isEmpty() {
    return end <= start || pixels <= 0;
  }

  long nanosPerPixel() {
    return Math.max(1, (end - start) / pixels);
  }

  /** How many pixels a time lies to the right of the start. */
  double x(long time) {
    return (double) (time - start) * pixels / (double) (end - start);
  }
}
