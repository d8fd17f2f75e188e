package io.rankline.analysis;

import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.Region;
import io.rankline.store.OpenFrames;
import io.rankline.store.RecordCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds a call, and the attributes that its enter and leave carry. */
final class CallDetailsQuery {
  private CallDetailsQuery() {}

  static Optional<CallDetails> at(Source source, int location, long nanos, int level) {
    TimeBase time = source.time(location);
    List<OpenFrames.Frame> frames = source.frames(location, time.ticksAfter(nanos));
    int depth = level == Trace.INNERMOST ? frames.size() : level;
    if (depth < 1 || depth > frames.size()) {
      return Optional.empty();
    }
    List<Call> path = StackQueries.calls(time, frames.subList(0, depth));
    OpenFrames.Frame frame = frames.get(depth - 1);
    // Recursion may enter or leave the region several times in one tick.
    int outer = 0;
    for (OpenFrames.Frame other : frames.subList(0, depth - 1)) {
      outer += other.region() == frame.region() && other.startTicks() == frame.startTicks() ? 1 : 0;
    }
    List<Event.Field> arguments = new ArrayList<>(ofEnter(source, location, frame, outer));
    arguments.addAll(ofLeave(source, location, frame, outer));
    Region region = source.definitions().regions().get(frame.region());
    return Optional.of(
        new CallDetails(
            new PlacedCall(location, depth, path.get(depth - 1)),
            path,
            arguments,
            Optional.ofNullable(region.source())));
  }

  /** Of the region's calls that begin in this tick and outlast it, that with so many below it. */
  private static List<Event.Field> ofEnter(
      Source source, int location, OpenFrames.Frame frame, int outer) {
    RecordCursor records = source.track(location).recordsFrom(frame.startTicks());
    EventReader reader =
        new EventReader(source.definitions(), location, source.time(location), records);
    List<List<Event.Field>> open = new ArrayList<>();
    boolean atEnter = false;
    while (reader.advance() && (atEnter || records.ticks() == frame.startTicks())) {
      if (records.level() == 0) {
        if (atEnter && isParameter(source.definitions().eventTypes().get(records.type()))) {
          open.getLast().addAll(reader.event(0).fields());
        }
        continue;
      }
      if (records.ticks() != frame.startTicks()) {
        break;
      }
      atEnter = records.region() == frame.region() && records.enters();
      if (atEnter) {
        open.add(new ArrayList<>(reader.event(0).fields()));
      } else if (records.region() == frame.region() && !open.isEmpty()) {
        open.removeLast();
      }
    }
    return outer < open.size() ? open.get(outer) : List.of();
  }

  private static boolean isParameter(EventType type) {
    return type.kind() == EventKind.OTHER && type.name().equals("Parameter");
  }

  /** The leave is the one after which only the outer calls of the region remain from that start. */
  private static List<Event.Field> ofLeave(
      Source source, int location, OpenFrames.Frame frame, int outer) {
    RecordCursor records = source.track(location).recordsFrom(frame.endTicks());
    EventReader reader =
        new EventReader(source.definitions(), location, source.time(location), records);
    while (reader.advance() && records.ticks() == frame.endTicks()) {
      if (records.level() != 0 && !records.enters() && records.region() == frame.region()) {
        int remaining = 0;
        for (int level = 1; level <= records.depth(); level++) {
          boolean same = records.regionAt(level) == frame.region();
          remaining += same && records.startAt(level) == frame.startTicks() ? 1 : 0;
        }
        if (remaining == outer) {
          return reader.event(0).fields();
        }
      }
    }
    return List.of();
  }
}
