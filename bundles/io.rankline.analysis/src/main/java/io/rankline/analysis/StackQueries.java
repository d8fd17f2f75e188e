package io.rankline.analysis;

import io.rankline.store.OpenFrames;
import io.rankline.store.StackChanges;
import io.rankline.store.Track;
import java.util.ArrayList;
import java.util.List;

/** The queries on a location's call stack. */
final class StackQueries {
  private StackQueries() {}

  static List<Call> callStack(Source source, int location, long nanos) {
    TimeBase time = source.time(location);
    return calls(time, source.frames(location, time.ticksAfter(nanos)));
  }

  static List<Call> calls(TimeBase time, List<OpenFrames.Frame> frames) {
    List<Call> calls = new ArrayList<>();
    for (OpenFrames.Frame frame : frames) {
      calls.add(
          new Call(frame.region(), time.nanos(frame.startTicks()), time.nanos(frame.endTicks())));
    }
    return calls;
  }

  static List<StackInterval> intervals(
      Source source, int location, int level, long fromNanos, long toNanos, int limit) {
    Track track = source.track(location);
    if (track.isEmpty()) {
      return List.of(new StackInterval(Long.MIN_VALUE, Long.MAX_VALUE, Trace.NO_REGION, 0));
    }
    TimeBase time = source.time(location);
    StackChanges changes = new StackChanges(track, level, time.ticksAfter(fromNanos));
    List<StackInterval> intervals = new ArrayList<>();
    long start = changes.hasChanged() ? time.nanos(changes.ticks()) : Long.MIN_VALUE;
    while (intervals.size() < limit && (start < toNanos || intervals.isEmpty())) {
      int region = changes.region();
      int heldAt = level == Trace.INNERMOST ? changes.depth() : level;
      long end = changes.next() ? time.nanos(changes.ticks()) : Long.MAX_VALUE;
      if (end > start) {
        intervals.add(
            new StackInterval(start, end, region, region == Trace.NO_REGION ? 0 : heldAt));
      }
      start = end;
    }
    return intervals;
  }
}
