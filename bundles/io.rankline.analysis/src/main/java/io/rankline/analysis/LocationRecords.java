package io.rankline.analysis;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.RecordStream;
import io.rankline.model.ValueType;
import io.rankline.store.OpenFrames;
import io.rankline.store.RecordCursor;
import io.rankline.store.Track;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The events of one location in a {@link Cut}: the enters of the calls that are open at its start,
 * all that lies in it, and the leaves of the calls that are open at its end.
 */
final class LocationRecords implements RecordStream {
  private static final int ENTER = EventKind.ENTER.ordinal();
  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();

  private static final int TEXT = EventKind.TEXT.ordinal();
  private static final int POST = EventKind.RECEIVE_POST.ordinal();
  private static final int COUNTER = EventKind.COUNTER.ordinal();
  private static final int STANDARD_TYPES = EventKind.values().length;
  private static final int EVENTS_BETWEEN_REPORTS = 1 << 12;
  private static final ValueType[] VALUE_TYPES = ValueType.values();
  private static final long[] NO_FIELDS = {};

  /** An event that stands before or after those in the cut. */
  private record Added(
      long ticks, int type, int region, int level, long[] fields, List<Attribute> attributes) {}

  private final Converter converter;
  private final Cut cut;
  private final int row;
  private final CutFilter filter;
  private final Track track;
  private final long to;
  private final Deque<Added> added = new ArrayDeque<>(0);

  private final boolean isSampled;

  /** In a sampled trace: the enters of the present instant. */
  private final Deque<Added> entering = new ArrayDeque<>(0);

  /** Null once it has passed the cut. */
  private @Nullable RecordCursor records;

  private long passed;
  private long ticks;
  private int type;
  private int region;
  private int level;
  private long[] fields = NO_FIELDS;
  private List<Attribute> attributes = List.of();

  LocationRecords(Converter converter, Cut cut, int row, CutFilter filter) {
    this.converter = converter;
    this.cut = cut;
    this.row = row;
    this.filter = filter;
    track = cut.track(row);
    to = cut.to(row);
    isSampled = track.paths() != null;
    if (!track.isEmpty()) {
      records = begin(cut.from(row));
    }
  }

  private RecordCursor begin(long from) {
    RecordCursor start = track.recordsFrom(from);
    // A call that ends as the cut begins is not open in it.
    RecordCursor scout = track.recordsFrom(from);
    while (from < to
        && scout.next()
        && scout.ticks() == from
        && scout.level() != 0
        && !scout.enters()) {
      start.next();
    }
    for (int at = 1; at <= start.depth(); at++) {
      long entered = start.startAt(at);
      int open = start.regionAt(at);
      added.add(new Added(entered, ENTER, open, at, NO_FIELDS, attributesOfEnter(entered, open)));
    }
    for (long request : filter.earlyPosts()) {
      added.add(new Added(from, POST, 0, 0, new long[] {request}, List.of()));
    }
    return start;
  }

  private List<Attribute> attributesOfEnter(long time, int entered) {
    RecordCursor scout = track.recordsFrom(time);
    while (!isSampled && step(scout) && scout.ticks() == time) {
      if (scout.enters() && scout.region() == entered) {
        return attributes;
      }
    }
    return List.of();
  }

  /** Moves a cursor to its next record that is no attribute, and gathers those on the way. */
  private boolean step(RecordCursor cursor) {
    if (!attributes.isEmpty()) {
      attributes = List.of();
    }
    while (cursor.next()) {
      if (cursor.level() != 0 || cursor.isEvent()) {
        return true;
      }
      gather(cursor.type(), cursor.fields());
    }
    return false;
  }

  private void gather(int kind, long[] values) {
    ValueType valueType = kind == TEXT ? ValueType.LABEL : VALUE_TYPES[(int) values[1]];
    long bits = kind == TEXT ? 0 : valueType == ValueType.LOCATION ? cut.row(values[2]) : values[2];
    if (values[0] >= 0 && valueType.isRecorded(bits)) {
      attributes = attributes.isEmpty() ? new ArrayList<>() : attributes;
      attributes.add(
          new Attribute(
              (int) values[0], valueType, bits, kind == TEXT ? EventSink.textOf(values) : null));
    }
  }

