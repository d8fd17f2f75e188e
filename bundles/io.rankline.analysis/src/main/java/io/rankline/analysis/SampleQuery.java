package io.rankline.analysis;

import io.rankline.store.PathCursor;
import io.rankline.store.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Probes one location at the left edge of each pixel. */
final class SampleQuery {
  private final Source source;
  private final Track track;
  private final TimeBase time;
  private final List<Sample> samples = new ArrayList<>();
  private long taken = PathCursor.NONE;

  private SampleQuery(Source source, int location) {
    this.source = source;
    track = source.track(location);
    time = source.time(location);
  }

  static List<SampledRow> run(Source source, Selection selection, int pixels) {
    return Cores.byLocations(
            source,
            selection.locations(),
            some ->
                some.stream()
                    .map(location ->
                        new SampledRow(
                            location, new SampleQuery(source, location).probe(selection, pixels)))
                    .toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private List<Sample> probe(Selection selection, int pixels) {
    if (track.isEmpty()) {
      return samples;
    }
    long end = time.ticks(selection.toNanos());
    PathCursor cursor = new PathCursor(track);
    cursor.moveBefore(time.ticksAfter(selection.fromNanos()));
    if (cursor.ticks() != PathCursor.NONE) {
      takeBefore(new PathCursor(track), cursor.ticks());
      take(cursor);
    }
    if (track.eventsBefore(end) - track.eventsBefore(time.ticks(selection.fromNanos())) <= pixels) {
      while (cursor.nextTicks() < end) {
        takeBefore(cursor, cursor.nextTicks() + 1);
      }
    } else {
      for (int pixel = 1; pixel < pixels; pixel++) {
        takeBefore(cursor, time.ticksAfter(selection.border(pixel, pixels)));
      }
    }
    cursor.moveBefore(end);
    takeBefore(cursor, cursor.nextTicks() == PathCursor.NONE ? end : cursor.nextTicks() + 1);
    return samples;
  }

  private void takeBefore(PathCursor cursor, long ticks) {
    cursor.moveBefore(ticks);
    take(cursor);
  }

  private void take(PathCursor cursor) {
    if (cursor.ticks() == taken) {
      return;
    }
    taken = cursor.ticks();
    long start = time.nanos(taken);
    long end = cursor.nextTicks() == PathCursor.NONE ? start : time.nanos(cursor.nextTicks());
    int value = cursor.value();
    samples.add(
        track.paths() == null
            ? new Sample(start, end, value, OptionalInt.empty())
            : new Sample(
                start,
                end,
                source.definitions().contexts().get(value).region(),
                OptionalInt.of(value)));
  }
}
