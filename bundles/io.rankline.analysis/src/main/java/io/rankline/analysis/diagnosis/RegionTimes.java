package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Trace;
import io.rankline.store.CallCursor;
import io.rankline.store.Lens;
import io.rankline.store.RangeSums;
import io.rankline.store.Track;
import io.rankline.store.layout.LocationEntry;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;

/**
 * Adds up the exclusive time of each region over stretches of locations. Time outside all regions
 * counts as {@link Trace#NO_REGION}. It belongs to one thread.
 */
final class RegionTimes implements RangeSums.Visitor {
  /** Up to so many events, decoding a stretch costs less than the index's sums. */
  private static final int FEW_EVENTS = 2048;

  private static final BitSet NONE_HIDDEN = new BitSet();

  private final Run run;
  private final Role[] roles;
  private final boolean isSampled;
  private final RangeSums sums;
  private final double[] nanos;
  private final IntArrayList regions = new IntArrayList();
  private double nanosPerTick;
  private long ticksInRegions;

  RegionTimes(Run run, Role[] roles) {
    this.run = run;
    this.roles = roles;
    isSampled = run.isSampled();
    sums = new RangeSums(run.index());
    nanos = new double[roles.length + 1];
  }

  /** The regions that have time. */
  IntList regions() {
    return regions;
  }

  double of(int region) {
    return nanos[region + 1];
  }

  /** The same as {@link #add}, in place of the sums so far. */
  RegionTimes only(int location, long fromNanos, long toNanos) {
    while (!regions.isEmpty()) {
      nanos[regions.popInt() + 1] = 0;
    }
    add(location, fromNanos, toNanos);
    return this;
  }

  /** Adds a stretch. Its regions share its length as they share its ticks. */
  void add(int location, long fromNanos, long toNanos) {
    if (toNanos <= fromNanos) {
      return;
    }
    LocationEntry entry = run.entry(location);
    Run.Scale scale = run.scale(location);
    long from = scale.ticks(fromNanos);
    long to = scale.ticks(toNanos);
    if (to <= from) {
      from--; // it lies within one tick
    }
    nanosPerTick = (double) (toNanos - fromNanos) / (double) (to - from);
    ticksInRegions = 0;
    Track track = run.index().track(location);
    if (isSampled || (double) entry.events() * (to - from) < (double) FEW_EVENTS * entry.length()) {
      decode(track, from, to);
    } else {
      sums.visit(track, from, to, this);
    }
    charge(Trace.NO_REGION, to - from - ticksInRegions);
  }

  private void decode(Track track, long from, long to) {
    CallCursor calls = new CallCursor(track, NONE_HIDDEN, Lens.INNERMOST, from, run.check());
    long since = from;
    int top = top(calls);
    while (calls.nextBefore(to)) {
      charge(top, calls.ticks() - since);
      since = calls.ticks();
      top = top(calls);
    }
    charge(top, to - since);
  }

  /** Samples look into the MPI library, whose own functions are no work of the program. */
  private int top(CallCursor calls) {
    for (int level = 1; isSampled && level < calls.depth(); level++) {
      if (roles[calls.regionAt(level)].communicates()) {
        return calls.regionAt(level);
      }
    }
    return calls.regionAt(calls.depth());
  }

  private void charge(int region, long ticks) {
    if (ticks > 0) {
      if (nanos[region + 1] == 0) {
        regions.add(region);
      }
      nanos[region + 1] += ticks * nanosPerTick;
      ticksInRegions += ticks;
    }
  }

  @Override
  public void region(int region, long calls, long inclusive, long exclusive) {
    charge(region, exclusive);
  }

  @Override
  public void group(int group, long inclusive) {
    // Groups are no units of blame.
  }
}
