package io.rankline.render;

import io.rankline.analysis.Selection;

/** Maps time to the columns of the plot, and draws the scale beneath it. */
public record TimeAxis(long fromNanos, long toNanos, Box plot) {
  /** The height of the scale. */
  public static final int HEIGHT = 26;

  private static final int LEAST_TICK_DISTANCE = 80;

  /** The axis of a selection's range. */
  public TimeAxis(Selection selection, Box plot) {
    this(selection.fromNanos(), selection.toNanos(), plot);
  }

  /** The same places with times that are so much later. */
  public TimeAxis shifted(long nanos) {
    return new TimeAxis(fromNanos + nanos, toNanos + nanos, plot);
  }

  /** Where an instant lies on the page, which may be far outside the plot. */
  public double x(long nanos) {
    return plot.x() + (double) (nanos - fromNanos) / (toNanos - fromNanos) * plot.width();
  }

  /** The instant at a place on the page. */
  public long nanos(double x) {
    return fromNanos + Math.round((x - plot.x()) / plot.width() * (toNanos - fromNanos));
  }

  /** The nearest border between columns of the plot. */
  public int column(long nanos) {
    return (int) Math.round(Math.max(plot.x(), Math.min(plot.right(), x(nanos))));
  }

  /** The range in words, with the digits that tell its ends apart. */
  public String range() {
    long step = Math.max(1, (toNanos - fromNanos) / 1000);
    return label(fromNanos, step) + " to " + label(toNanos, step);
  }

  /** Draws the scale, with its labels kept on the page. */
  public void draw(Surface surface, int pageWidth, Look look) {
    Lettering font = surface.lettering();
    surface.fill(
        new Box(plot.x(), plot.bottom(), plot.width(), 1),
        Palette.mix(look.paper(), look.faintInk(), 0.45));
    long step = step(font);
    for (long tick = -Math.floorDiv(-fromNanos, step) * step; tick <= toNanos; tick += step) {
      int x = Math.min(column(tick), plot.right() - 1);
      surface.fill(new Box(x, plot.bottom(), 1, 5), look.faintInk());
      String label = label(tick, step);
      int width = (int) font.width(label, Surface.TEXT);
      int left = Math.max(2, Math.min(x - width / 2, pageWidth - width - 2));
      surface.text(label, left, plot.bottom() + 14, Surface.TEXT, look.faintInk());
    }
  }

  /** The least of 1, 2, 5, 10, 20 ... nanoseconds that leaves room for the labels. */
  private long step(Lettering font) {
    double pixelsPerNano = (double) plot.width() / (toNanos - fromNanos);
    for (long power = 1; ; power *= 10) {
      for (long step : new long[] {power, 2 * power, 5 * power}) {
        double needed = 1.5 * font.width(label(toNanos, step), Surface.TEXT);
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
