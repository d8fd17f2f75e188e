package io.rankline.model;

import java.util.ArrayList;
import java.util.List;

/** The meaning of a record, and the fields that every record of that meaning has. */
public enum EventKind {
  ENTER("Enter"),
  LEAVE("Leave"),
  /** No event: a value that belongs to the next one. Holds label, {@link ValueType} and value. */
  ATTRIBUTE("Attribute"),
  /** No event: text that belongs to the next one. See {@link EventSink#text}. */
  TEXT("Text"),
  /** A sample of the call stack. */
  SAMPLE("Sample", field("context", ValueType.CONTEXT)),
  /** A message leaves. The request is unknown for a blocking send. */
  SEND("Send", message("to")),
  /** A message has arrived. The request is unknown for a blocking receive. */
  RECEIVE("Receive", message("from")),
  SEND_COMPLETE("Send complete", number("request")),
  RECEIVE_POST("Receive posted", number("request")),
  REQUEST_TEST("Request tested", number("request")),
  REQUEST_CANCEL("Request cancelled", number("request")),
  /** Formats differ in whether the begin or the end tells the details; the other has unknowns. */
  COLLECTIVE_BEGIN("Collective begin", collective()),
  COLLECTIVE_END("Collective end", collective()),
  /** A whole collective in one record, written when it begins. */
  COLLECTIVE("Collective", collective(field("duration", ValueType.TICKS))),
  /** Any number of pairs: the index of a counter, and the bits of its value. */
  COUNTER("Counter"),
  /** A one-sided write, or a copy to a GPU. */
  PUT("Put", field("to", ValueType.LOCATION), number("bytes"), number("id")),
  /** A one-sided read, or a copy from a GPU. */
  GET("Get", field("from", ValueType.LOCATION), number("bytes"), number("id")),
  FORK("Thread fork", number("threads")),
  JOIN("Thread join"),
  TEAM_BEGIN("Thread team begin", field("team", ValueType.COMMUNICATOR)),
  TEAM_END("Thread team end", field("team", ValueType.COMMUNICATOR)),
  /** A lone event that the program's author wanted to see. Traces define types of this kind. */
  MARKER("Marker"),
  /** A file operation. Traces define types of this kind. */
  IO("I/O"),
  /** Anything else. Traces define types of this kind. */
  OTHER("Event");

  @SuppressWarnings("ImmutableEnumChecker") // a record around an immutable list
  private final EventType standardType;

  EventKind(String label, EventType.Field... fields) {
    standardType = new EventType(label, this, List.of(fields), Definitions.NO_COLOR);
  }

  /** The type that stands at this kind's ordinal in {@link Definitions#eventTypes}. */
  public EventType standardType() {
    return standardType;
  }

  private static EventType.Field field(String name, ValueType type) {
    return new EventType.Field(name, type);
  }

  private static EventType.Field number(String name) {
    return field(name, ValueType.NUMBER);
  }

  private static EventType.Field[] message(String peer) {
    return new EventType.Field[] {
      field(peer, ValueType.LOCATION),
      field("communicator", ValueType.COMMUNICATOR),
      number("tag"),
      number("bytes"),
      number("request")
    };
  }

  private static EventType.Field[] collective(EventType.Field... more) {
    List<EventType.Field> fields =
        new ArrayList<>(
            List.of(
                field("operation", ValueType.OPERATION),
                field("communicator", ValueType.COMMUNICATOR),
                field("root", ValueType.LOCATION),
                number("sent"),
                number("received"),
                number("request")));
    fields.addAll(List.of(more));
    return fields.toArray(new EventType.Field[0]);
  }
}
