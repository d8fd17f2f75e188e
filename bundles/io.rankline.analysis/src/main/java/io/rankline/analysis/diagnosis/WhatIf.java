package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import io.rankline.analysis.WaitKind;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** Replays a range as it would have run on an ideal network, or without some excess work. */
final class WhatIf extends Replay {
  /**
   * Work to leave out of a location's gaps between two times.
   *
   * @param gap the calls {@link Suspect#around} the gaps that hold it
   */
  record Fix(int location, long sinceNanos, long untilNanos, long gap, double nanos) {}

  /** The part of each gap that a fix leaves out, and whether the gap's calls matter. */
  private record Cut(Fix fix, boolean anyGap, double share) {}

  private final long fromNanos;
  private final long toNanos;
  private final boolean idealNetwork;
  private final Int2ObjectOpenHashMap<List<Cut>> cuts = new Int2ObjectOpenHashMap<>();

  /** By location: when all that its call needs so far is there, in the replay and in the trace. */
  private final long[] ready;

  private final long[] recordedReady;

  /** By location: when its last call was left, in the replay and in the trace. */
  private final long[] left;

  private final long[] recordedLeft;
  private long lastFinalize = Long.MIN_VALUE;

  private WhatIf(Run run, CallTable table, Selection range, Cells column, boolean idealNetwork) {
    super(table, column, range.fromNanos(), range.toNanos(), run.check());
    this.idealNetwork = idealNetwork;
    fromNanos = range.fromNanos();
    toNanos = range.toNanos();
    ready = new long[table.locations()];
    recordedReady = new long[ready.length];
    left = new long[ready.length];
    for (int location = 0; location < left.length; location++) {
      if (table.has(location)) {
        int before = Math.max(table.first(location), table.rowFrom(location, fromNanos) - 1);
        left[location] = Math.max(fromNanos, table.leave(before));
        int last = table.end(location) - 2;
        if (table.kind(last) == CallTable.FINALIZE) {
          lastFinalize = Math.max(lastFinalize, table.enter(last));
        }
      }
    }
    recordedLeft = left.clone();
  }

  /** By how much some locations end sooner when transfers take no time. */
  static OptionalDouble gainOfIdealNetwork(
      Run run, CallTable table, Selection selection, Cells column) {
    return new WhatIf(run, table, selection, column, true).gain(selection.locations());
  }

  /** By how much they end sooner with some fixes. */
  static OptionalDouble gainOfFixes(
      Run run, CallTable table, Selection selection, Cells column, List<Fix> fixes) {
    WhatIf replay = new WhatIf(run, table, selection, column, false);
    fixes.forEach(replay::plan);
    return replay.gain(selection.locations());
  }

  private void plan(Fix fix) {
    double usual = 0;
    double all = 0;
    int first =
        Math.max(table.first(fix.location()) + 1, table.rowFrom(fix.location(), fix.sinceNanos()));
    for (int row = first;
        row < table.end(fix.location()) && table.leave(row - 1) < fix.untilNanos();
        row++) {
      long gap = Math.max(0, table.enter(row) - table.leave(row - 1));
      all += gap;
      usual += Suspect.around(table, row) == fix.gap() ? gap : 0;
    }
    boolean anyGap = usual < fix.nanos();
    double share = Math.min(1, fix.nanos() / Math.max(1, anyGap ? all : usual));
    cuts.computeIfAbsent(fix.location(), key -> new ArrayList<>()).add(new Cut(fix, anyGap, share));
  }

  /** Empty if calls wait for each other, as then some links are wrong. */
  private OptionalDouble gain(List<Integer> locations) {
    run();
    long recordedEnd = Long.MIN_VALUE;
    long replayedEnd = Long.MIN_VALUE;
    for (int location : locations) {
      if (table.has(location)) {
        long end = Math.min(toNanos, table.enter(table.end(location) - 1));
        recordedEnd = Math.max(recordedEnd, end);
        replayedEnd =
            Math.max(replayedEnd, left[location] + Math.max(0, end - recordedLeft[location]));
      }
    }
    return cycles() > 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) Math.max(0, recordedEnd - replayedEnd));
  }

  @Override
  boolean arrive(int location, int row) {
    int kind = table.kind(row);
    if (!table.continues(row)) {
      long enter = table.enter(row);
      long gap = Math.max(0, enter - recordedLeft[location]);
      boolean sleeps = kind == CallTable.FORKED && table.peer(row) >= 0;
      long now =
          left[location] + (sleeps ? 0 : cuts.isEmpty() ? gap : shortened(location, row, gap));
      ready[location] = now;
      recordedReady[location] = sleeps ? recordedLeft[location] : enter;
      for (int at = row; at == row || (at < table.end(location) && table.continues(at)); at++) {
        if (table.kind(at) != CallTable.GATHER) {
          publish(at, now);
        }
      }
    }
    // A send needs its receiver only if it is seen to wait for it.
    boolean sends = kind == CallTable.SEND || kind == CallTable.SENT;
    return table.peer(row) >= 0 && kind != CallTable.BEGIN && (!sends || table.waitOf(row) > 0);
  }

  private long shortened(int location, int row, long gap) {
    double kept = 1;
    for (Cut cut : cuts.getOrDefault(location, List.of())) {
      if (gap > 0
          && table.enter(row) > cut.fix().sinceNanos()
          && recordedLeft[location] < cut.fix().untilNanos()
          && (cut.anyGap() || Suspect.around(table, row) == cut.fix().gap())) {
        kept -= cut.share();
      }
    }
    return Math.round(gap * Math.max(0, kept));
  }

  @Override
  void pass(int location, int row, long needed) {
    int kind = table.kind(row);
    long leave = Math.min(toNanos, table.leave(row));
    if (needed != NOTHING) {
      ready[location] = Math.max(ready[location], needed);
      recordedReady[location] =
          Math.max(recordedReady[location], table.enter(table.latestNeeded(row)));
    }
    long busySince = recordedReady[location];
    if (kind == CallTable.FINALIZE) {
      busySince = Math.max(busySince, lastFinalize);
    }
    boolean transfers = kind >= CallTable.SEND && kind <= CallTable.GATHER;
    boolean instant =
        idealNetwork && transfers && table.pattern(row) != WaitKind.OPENMP_BARRIER.ordinal();
    left[location] = ready[location] + (instant ? 0 : Math.max(0, leave - busySince));
    recordedLeft[location] = leave;
  }
}
