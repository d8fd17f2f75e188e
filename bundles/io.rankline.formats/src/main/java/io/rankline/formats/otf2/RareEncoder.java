package io.rankline.formats.otf2;

import io.rankline.model.CallingContext;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.MpiOperation;
import io.rankline.model.RecordStream;
import io.rankline.model.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the events of one location that are neither calls, messages, collectives nor counters. */
final class RareEncoder {
  private static final int OPENMP = 3;
  private static final int STRING_PARAMETER = 0;

  /** These and all attributes fit a chunk. */
  private static final int MOST_ARGUMENTS = 1 << 14;

  private final Definitions definitions;
  private final GlobalWriter global;
  private final EventOutput out;
  private final Losses losses;
  private final boolean fromOtf2;

  /** The index does not say which window a copy goes through, so it gets the last one named. */
  private long window;

  private int context = EventSink.UNKNOWN;

  RareEncoder(Definitions definitions, GlobalWriter global, EventOutput out, Losses losses) {
    this.definitions = definitions;
    this.global = global;
    this.out = out;
    this.losses = losses;
    fromOtf2 = definitions.format().equals("otf2");
  }

  void write(EventType type, RecordStream event) {
    long ticks = event.ticks();
    long[] fields = event.fields();
    if (type.kind() == EventKind.MARKER
        || type.kind() == EventKind.IO
        || type.kind() == EventKind.OTHER) {
      if (!fromOtf2 || !writeOwn(type.name(), event)) {
        plain(type, event);
      }
      return;
    }
    out.attach(event.attributes());
    switch (type.kind()) {
      case PUT, GET -> {
        int id = global.handles().window(window);
        int remote =
            fields[0] < 0 ? EventSink.UNKNOWN : global.topology().position((int) fields[0]);
        ChunkOutput record = out.begin(ticks, type.kind() == EventKind.PUT ? 46 : 47, 4);
        record.number(id).number(remote).number(fields[1]).number(fields[2]).end();
      }
      case FORK -> out.begin(ticks, 53, 2).u8(OPENMP).number(fields[0]).end();
      case JOIN -> out.begin(ticks, 54, 1).u8(OPENMP).end();
      case TEAM_BEGIN -> out.begin(ticks, 55, 1).number(fields[0]).end();
      case TEAM_END -> out.begin(ticks, 56, 1).number(fields[0]).end();
      case SAMPLE ->
          out.begin(ticks, 68, 3)
              .number(fields[0])
              .number(unwindDistance((int) fields[0], false))
              .number(0)
              .end();
      default -> throw new IllegalArgumentException(type.name() + " is not rare");
    }
  }

  /** One more than the frames of a context that are new since the last, which it then replaces. */
  int unwindDistance(int next, boolean enters) {
    Set<Integer> before = new HashSet<>(path(context));
    int fresh = (int) path(next).stream().takeWhile(frame -> !before.contains(frame)).count();
    context = next;
    return 1 + Math.max(fresh, enters ? 1 : 0);
  }

  void leftContext(int left) {
    context = definitions.contexts().get(left).parent();
  }

  /** From the inside out. A damaged trace's parents may form a ring. */
  private List<Integer> path(int innermost) {
    List<CallingContext> all = definitions.contexts();
    return IntStream.iterate(innermost, frame -> frame >= 0, frame -> all.get(frame).parent())
        .limit(all.size())
        .boxed()
        .toList();
  }

  /** Writes a record that came from OTF2 as what it was; false if its name is none of OTF2's. */
  private boolean writeOwn(String name, RecordStream event) {
    long ticks = event.ticks();
    List<RecordStream.Attribute> all = event.attributes();
    switch (name) {
      case EventLayouts.BUFFER_FLUSH -> {
        out.attach(all);
        out.begin(ticks, 10, 1).u64(ticks + event.fields()[0]).end();
      }
      case EventLayouts.PARAMETER -> {
        if (all.isEmpty()) {
          return false;
        }
        out.attach(all.subList(0, all.size() - 1));
        parameter(ticks, all.getLast());
      }
      case EventLayouts.PROGRAM_BEGIN -> programBegin(event);
      default -> {
        EventLayouts.Row row = EventLayouts.named(name);
        if (row == null) {
          return false;
        }
        out.attach(all);
        byLayout(row, ticks, event.fields());
      }
    }
    return true;
  }

  private void parameter(long ticks, RecordStream.Attribute value) {
    int type =
        value.type() == ValueType.SIGNED
            ? 1
            : value.type() == ValueType.UNSIGNED ? 2 : STRING_PARAMETER;
    int id = global.parameter(definitions.labels().get(value.label()), type);
    long number =
        type == STRING_PARAMETER ? global.string(value.describe(definitions)) : value.bits();
    out.begin(ticks, 32 + type, 2).number(id).signed(number).end();
  }

  private void programBegin(RecordStream event) {
    Map<Boolean, List<RecordStream.Attribute>> areArguments =
        event.attributes().stream()
            .collect(
                Collectors.partitioningBy(
                    one -> definitions.labels().get(one.label()).equals(EventLayouts.ARGUMENT)));
    List<RecordStream.Attribute> all = areArguments.getOrDefault(true, List.of());
    int[] arguments =
        all.stream()
            .limit(MOST_ARGUMENTS)
            .mapToInt(one -> global.string(one.describe(definitions)))
            .toArray();
    losses.add(Loss.Kind.ATTRIBUTES, all.size() - arguments.length);
    long label = event.fields()[0];
    int name = label < 0 ? EventSink.UNKNOWN : global.string(definitions.labels().get((int) label));
    out.attach(areArguments.getOrDefault(false, List.of()));
    ChunkOutput record = out.begin(event.ticks(), 83, arguments.length + 2);
    record.number(name).number(arguments.length);
    IntStream.of(arguments).forEach(record::number);
    record.end();
  }

  private void byLayout(EventLayouts.Row row, long ticks, long[] fields) {
    if (Records.isUnframed(row.recordType())) {
      out.unframed(ticks, row.recordType(), fields[0]);
      return;
    }
    ChunkOutput record = out.begin(ticks, row.recordType(), row.letters().length());
    for (int i = 0; i < row.letters().length(); i++) {
      long value = i < fields.length ? fields[i] : EventLayouts.UNDEFINED_SIGNED;
      switch (row.letters().charAt(i)) {
        case 'b' -> record.u8((int) value);
        case 'p' -> record.u8(0);
        case 'g' -> record.number(EventSink.UNKNOWN);
        case 'i' -> record.signed(value);
        case 'o' -> record.u8((int) value - MpiOperation.BARRIER.ordinal());
        case 'w' -> {
          window = value;
          record.number(global.handles().window(value));
        }
        case 'h' -> record.number(global.handles().handle(value));
        case 'f' -> record.number(global.handles().file(value));
        default -> record.number(value);
      }
    }
    record.end();
  }

  /** OTF2 has no lone events. A parameter "event" holds the name, and attributes the fields. */
  private void plain(EventType type, RecordStream event) {
    losses.addRecord(Loss.Kind.PLAIN_RECORDS, event.type());
    long[] fields = event.fields();
    for (int i = 0; i < Math.min(fields.length, type.fields().size()); i++) {
      EventType.Field field = type.fields().get(i);
      if (field.type().isRecorded(fields[i])) {
        out.attach(field.name(), -1 - i, field.type(), fields[i], null);
      }
    }
    out.attach(event.attributes());
    int id = global.parameter("event", STRING_PARAMETER);
    int name = global.string(type.name());
    out.begin(event.ticks(), 32, 2).number(id).number(name).end();
  }
}
