package io.rankline.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Rows of values.
 *
 * @param key the name of the list in JSON
 */
record Table(String key, List<Column> columns, List<List<@Nullable Object>> rows) {
  Table(String key, Column... columns) {
    this(key, List.of(columns), new ArrayList<>());
  }

  static @Nullable Long orNull(OptionalLong value) {
    return value.isPresent() ? value.getAsLong() : null;
  }

  static @Nullable Double orNull(OptionalDouble value) {
    return value.isPresent() ? value.getAsDouble() : null;
  }

  void add(@Nullable Object... values) {
    rows.add(Arrays.asList(values));
  }
}
