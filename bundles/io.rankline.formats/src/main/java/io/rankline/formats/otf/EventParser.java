package io.rankline.formats.otf;

import io.rankline.formats.input.TextInput;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Region;
import io.rankline.model.TraceReader;
import io.rankline.model.ValueType;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Parses the event file of one stream into the sinks of its processes. */
final class EventParser {
  /** The name of the attribute that holds a record's source line. */
  static final String SOURCE = "source";

  private static final int MOST_FIELDS = 8;
  private static final long NO_PROCESS = -1;
  private static final int BYTE_ARRAY = 11;

  private final TextInput in;
  private final StreamIds ids;
  private final OtfDefinitions definitions;
  private final TraceReader.Output output;
  private final long[] fields = new long[MOST_FIELDS];
  private final int sourceLabel;
  private final int functionLabel;
  private final int commentLabel;
  private final PlainCalls plain;
  private @Nullable EventSink current;
  private long process = NO_PROCESS;
  private long ticks;

  /** The first bytes of the present line. */
  private long lineStart;

  private boolean timed;
  private boolean awaitsRecord;
  private long openCalls;

  EventParser(TextInput in, StreamIds ids, TraceReader.Output output) {
    this.in = in;
    this.ids = ids;
    this.output = output;
    definitions = ids.definitions();
    plain = new PlainCalls(definitions.regions().size());
    sourceLabel = definitions.builder().label(SOURCE);
    functionLabel =
        definitions.hasNamesakes()
            ? definitions.builder().label(Region.NAMESAKE_ID)
            : EventSink.UNKNOWN;
    commentLabel = definitions.builder().label("text");
  }

  void parse() throws IOException {
    while (in.nextLine()) {
      if (!line()) {
        unreadable();
      }
    }
    // A last line without an end may be whole. It is not if the run stops in the middle there.
    // Writers make the file of a stream only once they have a record for it.
    if (in.isCutOff() || awaitsRecord || !timed || (in.lastLineIsOpen() && openCalls > 0)) {
      in.problem(ProblemKind.TRUNCATED_FILE);
    }
  }

  private void unreadable() {
    if (in.inOpenLastLine()) {
      awaitsRecord = true;
    } else if (timed) {
      in.malformed(); // what stands before the first time is a title
    }
  }

  private boolean line() {
    int first = in.peek();
    if (TextInput.isHex(first)) {
      return plainCalls() || time();
    }
    lineStart = in.word();
    if (first == '*') {
      return process();
    }
    EventSink sink = current;
    if (sink == null) {
      return first == '#';
    }
    awaitsRecord = false;
    if ((first == 'E' || first == 'L') && !Keyword.isLetter(in.peekSecond())) {
      in.skip();
      in.skipBlanks();
      return call(sink, first == 'E');
    }
    return first == '#' ? comment(sink) : Keyword.isLetter(first) && record(sink);
  }

  private boolean plainCalls() {
    EventSink sink = current;
    if (sink == null || !plain.take(in, sink)) {
      return false;
    }
    ticks = plain.ticks();
    openCalls += plain.opened();
    awaitsRecord = plain.awaitsRecord();
    return true;
  }

  private boolean time() {
    long word = in.word();
    int start = in.position();
    long time = in.hex();
    plain.learnTime(word, in.position() - start, time);
    if (!in.atLineEnd()) {
      return false;
    }
    // OTF's library ends each stream of a finished run with its last time once more.
    awaitsRecord |= !timed || time != ticks || openCalls > 0;
    ticks = time;
    timed = true;
    return true;
  }

  private boolean process() {
    in.skip();
    in.skipBlanks();
    long id = in.hex();
    boolean whole = in.atLineEnd() && timed;
    if (!timed && id != 0 && in.atLineEnd()) {
      in.malformed(); // what stood above it was no title, but a damaged time
    }
    plain.learnProcess(in.peek() == '\n' ? lineStart : PlainCalls.NO_LINE);
    return (whole && id == process) || switchTo(id, whole && !in.inOpenLastLine());
  }

  private boolean switchTo(long id, boolean whole) {
    int location = whole ? ids.recorder(id) : EventSink.UNKNOWN;
    process = location == EventSink.UNKNOWN ? NO_PROCESS : id;
    current = location == EventSink.UNKNOWN ? null : output.sink(location);
    return current != null;
  }

  private boolean call(EventSink sink, boolean enters) {
    long function = in.hex();
    boolean isPlain = in.atLineEnd();
    if (!isPlain && !readFields(sink, function, 1)) {
      return false;
    }
    int region = enters || function != 0 ? ids.region(function) : EventSink.INNERMOST;
    int direction = enters ? EventSink.ENTER : EventSink.LEAVE;
    if (enters && ids.isNamesake(function)) {
      sink.attribute(ticks, functionLabel, ValueType.NUMBER, function);
    } else if (isPlain && in.peek() == '\n') {
      plain.learnCall(lineStart, region, direction);
    }
    sink.call(ticks, region, direction);
    openCalls += enters ? 1 : -1;
    return true;
  }

  /** Reads the values after the first, by position. One more than needed is a source location. */
  private boolean readFields(EventSink sink, long first, int needed) {
    fields[0] = first;
    int count = 1;
    for (; count < MOST_FIELDS && Keyword.isLetter(in.skipBlanks()); count++) {
      Keyword.skip(in);
      fields[count] = in.hex();
    }
    if (count < needed || !in.atLineEnd()) {
      return false;
    }
    if (count > needed && fields[needed] != 0) {
      sink.attribute(ticks, sourceLabel, ValueType.LABEL, ids.source(fields[needed]));
    }
    return true;
  }

