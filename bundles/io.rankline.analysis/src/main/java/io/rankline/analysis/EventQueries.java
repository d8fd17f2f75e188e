package io.rankline.analysis;

import io.rankline.model.Definitions;
import io.rankline.store.RecordCursor;
import io.rankline.store.Track;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.function.Predicate;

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
    for (long[] part :
        Cores.byLocations(
            source,
            selection.locations(),
            some -> countByType(source, selection.on(some), counts.length))) {
      Arrays.setAll(counts, type -> counts[type] + part[type]);
    }
    return Arrays.stream(counts).boxed().toList();
  }

  private static long[] countByType(Source source, Selection selection, int types) {
    long[] counts = new long[types];
    for (int location : selection.locations()) {
      Track track = source.track(location);
      if (!track.isEmpty()) {
        TimeBase time = source.time(location);
        long end = time.ticks(selection.toNanos());
        RecordCursor records = track.recordsFrom(time.ticks(selection.fromNanos())).reusingFields();
        while (records.next() && records.ticks() < end) {
          if (records.isEvent()) {
            counts[records.type()]++;
          }
        }
      }
    }
    return counts;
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
    return merge(
        source, everything.between(low, Long.MAX_VALUE), _ -> true, beforeLow, firstIndex, count);
  }

  static Counts counts(Source source, Selection selection) {
    long events =
        Cores.byLocations(
                source,
                selection.locations(),
                some ->
                    some.stream()
                        .mapToLong(location -> {
                          Track track = source.track(location);
                          TimeBase time = source.time(location);
                          return track.eventsBefore(time.ticks(selection.toNanos()))
                              - track.eventsBefore(time.ticks(selection.fromNanos()));
                        })
                        .sum())
            .stream()
            .mapToLong(Long::longValue)
            .sum();
    if (source.definitions().unrecorded().contains(Definitions.Unrecorded.MESSAGES)) {
      return new Counts(events, OptionalLong.empty(), OptionalLong.empty());
    }
    Traffic traffic = new MessageQueries(source, MessageScope.touching(selection)).total();
    return new Counts(events, OptionalLong.of(traffic.messages()), traffic.bytes());
  }

  /** The first events of a selection that are not hidden. */
  static List<Event> first(Source source, Selection selection, int count) {
    Hidden hidden = source.hidden();
    Predicate<RecordCursor> shown =
        records ->
            !hidden.eventTypes().contains(records.type())
                && (records.level() == 0 || !hidden.regions().contains(records.region()));
    return merge(source, selection, shown, 0, 0, count);
  }

  private static List<Event> merge(
      Source source,
      Selection selection,
      Predicate<RecordCursor> shown,
      long indexThere,
      long firstIndex,
      int count) {
    record Stream(EventReader reader, RecordCursor records, long toTicks) {
      boolean advance(Source source, Predicate<RecordCursor> shown) {
        while (reader.advance() && records.ticks() < toTicks) {
          source.checkCancelled();
          if (shown.test(records)) {
            return true;
          }
        }
        return false;
      }
    }
    PriorityQueue<Stream> streams = new PriorityQueue<>(Comparator.comparing(Stream::reader));
    for (int location : selection.locations()) {
      Track track = source.track(location);
      if (!track.isEmpty()) {
        TimeBase time = source.time(location);
        RecordCursor records = track.recordsFrom(time.ticks(selection.fromNanos()));
        Stream stream =
            new Stream(
                new EventReader(source.definitions(), location, time, records),
                records,
                time.ticks(selection.toNanos()));
        if (stream.advance(source, shown)) {
          streams.add(stream);
        }
      }
    }
    List<Event> events = new ArrayList<>();
    for (long index = indexThere; events.size() < count && !streams.isEmpty(); index++) {
      Stream earliest = streams.remove();
      if (index >= firstIndex) {
        events.add(earliest.reader.event(index));
      }
      if (earliest.advance(source, shown)) {
        streams.add(earliest);
      }
    }
    return events;
  }
}
