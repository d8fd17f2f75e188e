package io.rankline.store;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Steps through a location's enters and leaves, as if hidden regions, and calls below some level,
 * had not been recorded. It decodes ahead, in a loop that passes over those quickly.
 */
public final class CallCursor {
  private static final int RECORDS_BETWEEN_CHECKS = 1 << 9;

  private final RecordCursor records;
  private final CallBatch batch;
  private final Runnable check;
  private int[] regions = new int[16];
  private long[] starts = new long[regions.length];
  private int depth;
  private int taken;
  private long ticks;
  private boolean enters;
  private int region;
  private int level;
  private long start;
  private boolean waiting;
  private int steps;

  /**
   * A cursor before the first record at or after a time. The location must have records.
   *
   * @param deepest the last level that is seen, among the frames that are not hidden
   * @param check is run now and then, and may end the walk with an exception
   */
  public CallCursor(Track track, BitSet hidden, int deepest, long fromTicks, Runnable check) {
    this.check = check;
    records = track.recordsFrom(fromTicks);
    batch = new CallBatch(hidden, deepest);
    regions[0] = -1;
    batch.depth = shownFrom(1);
    pushFrom(1);
  }

  /** Moves to the next enter or leave; false, without moving, if there is none before a time. */
  public boolean nextBefore(long toTicks) {
    if (taken == batch.size) {
      return decodeBefore(toTicks);
    }
    if (batch.ticks[taken] >= toTicks) {
      return false;
    }
    ticks = batch.ticks[taken];
    int code = batch.codes[taken++];
    followTop((code >> 1) - 1, (code & 1) == 0);
    return true;
  }

  private boolean decodeBefore(long toTicks) {
    while (true) {
      if (!waiting) {
        if (++steps % RECORDS_BETWEEN_CHECKS == 0) {
          check.run();
        }
        taken = 0;
        records.decodeCalls(batch, toTicks);
        if (batch.size > 0) {
          return nextBefore(toTicks);
        }
        if (!records.next()) {
          return false;
        }
      }
      waiting = records.ticks() >= toTicks;
      if (waiting) {
        return false;
      }
      if (records.level() != 0 && !batch.hides(records.region()) && followRecord()) {
        return true;
      }
    }
  }

  /** Takes an enter or a leave that no batch could; false if it lies too deep. */
  private boolean followRecord() {
    int at = records.enters() ? ++batch.depth : batch.depth-- - shownFrom(records.level());
    if (at > batch.deepest) {
      return false;
    }
    ticks = records.ticks();
    if (records.enters()) {
      followTop(records.region(), true);
    } else {
      depth = at;
      followTop(records.region(), false);
      pushFrom(records.level());
    }
    return true;
  }

  private void followTop(int changed, boolean isEnter) {
    region = changed;
    enters = isEnter;
    if (isEnter) {
      push(changed, ticks);
      level = depth;
    } else {
      level = depth--;
      start = starts[level];
    }
  }

  private void push(int entered, long since) {
    if (++depth == regions.length) {
      regions = Arrays.copyOf(regions, 2 * depth);
      starts = Arrays.copyOf(starts, 2 * depth);
    }
    regions[depth] = entered;
    starts[depth] = since;
  }

  /** The number of recorded frames from a level up that are not hidden. */
  private int shownFrom(int recordedLevel) {
    int shown = 0;
    for (int at = recordedLevel; at <= records.depth(); at++) {
      shown += batch.hides(records.regionAt(at)) ? 0 : 1;
    }
    return shown;
  }

  private void pushFrom(int recordedLevel) {
    for (int at = recordedLevel; at <= records.depth() && depth < batch.deepest; at++) {
      if (!batch.hides(records.regionAt(at))) {
        push(records.regionAt(at), records.startAt(at));
      }
    }
  }

  /** The time of the enter or leave. */
  public long ticks() {
    return ticks;
  }

  /** Whether it is an enter. */
  public boolean enters() {
    return enters;
  }

  /** The region that is entered or left. */
  public int region() {
    return region;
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
}
