package io.rankline.tmf.ui.common;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a view exports as CSV.
 *
 * @param columns named as in the commands' output, with the unit, such as "exclusive_s"
 * @param rows of numbers and texts, with null for what is unknown
 */
public record Sheet(
    List<String> columns, Iterable<? extends List<? extends @Nullable Object>> rows) {
  /** A row of values, of which an empty {@code OptionalLong} is unknown. More can be added. */
  public static List<@Nullable Object> row(Object... values) {
    List<@Nullable Object> row = new ArrayList<>();
    for (Object value : values) {
      if (value instanceof OptionalLong recorded) {
        row.add(recorded.isPresent() ? recorded.getAsLong() : null);
      } else {
        row.add(value);
      }
    }
    return row;
  }
}
