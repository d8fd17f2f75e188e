package io.rankline.model;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Takes the records of one location, as primitives, and hands them on in batches. Batches keep
 * decoding and indexing in small loops of their own, which the JIT compiles early and well.
 *
 * <p>A batch is a row of records: the time in ticks, a code, and the record's fields. The code's
 * two low bits tell an enter, a leave and any other record apart.
 */
public final class EventSink {
  /** The value of a field that the trace does not record. */
  public static final int UNKNOWN = -1;

  /**
   * In place of a communicator, for formats that store messages whole: the send and the receive
   * that carry the same request belong together.
   */
  public static final int PAIRED = -2;

  /** In place of a region: the leave ends whichever region is innermost. */
  public static final int INNERMOST = -1;

  /** In place of an interval's length: the trace does not record its end. */
  public static final long ENDLESS = Long.MAX_VALUE;

  /** The low bits of the code of an enter, whose other bits are the region. */
  public static final int ENTER = 0;

  /** The low bits of the code of a leave, whose other bits are the region. */
  public static final int LEAVE = 1;

  /** The low bits of any other code: see {@link #type} and {@link #fieldCount}. */
  public static final int OTHER = 2;

  /** The most bytes of one text that are kept. */
  public static final int MAX_TEXT_BYTES = 1 << 16;

  /** The most fields of one record. */
  public static final int MAX_FIELDS = 2 + MAX_TEXT_BYTES / Long.BYTES;

  private static final int INTERVAL = EventKind.ENTER.ordinal();
  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();
  private static final int COUNTER = EventKind.COUNTER.ordinal();

  /** The receiver of batches. */
  public interface Drain {
    /**
     * Takes the first {@code size} words of a batch, and returns the array to fill next, which may
     * be the same one.
     */
    long[] drain(long[] words, int size);
  }

  private final Drain drain;
  private long[] words;
  private int size;

  /** A sink that fills {@code words} first. */
  public EventSink(long[] words, Drain drain) {
    this.words = words;
    this.drain = drain;
  }

  /** The code of a record that is no enter or leave. */
  public static long code(int type, int fieldCount) {
    return (long) fieldCount << 32 | (long) type << 2 | OTHER;
  }

  /** The index of the event type in the code of a record that is no enter or leave. */
  public static int type(long code) {
    return (int) code >>> 2;
  }

  /** The number of fields after the code of a record that is no enter or leave. */
  public static int fieldCount(long code) {
    return (int) (code >>> 32);
  }

  /** A region begins. */
  public void enter(long ticks, int region) {
    call(ticks, region, ENTER);
  }

  /** The latest open instance of a region, or {@link #INNERMOST}, ends. */
  public void leave(long ticks, int region) {
    call(ticks, region, LEAVE);
  }

  /** An {@link #ENTER} or a {@link #LEAVE}, for readers that tell them apart without a branch. */
  public void call(long ticks, int region, int direction) {
    int at = reserve(2);
    long[] batch = words;
    batch[at] = ticks;
    batch[at + 1] = (long) region << 2 | direction;
  }

  /**
   * The batch, with room for {@code count} words at {@link #index}, for a decoder's innermost loop,
   * which writes enters and leaves there itself and then calls {@link #moveTo}.
   */
  public long[] batch(int count) {
    if (size + count > words.length) {
      makeRoom(count);
    }
    return words;
  }

  /** The index of the next word in the batch. */
  public int index() {
    return size;
  }

  /** Takes the batch as filled up to an index. */
  public void moveTo(int index) {
    size = index;
  }

  /**
   * A whole call, in a trace that is {@link TraceReader#unordered}. Of two with the same start and
   * length, the first is the outer one.
   */
  public void interval(long ticks, long length, int region) {
    int at = begin(INTERVAL, ticks, 2);
    words[at] = length;
    words[at + 1] = region;
  }

  /** A message leaves for the location {@code peer}, which is an endpoint or unknown. */
  public void send(long ticks, int peer, int communicator, long tag, long bytes, long request) {
    message(SEND, ticks, peer, communicator, tag, bytes, request);
  }

  /** A message has arrived from the location {@code peer}, which is an endpoint or unknown. */
  public void receive(long ticks, int peer, int communicator, long tag, long bytes, long request) {
    message(RECEIVE, ticks, peer, communicator, tag, bytes, request);
  }

  private void message(
      int type, long ticks, int peer, int communicator, long tag, long bytes, long request) {
    int at = begin(type, ticks, 5);
    long[] batch = words;
    batch[at] = peer;
    batch[at + 1] = communicator;
    batch[at + 2] = tag;
    batch[at + 3] = bytes;
    batch[at + 4] = request;
  }

  /** One sample of one counter. */
  public void counter(long ticks, int counter, long bits) {
    int at = begin(COUNTER, ticks, 2);
    words[at] = counter;
    words[at + 1] = bits;
  }

  /** A record of the type with this index, with the first {@code count} of {@code fields}. */
  public void record(int type, long ticks, long[] fields, int count) {
    int at = begin(type, ticks, count);
    long[] batch = words;
    for (int i = 0; i < count; i++) { // records are too short for arraycopy to pay
      batch[at + i] = fields[i];
    }
  }

  /** A record without fields. */
  public void record(int type, long ticks) {
    begin(type, ticks, 0);
  }

  /** A record with one field. */
  public void record(int type, long ticks, long field) {
    int at = begin(type, ticks, 1);
    words[at] = field;
  }

  /** A value that belongs to the next event. {@code label} is the index of its name. */
  public void attribute(long ticks, int label, ValueType type, long bits) {
    int at = begin(EventKind.ATTRIBUTE.ordinal(), ticks, 3);
    words[at] = label;
    words[at + 1] = type.ordinal();
    words[at + 2] = bits;
  }

  /**
   * UTF-8 text that belongs to the next event. Its fields are the label of its name, its length,
   * and its bytes, eight to a field, the first byte lowest.
   */
  public void text(long ticks, int label, byte[] bytes, int offset, int length) {
    int kept = Math.min(length, MAX_TEXT_BYTES);
    int packed = (kept + 7) / 8;
    int at = begin(EventKind.TEXT.ordinal(), ticks, 2 + packed);
    words[at] = label;
    words[at + 1] = kept;
    Arrays.fill(words, at + 2, at + 2 + packed, 0);
    for (int i = 0; i < kept; i++) {
      words[at + 2 + i / 8] |= (bytes[offset + i] & 0xffL) << (i % 8 * 8);
    }
  }

  /** The text in the fields of a record that {@link #text} wrote. */
  public static String textOf(long[] fields) {
    byte[] bytes = new byte[(int) fields[1]];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (fields[2 + i / 8] >>> (i % 8 * 8));
    }
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** Hands on what has gathered. Readers need not call it. */
  public void flush() {
    words = drain.drain(words, size);
    size = 0;
  }

  /** Begins a record, and returns where in the {@link #batch} the caller is to put its fields. */
  public int begin(int type, long ticks, int fields) {
    int at = reserve(2 + fields);
    words[at] = ticks;
    words[at + 1] = code(type, fields);
    return at + 2;
  }

  private int reserve(int count) {
    batch(count);
    int at = size;
    size = at + count;
    return at;
  }

  private void makeRoom(int count) {
    flush();
    if (count > words.length) {
      words = new long[count];
    }
  }
}
