package io.rankline.cli;

import io.rankline.render.Printable;
import io.rankline.render.Units;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One kind of value in a result. Each may be null, for what is unknown.
 *
 * @param key the stable name in JSON and CSV; empty to show the value to people only
 * @param heading the name for people; empty to show the value to programs only
 */
record Column(String key, String heading, Type type) {
  enum Type {
    TEXT,
    /** A rank, a tag or the like, which is shown as it is. */
    NUMBER,
    REAL,
    /** Seconds from the first event, to the nanosecond. */
    INSTANT,
    COUNT,
    BYTES,
    SECONDS,
    SHARE
  }

  /** Whole from 1,000 up, and else with four digits. */
  static String real(double value) {
    double size = Math.abs(value);
    return (size >= 1000 && size < 1e15) || value == 0
        ? Units.count(Math.round(value))
        : String.format(Locale.ROOT, "%.4g", value);
  }

  boolean isForPrograms() {
    return !key.isEmpty();
  }

  String forPeople(@Nullable Object value) {
    if (value == null) {
      return "unknown";
    }
    return switch (type) {
      case TEXT, NUMBER -> Printable.of(value.toString());
      case REAL -> real(((Number) value).doubleValue());
      case INSTANT -> String.format(Locale.ROOT, "%.9f s", ((Number) value).doubleValue());
      case COUNT -> Units.count(((Number) value).longValue());
      case BYTES -> Units.bytes(((Number) value).longValue());
      case SECONDS -> Units.seconds(((Number) value).doubleValue());
      case SHARE -> Units.percent(((Number) value).doubleValue());
    };
  }
}
