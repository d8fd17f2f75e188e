package io.rankline.analysis;

import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.store.RecordCursor;
import io.rankline.store.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Finds the first mark of each kind in each pixel. The index does not say where marks are, so it
 * decodes the range, but leaps to the next pixel once one has all kinds that the trace holds.
 */
final class MarkQuery {
  /** A leap costs about as much as stepping over this many records. */
  private static final int RECORDS_PER_LEAP = 64;

  private static final int RECORDS_BETWEEN_CHECKS = 1 << 16;

  private final Source source;
  private final Selection selection;
  private final int pixels;
  private final List<EventType> types;

  /** By event type, the bit of its kind of mark, or 0. */
  private final int[] bits;

  private int wanted;

  MarkQuery(Source source, Selection selection, int pixels, Set<Mark.Kind> kinds) {
    this.source = source;
    this.selection = selection;
    this.pixels = pixels;
    types = source.definitions().eventTypes();
    List<Long> events = source.index().manifest().eventsByType();
    bits = new int[types.size()];
    for (int type = 0; type < bits.length; type++) {
      if (type < events.size()
          && events.get(type) > 0
          && !source.hidden().eventTypes().contains(type)) {
        bits[type] =
            Mark.Kind.of(types.get(type).kind())
                .filter(kinds::contains)
                .map(kind -> 1 << kind.ordinal())
                .orElse(0);
        wanted |= bits[type];
      }
    }
  }

  List<Mark> run() {
    if (wanted == 0) {
      return List.of();
    }
    return Cores.byLocations(
            source,
            selection.locations(),
            some -> {
              List<Mark> marks = new ArrayList<>();
              some.forEach(location -> scan(location, marks));
              return marks;
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private void scan(int location, List<Mark> marks) {
    Track track = source.track(location);
    if (track.isEmpty()) {
      return;
    }
    TimeBase time = source.time(location);
    long border = time.ticks(selection.fromNanos());
    long to = time.ticks(selection.toNanos());
    RecordCursor records = track.recordsFrom(border);
    int seen = 0;
    int idle = 0;
    int collective = -1;
    for (int steps = 1; records.next() && (records.ticks() < to || collective >= 0); steps++) {
      if (steps % RECORDS_BETWEEN_CHECKS == 0) {
        source.checkCancelled();
      }
      if (seen == wanted && collective < 0 && records.ticks() < border) {
        if (++idle == RECORDS_PER_LEAP) {
          records = track.recordsFrom(border);
        }
      } else if (records.level() != 0) {
        collective = records.enters() ? collective : -1; // its end lies within its call
      } else if (records.isEvent()) {
        int type = records.type();
        if (collective >= 0 && type == EventKind.COLLECTIVE_END.ordinal()) {
          marks.set(collective, ended(marks.get(collective), mark(location, time, records)));
          collective = -1;
        } else if (bits[type] != 0 && records.ticks() < to) {
          if (records.ticks() >= border) {
            border =
                time.ticks(
                    selection.border(
                        selection.pixelOf(time.nanos(records.ticks()), pixels) + 1, pixels));
            seen = 0;
            idle = 0;
          }
          boolean begins = type == EventKind.COLLECTIVE_BEGIN.ordinal();
          collective = begins ? -1 : collective;
          if ((seen & bits[type]) == 0) {
            seen |= bits[type];
            collective = begins ? marks.size() : collective;
            marks.add(mark(location, time, records));
          }
        }
      }
    }
  }

  private Mark mark(int location, TimeBase time, RecordCursor records) {
    EventKind recorded = types.get(records.type()).kind();
    Mark.Kind kind = Mark.Kind.of(recorded).orElse(Mark.Kind.COLLECTIVE);
    long[] fields = records.fields();
    int peerField =
        switch (kind) {
          case COLLECTIVE -> 2;
          case PUT, GET -> 0;
          default -> fields.length;
        };
    OptionalLong peer = field(fields, peerField);
    long duration = recorded == EventKind.COLLECTIVE ? field(fields, 6).orElse(0) : 0;
    return new Mark(
        location,
        kind,
        records.type(),
        time.nanos(records.ticks()),
        time.nanos(records.ticks() + duration),
        peer.isPresent() ? OptionalInt.of((int) peer.getAsLong()) : OptionalInt.empty(),
        field(fields, peerField + 1));
  }

  private static OptionalLong field(long[] fields, int index) {
    return index < fields.length && fields[index] >= 0
        ? OptionalLong.of(fields[index])
        : OptionalLong.empty();
  }

  private static Mark ended(Mark begin, Mark end) {
    return new Mark(
        begin.location(),
        begin.kind(),
        begin.type(),
        begin.startNanos(),
        end.startNanos(),
        begin.peer().isPresent() ? begin.peer() : end.peer(),
        begin.bytes().isPresent() ? begin.bytes() : end.bytes());
  }
}
