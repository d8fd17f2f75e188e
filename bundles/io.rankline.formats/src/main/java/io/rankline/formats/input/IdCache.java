package io.rankline.formats.input;

import java.util.function.IntUnaryOperator;

/**
 * Turns a trace's 32-bit ids into indices at the cost of one array read, however sparse the ids
 * are. Each belongs to one thread.
 */
public final class IdCache {
  private final long[] entries;
  private final IntUnaryOperator lookUp;

  /** A cache for about {@code expected} ids, which asks {@code lookUp} for those it lacks. */
  public IdCache(int expected, IntUnaryOperator lookUp) {
    this.lookUp = lookUp;
    entries = new long[Integer.highestOneBit(Math.clamp(expected, 4, 1 << 14)) << 2];
    // An empty entry holds id 0, which only the first entry could be asked for.
    entries[0] = 1L << 32;
  }

  /** The index for an id. */
  public int get(int id) {
    long entry = entries[id & (entries.length - 1)];
    return (int) (entry >>> 32) == id ? (int) entry : load(id);
  }

  private int load(int id) {
    int index = lookUp.applyAsInt(id);
    entries[id & (entries.length - 1)] = (long) id << 32 | (index & 0xffffffffL);
    return index;
  }
}
