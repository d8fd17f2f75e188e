package io.rankline.tmf.ui.common;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a view exports as CSV.
 *
 * @param columns named as in the commands' output, with the unit, such as "exclusive_seconds"
 * @param rows of numbers and texts, with null for what is unknown
 */
public record Sheet(
    List<String> columns, Iterable<? extends List<? extends @Nullable Object>> rows) {}
