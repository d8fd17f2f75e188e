package io.rankline.store;

import java.util.Arrays;
import java.util.BitSet;

/** Steps through a location's enters and leaves, as if hidden regions had not been recorded. */
public final class CallCursor {
  private static final int CALLS_BETWEEN_CHECKS = 1 << 16;

  private final RecordCursor records;
  private final BitSet hidden;
  private final boolean hides;
  private final Runnable check;
  private int[] regions;
  private long[] starts;
  private int depth;
  private int level;
  private long start;
  private boolean waiting;
  private int steps;

  /**
   * A cursor before the first record at or after a time. The location must have records.
   *
   * @param check is run now and then, and may end the walk with an exception
   */
  public CallCursor(Track track, BitSet hidden, long fromTicks, Runnable check) {
    this.hidden = hidden;
    this.check = check;
    hides = !hidden.isEmpty();
    records = track.recordsFrom(fromTicks);
    regions = new int[records.depth() + 16];
    starts = new long[regions.length];
    regions[0] = -1;
    for (int at = 1; at <= records.depth(); at++) {
      if (!hidden.get(records.regionAt(at))) {
        push(records.regionAt(at), records.startAt(at));
      }
    }
  }

  /** Moves to the next enter or leave; false, without moving, if there is none before a time. */
  public boolean nextBefore(long toTicks) {
    while (waiting || records.next()) {
      waiting = records.ticks() >= toTicks;
      if (waiting) {
        return false;
      }
      if (records.level() != 0 && !(hides && hidden.get(records.region()))) {
        follow();
        return true;
      }
    }
    return false;
  }

  private void follow() {
    if (records.enters()) {
      push(records.region(), records.ticks());
      if (++steps % CALLS_BETWEEN_CHECKS == 0) {
        check.run();
      }
    } else if (records.level() > records.depth()) {
      level = depth--;
      start = starts[level];
    } else {
      removeBelowTop();
    }
  }

  private void push(int region, long ticks) {
    level = ++depth;
    if (depth == regions.length) {
      regions = Arrays.copyOf(regions, 2 * depth);
      starts = Arrays.copyOf(starts, 2 * depth);
    }
    regions[depth] = region;
    starts[depth] = ticks;
  }

  private void removeBelowTop() {
    level = depth--;
    for (int above = records.level(); above <= records.depth(); above++) {
      level -= hidden.get(records.regionAt(above)) ? 0 : 1;
    }
    start = starts[level];
    System.arraycopy(regions, level + 1, regions, level, depth + 1 - level);
    System.arraycopy(starts, level + 1, starts, level, depth + 1 - level);
  }

  /** The time of the enter or leave. */
  public long ticks() {
    return records.ticks();
  }

  /** Whether it is an enter. */
  public boolean enters() {
    return records.enters();
  }

  /** The region that is entered or left. */
  public int region() {
    return records.region();
  }

  /** The level of the frame that begins or ends. The frames above one that ends move down. */
  public int level() {
    return level;
  }

  /** When the frame that is left began. */
  public long start() {
    return start;
  }

  /** The depth of the stack after the enter or leave. */
  public int depth() {
    return depth;
  }

  /** The region at a level, from 1 to {@link #depth}; -1 at level 0. */
  public int regionAt(int stackLevel) {
    return regions[stackLevel];
  }

  /** When the frame at a level began. */
  public long startAt(int stackLevel) {
    return starts[stackLevel];
  }
}
