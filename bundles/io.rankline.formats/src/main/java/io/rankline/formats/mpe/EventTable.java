package io.rankline.formats.mpe;

import io.rankline.formats.color.StateStyles;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntCollection;
import java.util.List;

/**
 * What the numbered event types of one log stand for: the start or the end of a state, or a lone
 * event. Once it is filled, any thread may record events through it.
 */
public final class EventTable {
  /** The type of a message's send. */
  public static final int SEND = -101;

  /** The type of a message's receive. */
  public static final int RECEIVE = -102;

  /** The type of a named constant, such as {@code MPI_PROC_NULL}. */
  public static final int CONSTANT = -201;

  /** The fields of a lone event that carries a number. */
  public static final List<EventType.Field> DATA =
      List.of(new EventType.Field("data", ValueType.SIGNED));

  /** Further types without a definition share one, and carry their number as an attribute. */
  private static final int MOST_UNDEFINED_TYPES = 1 << 12;

  private static final int UNDEFINED = -1;

  private final DefinitionsBuilder definitions;
  private final List<EventType.Field> fields;
  private final StateStyles styles = new StateStyles();
  private final int dataLabel;
  private final int typeLabel;
  private final int textLabel;

  /**
   * The index of a region or an event type, above the two low bits of an {@link EventSink} code.
   */
  private final Int2IntOpenHashMap codes = new Int2IntOpenHashMap();

  /** A table for a format whose events do or do not carry a number. */
  public EventTable(DefinitionsBuilder definitions, boolean eventsHaveData) {
    this.definitions = definitions;
    fields = eventsHaveData ? DATA : List.of();
    dataLabel = definitions.label("data");
    typeLabel = definitions.label("type");
    textLabel = definitions.label("text");
    codes.defaultReturnValue(UNDEFINED);
  }

  /** Whether a type stands for something. */
  public boolean isDefined(int type) {
    return codes.containsKey(type);
  }

  /** Defines a state, unless its start type is taken. States come before lone events. */
  public void defineState(int start, int end, String name, String style) {
    if (!isDefined(start)) {
      int region =
          definitions.addRegion(
              styles.region(start, name.isEmpty() ? "state " + start : name, style));
      codes.put(start, region << 2 | EventSink.ENTER);
      codes.putIfAbsent(end, region << 2 | EventSink.LEAVE);
    }
  }

  /** Defines a lone event. A type that is taken keeps its meaning. */
  public void defineEvent(int type, String name, String style) {
    String shown = name.isEmpty() ? "event " + type : name;
    int index =
        definitions.addEventType(
            new EventType(shown, EventKind.MARKER, fields, StateStyles.colorOf(style)));
    codes.putIfAbsent(type, index << 2 | EventSink.OTHER);
  }

  /** Makes lone events of those types that stand for nothing yet. */
  public void defineRest(IntCollection types) {
    types
        .intStream()
        .filter(type -> !isDefined(type))
        .limit(MOST_UNDEFINED_TYPES)
        .forEachOrdered(type -> defineEvent(type, type == CONSTANT ? "constant" : "", ""));
  }

  /** The label for the free text of an event. */
  public int textLabel() {
    return textLabel;
  }

  /** Records an event. {@code data} is 0 in a format that has none. */
  public void record(EventSink sink, long ticks, int type, long data) {
    int code = codes.get(type);
    if ((code & 3) == EventSink.OTHER) {
      if (fields.isEmpty()) {
        sink.record(code >> 2, ticks);
      } else {
        sink.record(code >> 2, ticks, data);
      }
      return;
    }
    if (data != 0) {
      sink.attribute(ticks, dataLabel, ValueType.SIGNED, data);
    }
    if (code == UNDEFINED) {
      sink.attribute(ticks, typeLabel, ValueType.SIGNED, type);
      sink.record(EventKind.MARKER.ordinal(), ticks);
    } else {
      sink.call(ticks, code >> 2, code & 1);
    }
  }
}
