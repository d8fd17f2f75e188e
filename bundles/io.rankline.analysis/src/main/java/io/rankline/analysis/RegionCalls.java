package io.rankline.analysis;

import io.rankline.store.CallCursor;
import io.rankline.store.OpenFrames;
import io.rankline.store.RangeSums;
import io.rankline.store.Track;
import java.util.BitSet;

/**
 * Finds the calls of one region. It halves a range until the index's sums say that a part has none,
 * or the part is cheaper to decode than to halve again. It belongs to one thread.
 */
final class RegionCalls implements RangeSums.Visitor {
  /** Asking the sums costs about as much as decoding this many events. */
  private static final int EVENTS_PER_PROBE = 2048;

  /** Takes calls, in no particular order. */
  interface Visitor {
    void call(int level, long startTicks, long endTicks);
  }

  private final Source source;
  private final int region;
  private final boolean counted;
  private final RangeSums sums;

  /** Hiding all other regions lets a cursor pass over them quickly. */
  private final BitSet others = new BitSet();

  private long found;

  RegionCalls(Source source, int region) {
    this.source = source;
    this.region = region;
    counted = source.counted(0).isPresent();
    sums = new RangeSums(source.index());
    others.set(0, source.definitions().regions().size());
    others.set(region, source.lens().hidden().get(region));
  }

  /** Hands all calls that begin in a range to the visitor, with 0 in place of their levels. */
  void visitAll(int location, long fromTicks, long toTicks, Visitor visitor) {
    search(location, fromTicks, toTicks, 0, visitor);
  }

  /**
   * The same with their levels, but it may stop once the first call, or with {@code backwards} the
   * last, is seen.
   */
  void visitNearest(
      int location, long fromTicks, long toTicks, boolean backwards, Visitor visitor) {
    search(location, fromTicks, toTicks, backwards ? -1 : 1, visitor);
  }

  private boolean search(
      int location, long fromTicks, long toTicks, int direction, Visitor visitor) {
    Track track = source.track(location);
    long from = Math.max(fromTicks, track.origin());
    long to = Math.min(toTicks, track.origin() + track.entry().length() + 1);
    if (track.isEmpty() || from >= to) {
      return false;
    }
    long events = track.eventsBefore(to) - track.eventsBefore(from);
    if (events > EVENTS_PER_PROBE && to - from > 1) {
      found = 0;
      sums.visit(track, from, to, this);
      if (found == 0) {
        return false;
      }
      if (direction != 0 || (counted && events / found > 8 * EVENTS_PER_PROBE)) {
        long middle = from + (to - from) / 2;
        boolean seen = direction < 0 && search(location, middle, to, direction, visitor);
        seen = seen || search(location, from, middle, direction, visitor);
        return direction < 0 || (seen && direction > 0)
            ? seen
            : search(location, middle, to, direction, visitor);
      }
    }
    return events > 0 && decode(location, from, to, direction != 0, visitor);
  }

  @Override
  public void region(int index, long calls, long inclusive, long exclusive) {
    if (index == region) {
      found = counted ? calls : 1;
    }
  }

  @Override
  public void group(int group, long inclusive) {
    // Only the region matters.
  }

  private boolean decode(int location, long from, long to, boolean withLevels, Visitor visitor) {
    CallCursor calls =
        withLevels ? source.calls(location, from) : source.calls(location, from, others);
    int open = 0;
    boolean seen = false;
    while (calls.nextBefore(to)) {
      if (calls.region() == region) {
        if (calls.enters()) {
          open++;
          seen = true;
        } else if (calls.start() >= from) {
          open--;
          visitor.call(withLevels ? calls.level() : 0, calls.start(), calls.ticks());
        }
      }
    }
    if (open > 0) {
      int level = 0;
      for (OpenFrames.Frame frame : source.frames(location, to)) {
        level++;
        if (frame.region() == region && frame.startTicks() >= from) {
          visitor.call(withLevels ? level : 0, frame.startTicks(), frame.endTicks());
        }
      }
    }
    return seen;
  }
}
