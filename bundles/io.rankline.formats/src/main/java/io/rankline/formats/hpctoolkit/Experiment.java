package io.rankline.formats.hpctoolkit;

import java.util.Map;

/**
 * What {@code meta.db} or {@code experiment.xml} says.
 *
 * @param kindNames the names of the levels of a timeline's tuple, such as "RANK", by their number
 */
record Experiment(
    String title, long ticksPerSecond, ContextTree contexts, Map<Integer, String> kindNames) {
  static final long NANOSECONDS = 1_000_000_000;
}