  private boolean record(EventSink sink) {
    Keyword keyword = Keyword.read(in);
    switch (keyword) {
      case ENTER, LEAVE -> {
        return call(sink, keyword == Keyword.ENTER);
      }
      case KEY_VALUE -> {
        return keyValue(sink);
      }
      default -> {
        int needed = fieldsOf(keyword);
        if (needed == 0) {
          if (keyword != Keyword.SNAPSHOT) {
            in.problem(ProblemKind.UNKNOWN_RECORD);
          }
        } else if (readFields(sink, in.hex(), needed)) {
          emit(sink, keyword, needed);
        } else {
          return false;
        }
        return true;
      }
    }
  }

  private static int fieldsOf(Keyword keyword) {
    return switch (keyword) {
      case PROCESS_BEGIN, PROCESS_END, NO_OPERATION, COLLECTIVE_END, FILE_BEGIN -> 1;
      case COUNTER -> 2;
      case RMA_END -> 3;
      case SEND, RECEIVE, OLD_FILE_END -> 4;
      case FILE_OPERATION, FILE_END, PUT, GET -> 5;
      case COLLECTIVE, COLLECTIVE_BEGIN -> 6;
      default -> 0;
    };
  }

  private void emit(EventSink sink, Keyword keyword, int count) {
    long[] f = fields;
    switch (keyword) {
      case SEND ->
          sink.send(ticks, ids.peer(f[0]), ids.communicator(f[3]), f[2], f[1], EventSink.UNKNOWN);
      case RECEIVE ->
          sink.receive(
              ticks, ids.peer(f[0]), ids.communicator(f[3]), f[2], f[1], EventSink.UNKNOWN);
      case COUNTER -> counter(sink, ids.counter(f[0]), f[1]);
      default -> emitRare(sink, keyword, count);
    }
  }

  private void counter(EventSink sink, int counter, long bits) {
    sink.counter(ticks, counter, definitions.countsInFloats(counter) ? widenFloat(bits) : bits);
  }

  private static long widenFloat(long bits) {
    return Double.doubleToRawLongBits(Float.intBitsToFloat((int) bits));
  }

  private void emitRare(EventSink sink, Keyword keyword, int count) {
    long[] f = fields;
    switch (keyword) {
      case COLLECTIVE -> {
        f[6] = f[5];
        collective(f[1], f[2], f[3], f[4], EventSink.UNKNOWN);
        sink.record(EventKind.COLLECTIVE.ordinal(), ticks, f, 7);
      }
      case COLLECTIVE_BEGIN -> {
        collective(f[2], f[3], f[4], f[5], f[1]);
        sink.record(EventKind.COLLECTIVE_BEGIN.ordinal(), ticks, f, 6);
      }
      case COLLECTIVE_END -> {
        f[5] = f[0];
        Arrays.fill(f, 0, 5, EventSink.UNKNOWN);
        sink.record(EventKind.COLLECTIVE_END.ordinal(), ticks, f, 6);
      }
      case PUT, GET -> {
        f[0] = ids.peer(f[1]);
        f[1] = f[4];
        f[2] = f[3];
        sink.record(
            (keyword == Keyword.PUT ? EventKind.PUT : EventKind.GET).ordinal(), ticks, f, 3);
      }
      case RMA_END -> {
        f[0] = ids.peer(f[0]);
        f[1] = ids.communicator(f[1]);
        sink.record(definitions.eventType(keyword), ticks, f, count);
      }
      case FILE_OPERATION, FILE_END, OLD_FILE_END -> {
        f[0] = ids.file(f[0]);
        sink.record(definitions.eventType(keyword), ticks, f, count);
      }
      default ->
          sink.record(
              definitions.eventType(keyword), ticks, f, keyword == Keyword.FILE_BEGIN ? 1 : 0);
    }
  }

  private void collective(long group, long root, long sent, long received, long matchingId) {
    fields[0] = ids.operation(fields[0]);
    fields[1] = ids.communicator(group);
    fields[2] = ids.peer(root);
    fields[3] = sent;
    fields[4] = received;
    fields[5] = matchingId;
  }

  private boolean keyValue(EventSink sink) {
    int key = ids.key(in.hex());
    in.skipBlanks();
    Keyword.skip(in);
    long type = in.hex();
    in.skipBlanks();
    Keyword.skip(in);
    if (type == BYTE_ARRAY) {
      in.textBehindTo(sink, ticks, key, in.skipTo('L'));
      return true;
    }
    long bits = in.hex();
    if (!in.atLineEnd() || type < 0 || type > BYTE_ARRAY) {
      return false;
    }
    // The types: char, then int8, uint8 and so on up to uint64, then float and double.
    if (type >= 9) {
      sink.attribute(ticks, key, ValueType.DOUBLE, type == 9 ? widenFloat(bits) : bits);
    } else if (type % 2 == 1) {
      int unused = Long.SIZE - (Byte.SIZE << (int) (type / 2));
      sink.attribute(ticks, key, ValueType.SIGNED, bits << unused >> unused);
    } else {
      sink.attribute(ticks, key, ValueType.UNSIGNED, bits);
    }
    return true;
  }

  /** With a quoted text, {@code #} begins an event. Without, a person has added a remark. */
  private boolean comment(EventSink sink) {
    in.skip();
    Keyword.skip(in);
    if (in.peek() == '"') {
      in.skip();
      in.textBehindTo(sink, ticks, commentLabel, in.skipTo('"'));
      sink.record(definitions.commentType(), ticks, fields, 0);
    }
    return true;
  }
}
