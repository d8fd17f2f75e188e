package io.rankline.cli;

import io.rankline.render.Printable;
import io.rankline.render.Units;
import org.jspecify.annotations.Nullable;

/**
 * One kind of value in a result. Each may be null, for what is unknown.
 *
 * @param key the stable name in JSON and CSV
 * @param heading the name for people; empty to show the value to programs only
 */
record Column(String key, String heading, Type type) {
  enum Type {
    TEXT,
    COUNT,
    BYTES,
    SECONDS,
    SHARE
  }

  String forPeople(@Nullable Object value) {
    if (value == null) {
      return "unknown";
    }
    return switch (type) {
      case TEXT -> Printable.of(value.toString());
      case COUNT -> Units.count(((Number) value).longValue());
      case BYTES -> Units.bytes(((Number) value).longValue());
      case SECONDS -> Units.seconds(((Number) value).doubleValue());
      case SHARE -> Units.percent(((Number) value).doubleValue());
    };
  }
}
