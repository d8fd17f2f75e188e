package io.rankline.formats.clog;

import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.input.Slice;
import io.rankline.formats.mpe.BlockFile;
import io.rankline.formats.mpe.BlockRecords;
import io.rankline.formats.mpe.EventTable;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.TraceReader;
import java.io.IOException;

/** Decodes the events in a slice of a CLOG file. */
record ClogDecoder(BlockFile blocks, EventTable events, ProcessRows rows) implements Slice.Decoder {
  private static final int BODY = ClogRecords.BODY;
  private static final int TEXT = BODY + 16;
  private static final int TEXT_BYTES = 16;

  @Override
  public void decode(int slice, TraceReader.Output output) throws IOException {
    try (ClogRecords in = new ClogRecords(blocks, slice, output)) {
      while (in.next()) {
        if (!in.isSound()) {
          in.problem(ProblemKind.MALFORMED_RECORD);
        } else if (in.type == ClogRecords.RAW_EVENT || in.type == ClogRecords.MESSAGE) {
          event(in, output.sink(rows.location(in.process, 0)));
        }
      }
    }
  }

  private void event(ClogRecords in, EventSink sink) {
    long ticks = BlockRecords.nanos(in.doubleAt(0));
    int type = in.intAt(BODY);
    boolean isMessage = type == EventTable.SEND || type == EventTable.RECEIVE;
    if (in.type == ClogRecords.MESSAGE) {
      if (isMessage) {
        message(sink, ticks, type, in.intAt(BODY + 8), in.intAt(BODY + 4), in.intAt(BODY + 16));
      } else {
        events.record(sink, ticks, type, 0);
      }
    } else if (isMessage) {
      messageInText(in, sink, ticks, type);
    } else if (type != EventTable.CONSTANT) {
      in.textTo(sink, ticks, events.textLabel(), TEXT, in.textLength(TEXT, TEXT_BYTES));
      events.record(sink, ticks, type, in.intAt(BODY + 4));
    }
  }

  /** The text is {@code tag size}. A long tag can push the size out of the field. */
  private void messageInText(ClogRecords in, EventSink sink, long ticks, int type) {
    int end = TEXT + in.textLength(TEXT, TEXT_BYTES);
    int blank = TEXT;
    while (blank < end && in.byteAt(blank) != ' ') {
      blank++;
    }
    boolean negative = in.byteAt(TEXT) == '-';
    long tag = digits(in, negative ? TEXT + 1 : TEXT, blank);
    if (tag == EventSink.UNKNOWN) {
      in.problem(ProblemKind.MALFORMED_RECORD);
    } else {
      message(
          sink, ticks, type, in.intAt(BODY + 4), negative ? -tag : tag, digits(in, blank + 1, end));
    }
  }

  private static long digits(ClogRecords in, int from, int to) {
    long value = 0;
    int at = from;
    for (; at < to && in.byteAt(at) >= '0' && in.byteAt(at) <= '9'; at++) {
      value = value * 10 + in.byteAt(at) - '0';
    }
    return at == from ? EventSink.UNKNOWN : value;
  }

  private void message(EventSink sink, long ticks, int type, int partner, long tag, long bytes) {
    rows.message(sink, ticks, type == EventTable.SEND, partner, EventSink.UNKNOWN, tag, bytes);
  }
}
