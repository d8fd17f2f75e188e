package io.rankline.analysis;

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
  private int location;
  private double pace;
  private int perCall;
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
    perCall = countsCalls ? 1 : 0;
    meetsHidden = false;
    boolean oneTick = toTicks - fromTicks == 1;
    if (!oneTick) {
      stored.visit(source.track(location), fromTicks, toTicks, this);
    }
    if (oneTick || meetsHidden) {
      piece.clear();
      stored.visit(source.calls(location, fromTicks), fromTicks, toTicks, this);
    }
    sums.add(piece);
    piece.clear();
  }

  @Override
  public void region(int region, long calls, long inclusive, long exclusive) {
    meetsHidden |= source.lens().hidden().get(region);
    piece.add(region, calls * perCall, inclusive * pace, exclusive * pace);
    piece.add(groupOf[region], calls * perCall, 0, exclusive * pace);
  }

  @Override
  public void group(int group, long inclusive) {
    piece.add(piece.ofGroup(group), 0, inclusive * pace, 0);
  }
}
