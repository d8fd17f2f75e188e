package io.rankline.model;

import java.util.List;

/**
 * A type of record. A record may hold fewer values than its type has fields.
 *
 * @param color the trace's own colour as 0xRRGGBB, or {@link Definitions#NO_COLOR}
 */
public record EventType(String name, EventKind kind, List<Field> fields, int color) {
  /** One value of a record. */
  public record Field(String name, ValueType type) {}
}