  @Override
  public boolean next() {
    RecordCursor cursor = records;
    while (cursor != null && added.isEmpty()) {
      if (!step(cursor) || cursor.ticks() >= to) {
        end();
        break;
      }
      if (++passed % EVENTS_BETWEEN_REPORTS == 0) {
        converter.reached(row, passed);
      }
      if (isSampled) {
        takeSampled(cursor);
        continue;
      }
      ticks = cut.written(row, cursor.ticks());
      level = cursor.level();
      if (level != 0) {
        type = cursor.enters() ? ENTER : LEAVE;
        region = cursor.region();
        return true;
      }
      if (takeOther(cursor)) {
        return true;
      }
    }
    return nextAdded();
  }

  /** A path that lasts no time, as that of the last sample, is no call. */
  private void takeSampled(RecordCursor cursor) {
    if (!entering.isEmpty() && entering.getLast().ticks != cursor.ticks()) {
      addEntering();
    }
    if (cursor.level() == 0) {
      filter.dropSample();
    } else if (cursor.enters() || entering.pollLast() == null) {
      int change = cursor.enters() ? ENTER : LEAVE;
      (cursor.enters() ? entering : added)
          .add(
              new Added(
                  cursor.ticks(), change, cursor.region(), cursor.level(), NO_FIELDS, List.of()));
    }
  }

  private void addEntering() {
    added.addAll(entering);
    entering.clear();
  }

  private boolean nextAdded() {
    Added next = added.poll();
    if (next == null) {
      return false;
    }
    ticks = cut.written(row, next.ticks);
    type = next.type;
    region = next.region;
    level = next.level;
    fields = next.fields;
    attributes = next.attributes;
    return true;
  }

  private void end() {
    records = null;
    addEntering();
    converter.reached(row, passed);
    List<OpenFrames.Frame> open = OpenFrames.before(track, to);
    IntArrayList order =
        IntArrayList.toList(IntStream.range(0, open.size()).map(i -> open.size() - 1 - i));
    order.sort((a, b) -> Long.compare(open.get(a).endTicks(), open.get(b).endTicks()));
    BitSet ended = new BitSet();
    for (int index : order) {
      int at = index + 1 - ended.get(0, index).cardinality();
      OpenFrames.Frame frame = open.get(index);
      added.add(new Added(frame.endTicks(), LEAVE, frame.region(), at, NO_FIELDS, List.of()));
      ended.set(index);
    }
  }

  /** Takes an event that leaves the stack as it is; false if it is left out. */
  private boolean takeOther(RecordCursor cursor) {
    type = cursor.type();
    fields = cursor.fields();
    if (!filter.keeps(type, cursor.ticks(), fields)) {
      return false;
    }
    if (type == SEND || type == RECEIVE) {
      fields[0] = cut.endpointRow(fields[0]);
      fields[2] = cut.tag(fields[2]);
      if (fields[1] == EventSink.PAIRED) {
        fields[1] = EventSink.UNKNOWN;
        fields[4] = EventSink.UNKNOWN; // it only paired the ends
      }
    } else if (type != COUNTER) {
      mapFields(cursor.ticks());
    }
    return true;
  }

  private void mapFields(long time) {
    List<EventType.Field> names = cut.definitions().eventTypes().get(type).fields();
    int given = fields.length;
    if (type < STANDARD_TYPES && given < names.size()) {
      fields = Arrays.copyOf(fields, names.size());
      Arrays.fill(fields, given, fields.length, EventSink.UNKNOWN);
    }
    for (int i = 0; i < Math.min(fields.length, names.size()); i++) {
      ValueType valueType = names.get(i).type();
      if (valueType == ValueType.LOCATION) {
        fields[i] = cut.row(fields[i]);
      } else if (valueType == ValueType.TICKS && fields[i] > 0) {
        fields[i] = cut.written(row, time + fields[i]) - ticks;
      }
    }
  }

  @Override
  public long ticks() {
    return ticks;
  }

  @Override
  public int type() {
    return type;
  }

  @Override
  public int region() {
    return region;
  }

  @Override
  public int level() {
    return level;
  }

  @Override
  public long[] fields() {
    return fields;
  }

  @Override
  public List<Attribute> attributes() {
    return attributes;
  }

  @Override
  public @Nullable Partner partner() {
    return filter.partner();
  }
}
