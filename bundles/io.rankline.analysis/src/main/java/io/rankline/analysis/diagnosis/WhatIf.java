package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import io.rankline.analysis.WaitKind;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Replays a range as it would have run on an ideal network, or without some excess work. */
final class WhatIf extends Replay {
  /**
   * Work to leave out of a location's gaps in an episode.
   *
   * @param gaps the calls {@link Gaps#around} the gaps that hold it
   */
  record Fix(int location, Episode episode, LongSet gaps, double nanos) {}

  /** A fix as the length that its gaps keep, and whether the calls around them matter. */
  private record Cut(Fix fix, boolean anyGap, long level) {
    /** What it takes from the gap that a row ends. */
    long from(CallTable table, int row) {
      long start = table.leave(row - 1);
      boolean applies =
          table.enter(row) > fix.episode().since()
              && start < fix.episode().until()
              && (anyGap || fix.gaps().contains(Gaps.around(table, row)));
      return applies ? Math.max(0, table.enter(row) - start - level) : 0;
    }
  }

  private static final int ROUNDS = 12;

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
    long fromNanos = range.fromNanos();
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
    // The regions of one location share its gaps, which can be cut down only once.
    Map<Map.Entry<Integer, LongSet>, Fix> joined = new LinkedHashMap<>();
    for (Fix fix : fixes) {
      joined.merge(
          Map.entry(fix.location(), fix.gaps()),
          fix,
          (one, other) ->
              new Fix(
                  one.location(),
                  one.episode().union(other.episode()),
                  one.gaps(),
                  one.nanos() + other.nanos()));
    }
    joined.values().forEach(replay::plan);
    return replay.gain(selection.locations());
  }

  /** Finds the length above which the gaps hold the excess, as the longest gaps hold it first. */
  private void plan(Fix fix) {
    int first =
        Math.max(
            table.first(fix.location()) + 1, table.rowFrom(fix.location(), fix.episode().since()));
    int end =
        Math.min(
            table.end(fix.location()), table.rowFrom(fix.location(), fix.episode().until()) + 1);
    Cut cut = new Cut(fix, false, 0);
    for (int round = 0; round < ROUNDS; round++) {
      double above = 0;
      int count = 0;
      for (int row = first; row < end; row++) {
        long length = cut.from(table, row);
        above += length;
        count += length > 0 ? 1 : 0;
      }
      if (round == 0 && above < fix.nanos()) {
        cut = new Cut(fix, true, 0);
      } else if (above > 1.001 * fix.nanos()) {
        cut = new Cut(fix, cut.anyGap(), cut.level() + (long) ((above - fix.nanos()) / count));
      } else {
        break;
      }
    }
    cuts.computeIfAbsent(fix.location(), _ -> new ArrayList<>()).add(cut);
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
    long kept = gap;
    for (Cut cut : cuts.getOrDefault(location, List.of())) {
      kept -= gap > 0 ? cut.from(table, row) : 0;
    }
    return Math.max(0, kept);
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
