package io.rankline.analysis;

import io.rankline.model.Definitions;
import io.rankline.model.EventSink;
import io.rankline.model.TraceException;
import io.rankline.store.OpenFrames;
import io.rankline.store.RecordCursor;
import io.rankline.store.Track;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The part of a trace that is converted, and the clock that it is written by. A <i>row</i> is the
 * index of a location in the new trace.
 */
final class Cut {
  /** Written times stay below this, so that sums and differences of two cannot overflow. */
  private static final double LATEST_TICKS = 0x1.fp62;

  private static final int RECORDS_BETWEEN_CHECKS = 1 << 16;

  private final Source source;
  private final int[] locations;
  private final int[] rows;
  private final int[] endpoints;
  private final long[] froms;
  private final long[] tos;
  private final Clock[] clocks;
  private final Definitions definitions;
  private final long firstTicks;
  private final double nanosPerTick;

  /** New ticks for each of the source's. An edited clock needs nanoseconds. */
  private final long scale;

  private final long zeroTicks;
  private final long originTicks;
  private final Map<Long, Long> tags;
  private boolean cutsTime;

  Cut(Source source, Conversion conversion) throws TraceException {
    this.source = source;
    tags = conversion.details().tags();
    Definitions all = source.definitions();
    Optional<Selection> selection = conversion.cut();
    locations =
        selection.isEmpty()
            ? IntStream.range(0, all.locations().size()).toArray()
            : selection.get().locations().stream()
                .mapToInt(index -> index)
                .sorted()
                .distinct()
                .toArray();
    rows = new int[all.locations().size()];
    endpoints = new int[rows.length];
    Arrays.fill(rows, EventSink.UNKNOWN);
    Arrays.fill(endpoints, EventSink.UNKNOWN);
    for (int row = size() - 1; row >= 0; row--) {
      rows[locations[row]] = row;
      endpoints[all.locations().get(locations[row]).endpoint()] = row;
    }
    clocks = IntStream.of(locations).mapToObj(source.clocks()::of).toArray(Clock[]::new);
    froms = new long[size()];
    tos = new long[size()];
    Arrays.fill(froms, Long.MIN_VALUE);
    Arrays.fill(tos, Long.MAX_VALUE);
    selection.ifPresent(this::bound);

    firstTicks = source.index().firstTicks();
    nanosPerTick = 1e9 / (double) all.ticksPerSecond();
    boolean edited = Stream.of(clocks).anyMatch(clock -> clock != Clock.RECORDED);
    scale = edited ? (long) Math.ceil(nanosPerTick) : 1;
    double earliest = 0;
    double latest = 0;
    for (int row = 0; row < size(); row++) {
      Track track = track(row);
      if (!track.isEmpty()) {
        earliest = Math.min(earliest, shown(row, track.origin()));
        latest = Math.max(latest, shown(row, track.origin() + track.entry().length()));
      }
    }
    if (latest - earliest > LATEST_TICKS
        || (latest - earliest) * nanosPerTick / scale > LATEST_TICKS) {
      throw new TraceException(conversion.output(), "the trace would last too long to be written");
    }
    // The source's times stay, unless they would be negative or overflow.
    double first = (double) firstTicks * scale;
    boolean stays = first + earliest >= 0 && first + latest < LATEST_TICKS;
    zeroTicks = stays ? firstTicks * scale : -Math.round(earliest);
    originTicks = zeroTicks + Math.round(earliest);
    definitions = EditedDefinitions.of(all, this, conversion, all.ticksPerSecond() * scale);
  }

  /** The tag to write for a recorded one. */
  long tag(long recorded) {
    return tags.isEmpty() ? recorded : tags.getOrDefault(recorded, recorded);
  }

  private void bound(Selection selection) {
    for (int row = 0; row < size(); row++) {
      Track track = track(row);
      long from = source.time(locations[row]).ticks(selection.fromNanos());
      long to = source.time(locations[row]).ticks(selection.toNanos());
      if (!track.isEmpty() && from > track.origin()) {
        froms[row] = from;
        cutsTime = true;
      }
      if (!track.isEmpty() && to <= track.origin() + track.entry().length()) {
        tos[row] = to;
        cutsTime = true;
      }
    }
  }

  /** The new ticks since the source's first record. */
  private double shown(int row, long ticks) {
    return clocks[row].shown((double) (ticks - firstTicks) * nanosPerTick) / nanosPerTick * scale;
  }

  /** The time to write for a time of the source. */
  long written(int row, long ticks) {
    return zeroTicks
        + (clocks[row] == Clock.RECORDED
            ? (ticks - firstTicks) * scale
            : Math.round(shown(row, ticks)));
  }

  long originTicks() {
    return originTicks;
  }

  Definitions definitions() {
    return definitions;
  }

  int size() {
    return locations.length;
  }

  int location(int row) {
    return locations[row];
  }

  /** The row of a location of the source; unknown if it is left out or unknown itself. */
  int row(long location) {
    return location < 0 ? EventSink.UNKNOWN : rows[(int) location];
  }

  /** The same for the row that stands for an endpoint. */
  int endpointRow(long endpoint) {
    return endpoint < 0 ? EventSink.UNKNOWN : endpoints[(int) endpoint];
  }

  Track track(int row) {
    return source.index().track(locations[row]);
  }

  /** The first of the source's ticks in the cut. */
  long from(int row) {
    return froms[row];
  }

  /** The first after it. */
  long to(int row) {
    return tos[row];
  }

  boolean cutsTime() {
    return cutsTime;
  }

  /** Whether anything is left out. */
  boolean isPartial() {
    return cutsTime || size() < rows.length;
  }

  long events(int row) {
    return track(row).eventsBefore(tos[row]) - track(row).eventsBefore(froms[row]);
  }

  /** Hands on a row's events in a range that are no enter or leave, each with its position. */
  void forEachOther(
      int row, long from, long to, Converter converter, ObjIntConsumer<RecordCursor> action) {
    if (track(row).isEmpty()) {
      return;
    }
    RecordCursor records = track(row).recordsFrom(from);
    int position = 0;
    for (long seen = 1; records.next() && records.ticks() < to; seen++) {
      if (records.level() == 0 && records.isEvent()) {
        action.accept(records, position++);
      }
      if (seen % RECORDS_BETWEEN_CHECKS == 0) {
        converter.advance(0);
      }
    }
  }

  boolean isEmpty() {
    return IntStream.range(0, size())
        .allMatch(row -> events(row) == 0 && OpenFrames.before(track(row), tos[row]).isEmpty());
  }
}
