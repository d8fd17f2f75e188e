package io.rankline.formats.json;

import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.CallStack;
import io.rankline.formats.output.Channels;
import io.rankline.formats.output.ReadAhead;
import io.rankline.formats.output.Timescale;
import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import io.rankline.model.TraceContent;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Writes the events of one location after another. Calls are complete events: of a begin and an end
 * in the same nanosecond, Perfetto would take the end first. For the same reason, each end of a
 * message is a slice without length that carries its flow itself.
 */
final class JsonEvents {
  private static final int ENTER = EventKind.ENTER.ordinal();
  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();
  private static final int COUNTER = EventKind.COUNTER.ordinal();
  private static final byte[] DURATION = JsonTexts.bytes(",\"dur\":");
  private static final byte[] FLOW = JsonTexts.bytes(",\"bind_id\":\"0x");
  private static final byte[] FLOW_OUT = JsonTexts.bytes("\",\"flow_out\":true");
  private static final byte[] FLOW_IN = JsonTexts.bytes("\",\"flow_in\":true");
  private static final byte[] RANK = JsonTexts.bytes(",\"args\":{\"rank\":");
  private static final byte[] COMMUNICATOR = JsonTexts.bytes(",\"communicator\":");
  private static final byte[] TAG = JsonTexts.bytes(",\"tag\":");
  private static final byte[] BYTES = JsonTexts.bytes(",\"bytes\":");
  private static final byte[] REQUEST = JsonTexts.bytes(",\"request\":");

  private final TraceContent content;
  private final Definitions definitions;
  private final ByteOutput out;
  private final Losses losses;
  private final Timescale time;
  private final JsonTexts texts;
  private final byte[][] calls;
  private final byte[][] heads;
  private final Int2ObjectOpenHashMap<byte[]> counters = new Int2ObjectOpenHashMap<>();
  private final CallStack<byte[]> stack = new CallStack<>(this::call);

  /** The location's ids, and the key of the time that follows them. */
  private byte[] place = new byte[0];

  JsonEvents(TraceContent content, ByteOutput out, Losses losses) {
    this.content = content;
    this.out = out;
    this.losses = losses;
    definitions = content.definitions();
    time =
        new Timescale(definitions.ticksPerSecond(), content.originTicks(), Timescale.NANOS, losses);
    texts = new JsonTexts(definitions);
    calls = texts.calls();
    heads = definitions.eventTypes().stream().map(JsonEvents::head).toArray(byte[][]::new);
  }

  private static byte[] head(EventType type) {
    return JsonTexts.bytes(
        type.kind() == EventKind.SEND || type.kind() == EventKind.RECEIVE
            ? JsonTexts.head('X', "message", type.name()) + ",\"dur\":0"
            : JsonTexts.head('i', "event", type.name()) + ",\"s\":\"t\"");
  }

  /** Viewers sort the events themselves. */
  void write() {
    int begun = 0;
    try (ReadAhead events = ReadAhead.byLocation(content)) {
      while (events.next()) {
        while (begun <= events.location()) {
          begin(begun++);
        }
        event(events.location(), events);
      }
    }
    while (begun < definitions.locations().size()) {
      begin(begun++);
    }
  }

  private void begin(int index) {
    Location location = definitions.locations().get(index);
    // Perfetto takes id 0 for the kernel's idle task, and a thread's id for unique in the trace.
    String ids = ",\"pid\":" + (index - location.thread() + 1) + ",\"tid\":" + (index + 1);
    out.text(index == 0 ? "" : ",");
    metadata("thread_name", ids, "name", JsonTexts.quote(location.name()));
    if (location.thread() == 0) {
      out.put(',');
      metadata("process_name", ids, "name", JsonTexts.quote(location.process()));
      out.put(',');
      metadata("process_sort_index", ids, "sort_index", Integer.toString(location.rank()));
      if (!location.node().isEmpty()) {
        out.put(',');
        metadata("process_labels", ids, "labels", JsonTexts.quote(location.node()));
      }
    }
    place = JsonTexts.bytes(ids + ",\"ts\":");
    counters.clear();
  }

  private void metadata(String name, String ids, String key, String value) {
    out.text("\n{\"ph\":\"M\",\"name\":\"" + name + "\"" + ids);
    out.text(",\"args\":{\"" + key + "\":" + value + "}}");
  }

