package io.rankline.analysis.diagnosis;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;

/**
 * Walks the rows of all locations in an order in which each comes after those that it needs, and
 * hands times from these to it. It relies on no clock. Each location runs until it is blocked.
 */
abstract class Replay {
  /** In place of a time: the row has needed nothing. */
  static final long NOTHING = Long.MIN_VALUE >> 1;

  /** Damaged records can make calls wait for each other. So many steps go into choosing one. */
  private static final long PATIENCE = 20_000_000;

  private static final int NOT_ARRIVED = Integer.MIN_VALUE;

  final CallTable table;

  /** By row: its time, doubled plus one, once it has one; till then its first waiter, likewise. */
  private final Cells values;

  private final Runnable check;

  /** By location: the row at which it stands, and the one at which it stops. */
  private final int[] next;

  private final int[] stop;

  /** By location: the row that it is blocked on, the latest time so far, and who else waits. */
  private final int[] awaited;

  private final long[] latest;
  private final int[] nextWaiter;
  private final IntArrayFIFOQueue ready = new IntArrayFIFOQueue();
  private final long fromNanos;
  private final long toNanos;
  private long cycles;

  @SuppressWarnings("unused") // see Cells.fetch
  private int fetched;

  /** A replay of the calls that begin in a range. It overwrites the column. */
  Replay(CallTable table, Cells column, long fromNanos, long toNanos, Runnable check) {
    this.table = table;
    this.check = check;
    this.fromNanos = fromNanos;
    this.toNanos = toNanos;
    values = column;
    next = new int[table.locations()];
    stop = new int[next.length];
    awaited = new int[next.length];
    latest = new long[next.length];
    nextWaiter = new int[next.length];
    Arrays.setAll(next, location -> table.rowFrom(location, fromNanos));
    Arrays.setAll(stop, location -> table.rowFrom(location, toNanos));
  }

  /** A location has come to a row. Returns whether the row needs its peer. */
  abstract boolean arrive(int location, int row);

  /** It passes the row, whose peers have this latest time, or {@link #NOTHING}. */
  abstract void pass(int location, int row, long needed);

  /** Replays all. */
  final void run() {
    Arrays.fill(awaited, NOT_ARRIVED);
    for (int location = 0; location < next.length; location++) {
      values.clear(next[location], stop[location]);
      ready.enqueue(location);
    }
    do {
      for (int turns = 0; !ready.isEmpty(); turns++) {
        if (turns % 1024 == 0) {
          check.run();
        }
        advance(ready.dequeueInt());
      }
    } while (breakCycle());
  }

  /** How often calls waited for each other, so that one had to go ahead. */
  final long cycles() {
    return cycles;
  }

  private void advance(int location) {
    int row = next[location];
    int source = awaited[location];
    long needed = latest[location];
    for (int end = stop[location]; row < end; row++) {
      if (source == NOT_ARRIVED) {
        if (row % Cells.RUN == 0) {
          int ahead = Math.min(end, row + Cells.RUN);
          fetched += table.cells().fetch(row, ahead) + values.fetch(row, ahead);
        }
        source = arrive(location, row) ? table.peer(row) : CallTable.NONE;
        needed = NOTHING;
      }
      boolean gathers = table.kind(row) == CallTable.GATHER;
      for (; source >= 0; source = gathers ? table.peer(source) : CallTable.NONE) {
        long value = values.getLong(source, 0);
        if (!isInRange(source)) {
          continue;
        }
        if ((value & 1) == 0) {
          nextWaiter[location] = (int) (value >> 1) - 1;
          values.putLong(source, 0, (location + 1L) << 1);
          next[location] = row;
          awaited[location] = source;
          latest[location] = needed;
          return;
        }
        needed = Math.max(needed, value >> 1);
      }
      if (gathers) {
        publish(row, needed);
      }
      pass(location, row, needed);
      source = NOT_ARRIVED;
    }
    next[location] = row;
  }

  private boolean isInRange(int row) {
    long enter = table.enter(row);
    return enter >= fromNanos && enter < toNanos;
  }

  /** Gives a row the time that those who need it get. */
  final void publish(int row, long nanos) {
    long before = values.getLong(row, 0);
    values.putLong(row, 0, nanos << 1 | 1);
    if ((before & 1) == 0) {
      for (int waiter = (int) (before >> 1) - 1; waiter >= 0; waiter = nextWaiter[waiter]) {
        ready.enqueue(waiter);
      }
    }
  }

  /** Frees the blocked call that ends first, or all of them once that choice takes too long. */
  private boolean breakCycle() {
    int earliest = -1;
    for (int location = 0; location < next.length; location++) {
      if (next[location] < stop[location]) {
        if (cycles * next.length > PATIENCE) {
          publish(awaited[location], NOTHING);
        }
        if (earliest < 0 || table.leave(next[location]) < table.leave(next[earliest])) {
          earliest = location;
        }
      }
    }
    if (earliest >= 0) {
      cycles++;
      publish(awaited[earliest], NOTHING);
    }
    return earliest >= 0;
  }
}
