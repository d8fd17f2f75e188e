package io.rankline.analysis;

import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.ValueType;
import io.rankline.store.RecordCursor;
import java.util.ArrayList;
import java.util.List;

/** Steps through the events of one location, and puts them in words on request. */
final class EventReader implements Comparable<EventReader> {
  private static final ValueType[] VALUE_TYPES = ValueType.values();

  private final Definitions definitions;
  private final int location;
  private final TimeBase time;
  private final RecordCursor records;
  private final List<Event.Field> attributes = new ArrayList<>();
  private long nanos;

  EventReader(Definitions definitions, int location, TimeBase time, RecordCursor records) {
    this.definitions = definitions;
    this.location = location;
    this.time = time;
    this.records = records;
  }

  /** Moves to the next event; false if there is none. */
  boolean advance() {
    attributes.clear();
    while (records.next()) {
      if (records.isEvent()) {
        nanos = time.nanos(records.ticks());
        return true;
      }
      if (records.level() == 0) {
        long[] fields = records.fields();
        String name = definitions.labels().get((int) fields[0]);
        if (records.type() == EventKind.TEXT.ordinal()) {
          attributes.add(new Event.Field(name, EventSink.textOf(fields)));
        } else {
          add(attributes, name, VALUE_TYPES[(int) fields[1]], fields[2]);
        }
      }
    }
    return false;
  }

  Event event(long index) {
    List<Event.Field> fields = new ArrayList<>();
    int region = records.region();
    if (records.level() == 0) {
      long[] values = records.fields();
      boolean isStrayLeave = records.type() == EventKind.LEAVE.ordinal();
      region = isStrayLeave ? (int) values[0] : records.regionAt(records.depth());
      addFields(fields, definitions.eventTypes().get(records.type()), values);
    }
    fields.addAll(attributes);
    return new Event(index, nanos, location, records.type(), region, fields);
  }

  private void addFields(List<Event.Field> fields, EventType type, long[] values) {
    if (type.kind() == EventKind.COUNTER) {
      for (int i = 0; i < values.length; i += 2) {
        Counter counter = definitions.counters().get((int) values[i]);
        String value =
            counter.scale() == 1
                ? counter.type().describe(values[i + 1], definitions)
                : Double.toString(counter.value(values[i + 1]));
        fields.add(new Event.Field(counter.name(), value));
      }
    }
    boolean isMessage = type.kind() == EventKind.SEND || type.kind() == EventKind.RECEIVE;
    // The request of a message that was stored whole only pairs its ends.
    int count =
        isMessage && values[1] == EventSink.PAIRED
            ? 4
            : Math.min(values.length, type.fields().size());
    for (int i = 0; i < count; i++) {
      add(fields, type.fields().get(i).name(), type.fields().get(i).type(), values[i]);
    }
  }

  private void add(List<Event.Field> fields, String name, ValueType type, long value) {
    if (type.isRecorded(value)) {
      fields.add(new Event.Field(name, type.describe(value, definitions)));
    }
  }

  @Override
  public int compareTo(EventReader other) {
    return nanos != other.nanos
        ? Long.compare(nanos, other.nanos)
        : Integer.compare(location, other.location);
  }
}