  private void event(int location, RecordStream event) {
    int type = event.type();
    long nanos = time.timeOf(event.ticks());
    if (type == ENTER) {
      stack.enter(event.attributes().isEmpty() ? calls[event.region()] : annotated(event), nanos);
    } else if (type == LEAVE) {
      if (!stack.leave(event.level(), nanos)) {
        losses.add(Loss.Kind.OVERLAPS, 1);
      }
      dropAttributes(event);
    } else if (type == SEND || type == RECEIVE) {
      message(location, event, nanos);
    } else if (type == COUNTER) {
      counters(location, event.fields(), nanos);
      dropAttributes(event);
    } else {
      List<EventType.Field> names = definitions.eventTypes().get(type).fields();
      out.put(heads[type]).text(texts.arguments(names, event.fields(), event.attributes()));
      end(nanos);
    }
  }

  private void dropAttributes(RecordStream event) {
    if (!event.attributes().isEmpty()) {
      losses.add(Loss.Kind.ATTRIBUTES, event.attributes().size());
    }
  }

  private byte[] annotated(RecordStream enter) {
    return JsonTexts.bytes(
        new String(calls[enter.region()], StandardCharsets.UTF_8)
            + texts.arguments(List.of(), new long[0], enter.attributes()));
  }

  private void call(byte[] head, long start, long end) {
    out.put(head).put(DURATION);
    micros(end - start);
    end(start);
  }

  private void end(long nanos) {
    out.put(place);
    micros(nanos);
    out.put('}');
  }

  private void micros(long nanos) {
    out.decimal(nanos / 1000);
    if (nanos % 1000 != 0) {
      out.put('.').decimal(nanos % 1000, 3);
    }
  }

  private void message(int location, RecordStream half, long nanos) {
    out.put(heads[half.type()]);
    RecordStream.Partner partner = half.partner();
    if (partner != null) {
      flow(location, half.type() == SEND, nanos, partner);
    }
    long[] fields = half.fields();
    out.put(RANK).decimal(definitions.locations().get((int) fields[Channels.PEER]).rank());
    if (fields[Channels.COMMUNICATOR] >= 0) {
      out.put(COMMUNICATOR).put(texts.communicator((int) fields[Channels.COMMUNICATOR]));
    }
    number(TAG, fields[Channels.TAG]);
    number(BYTES, fields[Channels.BYTES]);
    number(REQUEST, fields[Channels.REQUEST]);
    for (RecordStream.Attribute attribute : half.attributes()) {
      out.text("," + JsonTexts.quote(definitions.labels().get(attribute.label())) + ":");
      out.text(JsonTexts.quote(attribute.describe(definitions)));
    }
    out.put('}');
    end(nanos);
  }

  private void number(byte[] key, long value) {
    if (value != EventSink.UNKNOWN) {
      out.put(key).decimal(value);
    }
  }

  /** A flow must begin at the end that a viewer meets first, or it is dropped. */
  private void flow(int location, boolean sends, long nanos, RecordStream.Partner partner) {
    long lead = time.nearest(partner.ticks()) - nanos;
    boolean isFirst =
        lead != 0
            ? lead > 0
            : location == partner.location() ? sends : location < partner.location();
    out.put(FLOW).hex(partner.message()).put(isFirst ? FLOW_OUT : FLOW_IN);
    if (sends && lead < 0) {
      losses.add(Loss.Kind.BACKWARD_MESSAGES, 1);
    }
  }

  private void counters(int location, long[] fields, long nanos) {
    for (int i = 0; i < fields.length; i += 2) {
      int index = (int) fields[i];
      Counter counter = definitions.counters().get(index);
      double value = counter.value(fields[i + 1]);
      if (!Double.isFinite(value)) {
        losses.addRecord(Loss.Kind.RECORDS, COUNTER);
        continue;
      }
      if (!counters.containsKey(index)) {
        counters.put(index, texts.counter(index, definitions.locations().get(location)));
      }
      out.put(counters.get(index));
      if (value == (long) value && Math.abs(value) < 0x1p53) {
        out.decimal((long) value);
      } else {
        out.text(Double.toString(value));
      }
      out.put('}');
      end(nanos);
    }
  }
}
