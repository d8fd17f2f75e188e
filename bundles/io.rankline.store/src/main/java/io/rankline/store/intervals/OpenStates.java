package io.rankline.store.intervals;

import io.rankline.model.EventSink;
import java.util.Arrays;

/** Turns intervals, which come by their start, into enters and leaves. They need not nest. */
final class OpenStates {
  private static final long NEVER = Long.MAX_VALUE;

  private final EventSink sink;

  /** By level, from 1. */
  private int[] regions = new int[64];

  private long[] ends = new long[regions.length];

  /** The earliest end at or below each level. */
  private long[] earliest = new long[regions.length];

  private int depth;

  OpenStates(EventSink sink) {
    this.sink = sink;
    earliest[0] = NEVER;
  }

  void begin(long ticks, long length, int region) {
    if (++depth == regions.length) {
      regions = Arrays.copyOf(regions, 2 * depth);
      ends = Arrays.copyOf(ends, 2 * depth);
      earliest = Arrays.copyOf(earliest, 2 * depth);
    }
    long end = length == EventSink.ENDLESS ? NEVER : ticks + length;
    regions[depth] = region;
    ends[depth] = end;
    earliest[depth] = Math.min(end, earliest[depth - 1]);
    sink.enter(ticks, region);
  }

  /** Ends the states that last up to a time at most. */
  void endUpTo(long ticks) {
    for (long end = earliest[depth]; end <= ticks; end = earliest[depth]) {
      if (ends[depth] == end) {
        sink.leave(end, regions[depth--]);
      } else {
        endBelowTop(end);
      }
    }
  }

  private void endBelowTop(long end) {
    int level = depth;
    while (ends[level] != end) {
      level--;
    }
    sink.leave(end, regions[level]);
    for (depth--; level <= depth; level++) {
      regions[level] = regions[level + 1];
      ends[level] = ends[level + 1];
      earliest[level] = Math.min(ends[level], earliest[level - 1]);
    }
  }

  /** Ends all states that have an end. */
  void finish() {
    endUpTo(NEVER - 1);
  }
}
