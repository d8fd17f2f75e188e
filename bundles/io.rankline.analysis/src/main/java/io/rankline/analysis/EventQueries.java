package io.rankline.analysis;

import io.rankline.store.RecordCursor;
import io.rankline.store.Track;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/** Finds events by their place in the order of time, with no index over all locations. */
final class EventQueries {
  /** Merging past this many events for each location costs about as much as one more probe. */
  private static final int SKIPPED_PER_LOCATION = 8;

  private EventQueries() {}

  static long countBefore(Source source, long nanos) {
    long count = 0;
    for (int location = 0; location < source.definitions().locations().size(); location++) {
      count += source.track(location).eventsBefore(source.time(location).ticks(nanos));
    }
    return count;
  }

  static List<Long> countByType(Source source, Selection selection) {
    long[] counts = new long[source.definitions().eventTypes().size()];
    for (int location : selection.locations()) {
      Track track = source.track(location);
      if (!track.isEmpty()) {
        TimeBase time = source.time(location);
        long end = time.ticks(selection.toNanos());
        RecordCursor records = track.recordsFrom(time.ticks(selection.fromNanos()));
        while (records.next() && records.ticks() < end) {
          if (records.isEvent()) {
            counts[records.type()]++;
          }
        }
      }
    }
    return Arrays.stream(counts).boxed().toList();
  }

  static List<Event> page(Source source, Selection everything, long firstIndex, int count) {
    if (firstIndex < 0 || firstIndex >= source.index().events()) {
      return List.of();
    }
    long low = everything.fromNanos();
    long high = everything.toNanos();
    long beforeLow = 0;
    long beforeHigh = source.index().events();
    long near = (long) SKIPPED_PER_LOCATION * everything.locations().size();
    // Interpolation is quick on even traces, and bisection in between bounds the uneven ones.
    for (boolean interpolates = true;
        firstIndex - beforeLow > near && low + 1 < high;
        interpolates = !interpolates) {
      double part =
          interpolates ? (firstIndex - near / 2.0 - beforeLow) / (beforeHigh - beforeLow) : 0.5;
      long probe =
          Math.max(
              low + 1, Math.min(high - 1, low + (long) (((double) high - (double) low) * part)));
      long before = countBefore(source, probe);
      if (before <= firstIndex) {
        low = probe;
        beforeLow = before;
      } else {
        high = probe;
        beforeHigh = before;
      }
    }
    return merge(source, low, beforeLow, firstIndex, count);
  }

  private static List<Event> merge(
      Source source, long fromNanos, long indexThere, long firstIndex, int count) {
    PriorityQueue<EventReader> readers = new PriorityQueue<>();
    for (int location = 0; location < source.definitions().locations().size(); location++) {
      Track track = source.track(location);
      if (!track.isEmpty()) {
        TimeBase time = source.time(location);
        EventReader reader =
            new EventReader(
                source.definitions(), location, time, track.recordsFrom(time.ticks(fromNanos)));
        if (reader.advance()) {
          readers.add(reader);
        }
      }
    }
    List<Event> events = new ArrayList<>();
    for (long index = indexThere; events.size() < count && !readers.isEmpty(); index++) {
      EventReader earliest = readers.remove();
      if (index >= firstIndex) {
        events.add(earliest.event(index));
      }
      if (earliest.advance()) {
        readers.add(earliest);
      }
    }
    return events;
  }
}
