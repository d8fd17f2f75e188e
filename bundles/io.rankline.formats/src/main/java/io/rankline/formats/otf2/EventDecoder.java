package io.rankline.formats.otf2;

import io.rankline.formats.input.ByteWindow;
import io.rankline.formats.input.IdCache;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.ValueType;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes the event file of one location into its sink. */
final class EventDecoder {
  private static final int TIME_BYTES = 9;
  private static final int RECORDS_PER_CALL = 16;
  private static final int MOST_METRIC_VALUES = 255;

  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();

  private final Records in;
  private final LocalIds ids;
  private final EventLayouts layouts;
  private final IdCache regions;
  private final @Nullable ClockOffsets clock;
  private final EventSink sink;
  private final long[] fields = new long[2 * MOST_METRIC_VALUES];
  private long ticks;

  EventDecoder(Records in, LocalIds ids, @Nullable ClockOffsets clock, EventSink sink) {
    this.in = in;
    this.ids = ids;
    this.clock = clock;
    this.sink = sink;
    layouts = ids.archive().layouts();
    regions = ids.regions();
  }

  void decode() throws IOException {
    for (int type = in.next(); type != Records.END; type = in.next()) {
      record(type);
      while (batchOfRecords()) {
        // A call for each batch, so that the JIT need not replace a running loop.
      }
    }
  }

  /** Takes the common forms of record without the general checks; false at any other. */
  private boolean batchOfRecords() {
    for (int i = 0; i < RECORDS_PER_CALL; i++) {
      int type = in.nextIfPlain(calls());
      if (type == Records.END) {
        return false;
      }
      record(type);
    }
    return true;
  }

  /**
   * Takes times, enters and leaves, which are most of any trace, straight from the bytes, and
   * returns the index of the first other record.
   */
  private int calls() {
    byte[] bytes = in.bytes();
    int limit = in.safeLimit();
    int at = in.nextIndex();
    long[] batch = sink.batch(2);
    int first = sink.index();
    int size = first;
    long now = ticks;
    while (at < limit && size < batch.length - 1) {
      if (bytes[at] == Records.TIME) {
        now = corrected(ByteWindow.littleEndian(bytes, at + 1));
        at += TIME_BYTES;
      }
      long word = ByteWindow.littleEndian(bytes, at);
      // The commonest length has a branch of its own, so that the next read need not wait for it.
      int length = 1;
      int id = (int) word >>> 16 & 0xff;
      if (((int) word & 0xfffe) != (1 << 8 | Records.ENTER)) {
        length = (int) word >>> 8 & 0xff;
        if (((int) word & 0xfe) != Records.ENTER || length > Integer.BYTES) {
          break;
        }
        id = (int) (word >>> 16 & ~(-1L << 8 * length));
      }
      int region = regions.peek(id);
      if (region < 0) {
        break;
      }
      batch[size] = now;
      batch[size + 1] = region << 2 | ((int) word & 1);
      size += 2;
      at += 2 + length;
    }
    ticks = now;
    sink.moveTo(size);
    in.passed((size - first) >> 1);
    return at;
  }

  private long corrected(long raw) {
    ClockOffsets offsets = clock;
    return offsets == null ? raw : offsets.correct(raw);
  }

  private void record(int type) {
    switch (type) {
      case 14, 15, 18, 19 -> message(type < 18);
      case 31 -> metric();
      default -> rareRecord(type);
    }
  }

  private void rareRecord(int type) {
    switch (type) {
      case Records.TIME -> ticks = corrected(in.fixed(Long.BYTES));
      case Records.ATTRIBUTES -> attributes();
      case 10 -> emit(layouts.bufferFlush(), corrected(in.fixed(Long.BYTES)) - ticks);
      case 12, 13 -> sink.call(ticks, regions.get(in.id()), type & 1);
      case 23, 86 -> collectiveEnd();
      case 32, 33, 34 -> parameter(type);
      case 46, 47 -> copy(type == 46 ? EventKind.PUT : EventKind.GET);
      case 66, 67 -> contextCall(type & 1);
      case 83 -> programBegin();
      case 85 -> collectiveRequest();
      default -> byLayout(type);
    }
  }

