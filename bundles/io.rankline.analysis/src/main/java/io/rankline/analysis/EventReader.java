package io.rankline.analysis;

import io.rankline.model.CallingContext;
import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.MpiOperation;
import io.rankline.model.ValueType;
import io.rankline.store.RecordCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Steps through the events of one location, and puts them in words on request. */
final class EventReader implements Comparable<EventReader> {
  private static final ValueType[] VALUE_TYPES = ValueType.values();
  private static final MpiOperation[] OPERATIONS = MpiOperation.values();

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
        String name = describe(ValueType.LABEL, fields[0]);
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
                ? describe(counter.type(), values[i + 1])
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
    boolean recorded =
        switch (type) {
          case UNSIGNED, SIGNED, DOUBLE -> true;
          case NUMBER, TICKS -> value != EventSink.UNKNOWN;
          default -> value >= 0;
        };
    if (recorded) {
      fields.add(new Event.Field(name, describe(type, value)));
    }
  }

  private String describe(ValueType type, long value) {
    return switch (type) {
      case NUMBER, UNSIGNED -> Long.toUnsignedString(value);
      case SIGNED -> Long.toString(value);
      case DOUBLE -> Double.toString(Double.longBitsToDouble(value));
      case TICKS ->
          String.format(
              Locale.ROOT, "%.9f s", (double) value / (double) definitions.ticksPerSecond());
      case OPERATION -> OPERATIONS[(int) value].name().toLowerCase(Locale.ROOT);
      case LABEL -> definitions.labels().get((int) value);
      case LOCATION -> definitions.locations().get((int) value).label();
      case REGION -> definitions.regions().get((int) value).name();
      case COMMUNICATOR -> definitions.communicators().get((int) value).name();
      case CONTEXT -> context(definitions.contexts().get((int) value));
    };
  }

  private String context(CallingContext context) {
    String name = definitions.regions().get(context.region()).name();
    return context.source() == null ? name : name + " at " + context.source();
  }

  @Override
  public int compareTo(EventReader other) {
    return nanos != other.nanos
        ? Long.compare(nanos, other.nanos)
        : Integer.compare(location, other.location);
  }
}
