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

  /** The same range on other locations. */
  public Selection on(List<Integer> others) {
    return new Selection(fromNanos, toNanos, others);
  }
}
