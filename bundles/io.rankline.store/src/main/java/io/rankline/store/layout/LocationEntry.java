package io.rankline.store.layout;

import java.util.Map;

/**
 * Where a location's index lies, and its totals. The index counts a location's times from its first
 * record.
 *
 * @param origin the trace's ticks at that record
 * @param length the ticks from there to the last
 * @param pyramid the top of its {@link Pyramid}; 0 if it has no records
 * @param sums the checkpoint of its sums at the end
 * @param counters the top of the {@link CounterTree} of each counter that it records
 */
public record LocationEntry(
    int shard,
    long origin,
    long length,
    long events,
    int maxDepth,
    long pyramid,
    long sums,
    Map<Integer, Long> counters) {

  /** A location without records. */
  public static final LocationEntry EMPTY = new LocationEntry(0, 0, 0, 0, 0, 0, 0, Map.of());
}
