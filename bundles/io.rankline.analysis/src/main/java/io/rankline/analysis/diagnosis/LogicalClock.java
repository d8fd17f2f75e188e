package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Clock;
import io.rankline.analysis.WaitKind;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The controlled logical clock. Forwards, a receive that comes too early jumps to its send, and all
 * after it keeps that shift, in whole nanoseconds. Backwards, each jump is spread over the time
 * before it.
 */
final class LogicalClock extends Replay {

  /** The slope of the ramp that leads up to a jump. */
  private static final double RAMP = 0.01;

  /** Each jump costs the clocks a few knots on the heap. Violations past so many are left. */
  private static final int MOST_JUMPS = 300_000;

  private final Notes notes;
  private final Cells column;

  /** By location: the time of each jump, and the shift from then on. */
  private final LongArrayList[] jumps;

  private int jumpCount;

  private LogicalClock(Run run, Notes notes, Cells column) {
    super(notes.table(), column, Long.MIN_VALUE, Long.MAX_VALUE, run.check());
    this.notes = notes;
    this.column = column;
    jumps = new LongArrayList[table.locations()];
    Arrays.setAll(jumps, _ -> new LongArrayList());
  }

  /**
   * What each location that needs it must add to its clock.
   *
   * @param isWhole false if records contradict each other, or too many: no further step helps
   */
  record Step(Map<Integer, Clock> corrections, boolean isWhole) {}

  static Step step(Run run, LinkedCalls calls) throws IOException {
    Cells column = calls.table().cells().column(run.index().annex());
    LogicalClock clock = new LogicalClock(run, calls.notes(), column);
    clock.run();
    clock.findLimits();
    Map<Integer, Clock> corrections = new HashMap<>();
    for (int location = 0; location < clock.jumps.length; location++) {
      if (!clock.jumps[location].isEmpty()) {
        run.check().run();
        corrections.put(location, clock.amortise(location));
      }
    }
    return new Step(corrections, clock.cycles() == 0 && clock.jumpCount <= MOST_JUMPS);
  }

  /** Whether a row's record must not come before that of its peer. */
  static boolean isConstrained(CallTable table, int row) {
    int kind = table.kind(row);
    return (kind == CallTable.RECEIVE || kind == CallTable.END || kind == CallTable.GATHER)
        && table.peer(row) >= 0
        && !table.isGuessed(row)
        && table.pattern(row) != WaitKind.OPENMP_BARRIER.ordinal();
  }

  @Override
  boolean arrive(int location, int row) {
    int kind = table.kind(row);
    if (kind == CallTable.SEND || kind == CallTable.BEGIN) {
      publish(row, notes.time(row) + shift(location, jumps[location].size() - 2));
    }
    return isConstrained(table, row);
  }

  @Override
  void pass(int location, int row, long needed) {
    LongArrayList own = jumps[location];
    long time = notes.time(row);
    if (needed > time + shift(location, own.size() - 2) && jumpCount++ < MOST_JUMPS) {
      if (!own.isEmpty() && own.getLong(own.size() - 2) == time) {
        own.size(own.size() - 2);
      }
      own.add(time);
      own.add(needed - time);
    }
  }

  /** The shift after the jump at an index; before the first, the index is negative. */
  private long shift(int location, int jump) {
    return jump < 0 ? 0 : jumps[location].getLong(jump + 1);
  }

  /** Leaves in the column how late each send and begin may become: as late as its first receive. */
  private void findLimits() {
    for (int location = 0; location < jumps.length; location++) {
      for (int row = table.first(location); row < table.end(location); row++) {
        column.putLong(row, 0, Long.MAX_VALUE);
      }
    }
    for (int location = 0; location < jumps.length; location++) {
      int jump = -2;
      for (int row = table.first(location); row < table.end(location); row++) {
        if (isConstrained(table, row)) {
          long time = notes.time(row);
          while (jump + 2 < jumps[location].size() && jumps[location].getLong(jump + 2) <= time) {
            jump += 2;
          }
          int limited = table.kind(row) == CallTable.GATHER ? row : table.peer(row);
          limit(limited, time + shift(location, jump));
        }
      }
    }
    for (int location = 0; location < jumps.length; location++) {
      for (int row = table.first(location); row < table.end(location); row++) {
        if (table.kind(row) == CallTable.GATHER) {
          for (int begin = table.peer(row); begin >= 0; begin = table.peer(begin)) {
            limit(begin, column.getLong(row, 0));
          }
        }
      }
    }
  }

  private void limit(int row, long nanos) {
    column.putLong(row, 0, Math.min(nanos, column.getLong(row, 0)));
  }

  /** The knots of a correction, from the last to the first. */
  private static final class Knots {
    private final LongArrayList times = new LongArrayList();
    private final LongArrayList shifts = new LongArrayList();

    long time() {
      return times.topLong();
    }

    long shift() {
      return shifts.topLong();
    }

    /** The height at a time of the ramp that leads up to the first knot so far. */
    long ramp(long at) {
      return shift() - (long) Math.ceil((time() - at) * RAMP);
    }

    /** Puts a knot before the others, if time still rises through it. */
    void add(long at, long by) {
      if (times.isEmpty() || (at < time() && at + by < time() + shift())) {
        times.add(at);
        shifts.add(by);
      }
    }

    Clock clock() {
      long[] recorded = LongArrays.reverse(times.toLongArray());
      long[] shown = LongArrays.reverse(shifts.toLongArray());
      Arrays.setAll(shown, i -> shown[i] + recorded[i]);
      return Clock.through(recorded, shown);
    }
  }

  private Clock amortise(int location) {
    LongArrayList own = jumps[location];
    long start = table.enter(table.first(location));
    long end = table.enter(table.end(location) - 1) + 1;
    Knots knots = new Knots();
    knots.add(end + 1, own.topLong());
    knots.add(end, own.topLong());
    int row = table.end(location) - 1;
    for (int jump = own.size() - 2; jump >= -2; jump -= 2) {
      long since = jump < 0 ? start - 2 : own.getLong(jump);
      long height = shift(location, jump);
      for (; row > table.first(location) && notes.time(row) > since; row--) {
        bendAtSend(knots, height, row);
      }
      // A ramp may pass above an earlier jump. The first is steeper if the run starts too soon.
      if (jump < 0 || knots.ramp(since) <= height) {
        long foot = knots.time() - (long) ((knots.shift() - height) / RAMP);
        knots.add(Math.max(foot, since), height);
        knots.add(since - 1, height);
      }
    }
    knots.add(knots.time() - 1, knots.shift());
    return knots.clock();
  }

  /** Lowers the ramp where it would carry a send past its receive. */
  private void bendAtSend(Knots knots, long height, int row) {
    int kind = table.kind(row);
    long limit = column.getLong(row, 0);
    if ((kind == CallTable.SEND || kind == CallTable.BEGIN) && limit != Long.MAX_VALUE) {
      long time = notes.time(row);
      long most = Math.max(height, limit - time);
      if (knots.ramp(time) >= most && knots.shift() > most) {
        // Level on both sides, since the record's exact time is rounded to this one.
        knots.add(time + 1, most);
        knots.add(time - 1, most);
      }
    }
  }
}
