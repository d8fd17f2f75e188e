package io.rankline.analysis;

import java.util.List;

/**
 * One timed record.
 *
 * @param index its position among all events, in the order of time
 * @param type the index of its type in {@code Definitions.eventTypes}
 * @param region the region that it enters or leaves, or else the innermost open one, or {@link
 *     Trace#NO_REGION}
 * @param fields its recorded values and attributes, in words
 */
public record Event(
    long index, long nanos, int location, int type, int region, List<Field> fields) {
  /** One value of an event. */
  public record Field(String name, String value) {}
}