  private void message(boolean isSend) {
    int at = sink.begin(isSend ? SEND : RECEIVE, ticks, 5);
    long[] batch = sink.batch(0);
    in.numbers(batch, at, 5);
    int communicator = ids.communicator((int) batch[at + 1]);
    batch[at] = ids.peer(communicator, (int) batch[at]);
    batch[at + 1] = communicator;
  }

  private void metric() {
    int id = in.id();
    int count = Math.min(in.u8(), in.remaining() / 2);
    LocalIds.Metric metric = ids.metric(id, count);
    for (int i = 0; i < count; i++) {
      fields[2 * i] = metric.counters()[i];
      fields[2 * i + 1] = Values.asDefined(in.u8(), in.number(), metric.isDouble()[i]);
    }
    sink.record(EventKind.COUNTER.ordinal(), ticks, fields, 2 * count);
  }

  private void attributes() {
    for (long left = in.number(); left > 0 && in.hasMore(); left--) {
      int name = ids.attributeName(in.id());
      int type = in.u8();
      sink.attribute(ticks, name, Values.typeOf(type), Values.read(type, in, ids));
    }
  }

  private void collectiveEnd() {
    fields[0] = EventLayouts.operation(in.u8());
    int communicator = ids.communicator(in.id());
    int root = in.id();
    fields[1] = communicator;
    fields[2] = root == EventSink.UNKNOWN ? root : ids.peer(communicator, root);
    fields[3] = in.number();
    fields[4] = in.number();
    fields[5] = in.number();
    sink.record(EventKind.COLLECTIVE_END.ordinal(), ticks, fields, 6);
  }

  private void collectiveRequest() {
    Arrays.fill(fields, 0, 5, EventSink.UNKNOWN);
    fields[5] = in.number();
    sink.record(EventKind.COLLECTIVE_BEGIN.ordinal(), ticks, fields, 6);
  }

  private void parameter(int type) {
    int name = ids.parameterName(in.id());
    if (type == 32) {
      sink.attribute(ticks, name, ValueType.LABEL, ids.string(in.id()));
    } else {
      sink.attribute(ticks, name, type == 33 ? ValueType.SIGNED : ValueType.UNSIGNED, in.number());
    }
    sink.record(layouts.parameter(), ticks, fields, 0);
  }

  private void copy(EventKind kind) {
    fields[0] = ids.member(ids.communicatorOfWindow(in.id()), in.id());
    fields[1] = in.number();
    fields[2] = in.number();
    sink.record(kind.ordinal(), ticks, fields, 3);
  }

  private void contextCall(int direction) {
    int context = in.id();
    if (direction == EventSink.ENTER) {
      sink.attribute(ticks, ids.label("context"), ValueType.CONTEXT, ids.context(context));
    }
    sink.call(ticks, ids.regionOfContext(context), direction);
  }

  private void programBegin() {
    int name = ids.string(in.id());
    for (long left = in.number(); left > 0 && in.hasMore(); left--) {
      sink.attribute(ticks, ids.label("argument"), ValueType.LABEL, ids.string(in.id()));
    }
    emit(layouts.programBegin(), name);
  }

  private void emit(int eventType, long field) {
    fields[0] = field;
    sink.record(eventType, ticks, fields, 1);
  }

  private void byLayout(int type) {
    EventLayouts.Layout layout = layouts.of(type);
    if (layout == null) {
      ids.problems().add(ProblemKind.UNKNOWN_RECORD, in::place);
    } else {
      sink.record(layout.eventType(), ticks, fields, EventLayouts.read(layout, in, ids, fields));
    }
  }
}
