package io.rankline.analysis;

import java.util.List;

/**
 * A range of time on some locations.
 *
 * @param toNanos the end, which the range leaves out
 * @param locations indices, in the order in which results are wanted
 */
public record Selection(long fromNanos, long toNanos, List<Integer> locations) {
  /** Refuses a range that ends before it begins. */
  public Selection {
    if (toNanos < fromNanos) {
      throw new IllegalArgumentException("the range ends before it begins");
    }
    locations = List.copyOf(locations);
  }

  /** The same locations in another range. */
  public Selection between(long from, long to) {
    return new Selection(from, to, locations);
  }

  /** Where one of so many equal parts of the range begins; for the one past the last, its end. */
  public long border(double part, int parts) {
    double length = (double) toNanos - (double) fromNanos;
    return part >= parts ? toNanos : Math.min(toNanos, fromNanos + (long) (length * part / parts));
  }

  /** The last of so many equal parts whose {@link #border} is not after an instant in the range. */
  int pixelOf(long nanos, int pixels) {
    double length = (double) toNanos - (double) fromNanos;
    int pixel = (int) Math.max(0, ((double) nanos - (double) fromNanos) / length * pixels - 1);
    while (pixel + 1 < pixels && border(pixel + 1, pixels) <= nanos) {
      pixel++;
    }
    return pixel;
  }

  /** The same range on other locations. */
  public Selection on(List<Integer> others) {
    return new Selection(fromNanos, toNanos, others);
  }
}
