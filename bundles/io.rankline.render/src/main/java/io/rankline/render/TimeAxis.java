package io.rankline.render;

import io.rankline.analysis.Selection;

/** Maps time to the columns of the plot, and draws the scale beneath it. */
record TimeAxis(long fromNanos, long toNanos, Box plot) {
  static final int HEIGHT = 26;
  private static final int LEAST_TICK_DISTANCE = 80;

  TimeAxis(Selection selection, Box plot) {
    this(selection.fromNanos(), selection.toNanos(), plot);
  }

  /** Where an instant lies on the page, which may be far outside the plot. */
  double x(long nanos) {
    return plot.x() + (double) (nanos - fromNanos) / (toNanos - fromNanos) * plot.width();
  }

  /** The nearest border between columns of the plot. */
  int column(long nanos) {
    return (int) Math.round(Math.max(plot.x(), Math.min(plot.right(), x(nanos))));
  }

  /** The range in words, with the digits that tell its ends apart. */
  String range() {
    long step = Math.max(1, (toNanos - fromNanos) / 1000);
    return label(fromNanos, step) + " to " + label(toNanos, step);
  }

  void draw(Canvas canvas, int pageWidth) {
    canvas.fill(new Box(plot.x(), plot.bottom(), plot.width(), 1), Canvas.RULE);
    long step = step();
    for (long tick = -Math.floorDiv(-fromNanos, step) * step; tick <= toNanos; tick += step) {
      int x = Math.min(column(tick), plot.right() - 1);
      canvas.fill(new Box(x, plot.bottom(), 1, 5), Canvas.FAINT_INK);
      String label = label(tick, step);
      int width = (int) Typeface.width(label, Canvas.TEXT);
      int left = Math.max(2, Math.min(x - width / 2, pageWidth - width - 2));
      canvas.text(label, left, plot.bottom() + 14, Canvas.TEXT, Canvas.FAINT_INK);
    }
  }

  /** The least of 1, 2, 5, 10, 20 ... nanoseconds that leaves room for the labels. */
  private long step() {
    double pixelsPerNano = (double) plot.width() / (toNanos - fromNanos);
    for (long power = 1; ; power *= 10) {
      for (long step : new long[] {power, 2 * power, 5 * power}) {
        double needed = 1.5 * Typeface.width(label(toNanos, step), Canvas.TEXT);
        if (step * pixelsPerNano >= Math.max(LEAST_TICK_DISTANCE, needed)
            || step > toNanos - fromNanos) {
          return step;
        }
      }
    }
  }

  private String label(long nanos, long step) {
    return Units.instant(nanos, Math.max(Math.abs(fromNanos), Math.abs(toNanos)), step);
  }
}
