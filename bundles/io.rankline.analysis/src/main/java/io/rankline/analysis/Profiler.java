package io.rankline.analysis;

import io.rankline.store.CallCursor;
import io.rankline.store.RangeSums;
import io.rankline.store.layout.Slots;
import java.util.Arrays;
import java.util.List;

/**
 * Adds up the exact profile of locations, each scaled by the pace of its clock. It takes the
 * index's sums, and replays the calls only where a hidden region has time that belongs to its
 * callers.
 */
final class Profiler implements TimeBase.Pieces, RangeSums.Visitor {
  private final Source source;
  private final Selection selection;
  private final int[] groupOf;
  private final RangeSums stored;
  private final RegionSums piece;
  private final RegionSums sums;

  /** By account: the open frames, when the first of them began, and the sums of a replay. */
  private final int[] open;

  private final long[] openSince;
  private int location;
  private double pace;
  private boolean meetsHidden;

  Profiler(Source source, Selection selection) {
    this.source = source;
    this.selection = selection;
    Slots slots = source.index().slots();
    stored = new RangeSums(source.index());
    piece = emptySums(source);
    sums = emptySums(source);
    groupOf = new int[slots.count() - 1];
    Arrays.setAll(groupOf, region -> sums.ofGroup(slots.group(region + 1)));
    open = new int[sums.calls.length];
    openSince = new long[open.length];
  }

  static RegionSums emptySums(Source source) {
    Slots slots = source.index().slots();
    return new RegionSums(slots.count() - 1, slots.groupCount());
  }

  /** The sums of some locations, which hold until the next call. */
  RegionSums of(List<Integer> locations) {
    sums.clear();
    for (int next : locations) {
      location = next;
      source.time(location).divide(source.track(location), selection, this);
    }
    return sums;
  }

  @Override
  public void piece(long fromTicks, long toTicks, double piecePace, boolean countsCalls) {
    pace = piecePace;
    meetsHidden = false;
    boolean oneTick = toTicks - fromTicks == 1;
    if (!oneTick) {
      stored.visit(source.track(location), fromTicks, toTicks, this);
    }
    if (oneTick || meetsHidden) {
      piece.clear();
      replay(source.calls(location, fromTicks), fromTicks, toTicks, countsCalls ? 1 : 0);
    }
    sums.add(piece);
    piece.clear();
  }

  @Override
  public void region(int region, long calls, long inclusive, long exclusive) {
    meetsHidden |= source.lens().hidden().get(region);
    piece.add(region, calls, inclusive * pace, exclusive * pace);
    piece.add(groupOf[region], calls, 0, exclusive * pace);
  }

  @Override
  public void group(int group, long inclusive) {
    piece.add(piece.ofGroup(group), 0, inclusive * pace, 0);
  }

  private void replay(CallCursor calls, long from, long to, int perCall) {
    for (int level = 1; level <= calls.depth(); level++) {
      enter(calls.regionAt(level), from, 0);
    }
    int top = calls.regionAt(calls.depth());
    long since = from;
    while (calls.nextBefore(to)) {
      long now = calls.ticks();
      charge(top, now - since);
      since = now;
      top = calls.regionAt(calls.depth());
      if (calls.enters()) {
        enter(top, now, perCall);
      } else {
        leave(calls.region(), now);
      }
    }
    charge(top, to - since);
    for (int level = calls.depth(); level > 0; level--) {
      leave(calls.regionAt(level), to);
    }
  }

  private void charge(int region, long ticks) {
    if (region != Trace.NO_REGION) {
      piece.exclusive[region] += ticks * pace;
      piece.exclusive[groupOf[region]] += ticks * pace;
    }
  }

  private void enter(int region, long ticks, int calls) {
    open(region, ticks, calls);
    open(groupOf[region], ticks, calls);
  }

  private void open(int account, long ticks, int calls) {
    piece.calls[account] += calls;
    if (open[account]++ == 0) {
      openSince[account] = ticks;
    }
  }

  private void leave(int region, long ticks) {
    close(region, ticks);
    close(groupOf[region], ticks);
  }

  private void close(int account, long ticks) {
    if (--open[account] == 0) {
      piece.add(account, 0, (ticks - openSince[account]) * pace, 0);
    }
  }
}
