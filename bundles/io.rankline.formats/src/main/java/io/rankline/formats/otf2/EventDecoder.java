package io.rankline.formats.otf2;

import io.rankline.formats.input.ByteWindow;
import io.rankline.formats.input.IdCache;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.IntArrays;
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

  /** By local id: the code for entering the region, plus one; 0 while it is not known. */
  private int[] enterCodes = new int[256];

  private long rawTicks;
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

  /** Takes enters and leaves up to the next other record, and returns that one's index. */
  private int calls() {
    long[] batch = sink.batch(2);
    int first = sink.index();
    int at = calls(in.bytes(), in.nextIndex(), in.safeLimit(), batch, first);
    in.passed((sink.index() - first) >> 1);
    ClockOffsets offsets = clock;
    if (offsets != null) {
      offsets.correct(batch, first, sink.index());
    }
    ticks = corrected(rawTicks);
    return at;
  }

  /**
   * Times, enters and leaves are most of any trace. This loop calls nothing, since the JIT would
   * keep all its variables in memory for the sake of even a rare call.
   */
  private int calls(byte[] bytes, int from, int limit, long[] batch, int first) {
    int[] codes = enterCodes;
    long now = rawTicks;
    int at = from;
    int size = first;
    for (; size < batch.length - 1 && at < limit; size += 2) {
      if (bytes[at] == Records.TIME) {
        now = ByteWindow.littleEndian(bytes, at + 1);
        at += TIME_BYTES;
      }
      int word = (int) ByteWindow.littleEndian(bytes, at);
      // Each length has a branch, so that the next read need not wait for this one.
      int length = 3;
      int id = word >>> 16 & 0xff;
      if ((word & 0xfffe) == (2 << 8 | Records.ENTER)) {
        length = 4;
        id = word >>> 16;
      } else if ((word & 0xfffe) == Records.ENTER) {
        length = 2;
        id = 0;
      } else if ((word & 0xfffe) != (1 << 8 | Records.ENTER)) {
        break;
      }
      if (id >= codes.length || codes[id] == 0) {
        break;
      }
      batch[size] = now;
      batch[size + 1] = codes[id] - 1 + (word & 1);
      at += length;
    }
    rawTicks = now;
    sink.moveTo(size);
    return at;
  }

  /** Takes an enter or a leave whose id is large, or new to {@link #enterCodes}. */
  private void call(int id, int direction) {
    int region = regions.get(id);
    if (id >>> Short.SIZE == 0) {
      enterCodes = IntArrays.grow(enterCodes, id + 1);
      enterCodes[id] = (region << 2 | EventSink.ENTER) + 1;
    }
    sink.call(ticks, region, direction);
  }

  private long corrected(long raw) {
    ClockOffsets offsets = clock;
    return offsets == null ? raw : offsets.correct(raw);
  }

  private void record(int type) {
    switch (type) {
      case 14, 15, 18, 19 -> message(type < 18);
      case 12, 13 -> call(in.id(), type & 1);
      case 31 -> metric();
      default -> rareRecord(type);
    }
  }

  private void rareRecord(int type) {
    switch (type) {
      case Records.TIME -> {
        rawTicks = in.fixed(Long.BYTES);
        ticks = corrected(rawTicks);
      }
      case Records.ATTRIBUTES -> attributes();
      case 10 -> emit(layouts.bufferFlush(), in.fixed(Long.BYTES) - rawTicks);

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
      sink.attribute(ticks, ids.label(EventLayouts.ARGUMENT), ValueType.LABEL, ids.string(in.id()));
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
