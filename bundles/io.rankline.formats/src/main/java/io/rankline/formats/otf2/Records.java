package io.rankline.formats.otf2;

import io.rankline.formats.input.ByteSource;
import io.rankline.formats.input.ByteWindow;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.TraceReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Walks the chunks and records of one OTF2 file, and reads their fields. A damaged record costs the
 * rest of its chunk, since only a chunk's start can be found again.
 */
final class Records implements Closeable {
  static final int END = -1;
  static final int CHUNK_HEADER = 3;
  static final int LITTLE_ENDIAN = 0x42;
  static final int BIG_ENDIAN = 0x23;
  static final int TIME = 5;
  static final int ATTRIBUTES = 6;
  static final int ENTER = 12;

  private static final int END_OF_CHUNK = 0;
  private static final int END_OF_FILE = 2;
  private static final int HEADER_BYTES = 18;
  private static final int LONGEST_FRAME = 10;
  private static final int LONGEST_PLAIN = 9 + 2 + 255;
  private static final int ALL_ONES = 255;

  /** A bit for each type of event that has no length, but exactly one compressed integer. */
  private static final long UNFRAMED =
      1L << 12 | 1L << 13 | 1L << 16 | 1L << 17 | 1L << 20 | 1L << 21 | 1L << 24 | 1L << 28
          | 1L << 29 | 1L << 30;

  private final Path file;
  private final long chunkSize;
  private final boolean holdsEvents;
  private final Problems problems;
  private final ByteWindow window;

  private byte[] bytes;
  private int position;
  private int end;
  private long chunkEnd;
  private int safeLimit;
  private boolean bigEndian;
  private long eventsDue;
  private boolean finished;

  Records(Path file, long chunkSize, boolean holdsEvents, TraceReader.Output output)
      throws IOException {
    this.file = file;
    this.chunkSize = chunkSize;
    this.holdsEvents = holdsEvents;
    problems = output.problems();
    window = new ByteWindow(ByteSource.of(file, output), output);
    bytes = window.bytes();
  }

  static boolean isUnframed(int eventType) {
    return eventType < Long.SIZE && (UNFRAMED >>> eventType & 1) != 0;
  }

  /** Moves to the fields of the next record and returns its type, or {@link #END}. */
  int next() throws IOException {
    while (!finished) {
      position = end;
      if (window.offset(position) >= chunkEnd) {
        beginChunk();
      } else if (!available(1)) {
        cutOff();
      } else if (bytes[position] == END_OF_CHUNK || bytes[position] == END_OF_FILE) {
        finished = bytes[position] == END_OF_FILE;
        // Zeros in place of records look like the end of a chunk, but its header tells.
        problems.add(
            ProblemKind.MALFORMED_RECORD, Math.max(0, Math.min(eventsDue, chunkSize)), this::place);
        skipChunk();
      } else {
        int type = bytes[position] & 0xff;
        if (frame(type)) {
          findSafeLimit();
          eventsDue -= type > ATTRIBUTES ? 1 : 0;
          return type;
        }
      }
    }
    return END;
  }

  /** Finds where the fields of the record at the position begin and end. */
  private boolean frame(int type) throws IOException {
    available(LONGEST_FRAME);
    int second = bytes[position + 1] & 0xff;
    int header = 1;
    long length;
    if (holdsEvents && type == TIME) {
      length = Long.BYTES;
    } else if (holdsEvents && isUnframed(type)) {
      length = second == ALL_ONES ? 1 : second <= Long.BYTES ? 1 + second : -1;
    } else {
      header = second == ALL_ONES ? LONGEST_FRAME : 2;
      length = second == ALL_ONES ? wordAt(position + 2) : second;
    }
    if (position + Math.max(header, 2) > window.limit()) {
      cutOff();
    } else if (length < 0 || length > chunkEnd - window.offset(position + header)) {
      problems.add(ProblemKind.MALFORMED_RECORD, this::place);
      skipChunk();
    } else if (!available(header + (int) length)) {
      cutOff();
    } else {
      position += header;
      end = position + (int) length;
      return true;
    }
    return false;
  }

  private void beginChunk() throws IOException {
    chunkEnd += chunkSize;
    if (!available(HEADER_BYTES)) {
      cutOff();
    } else if (bytes[position] != CHUNK_HEADER
        || (bytes[position + 1] != LITTLE_ENDIAN && bytes[position + 1] != BIG_ENDIAN)) {
      problems.add(ProblemKind.MALFORMED_RECORD, this::place);
      skipChunk();
    } else {
      bigEndian = bytes[position + 1] == BIG_ENDIAN;
      eventsDue = holdsEvents ? wordAt(position + 10) - wordAt(position + 2) + 1 : 0;
      end = position + HEADER_BYTES;
    }
  }

  private void skipChunk() throws IOException {
    if (!finished) {
      slide(chunkEnd - window.offset(0), 0);
      if (window.limit() == 0) {
        cutOff();
      }
    }
  }

  private void cutOff() {
    position = window.limit();
    problems.add(ProblemKind.TRUNCATED_FILE, this::place);
    finished = true;
  }

  private boolean available(int count) throws IOException {
    if (position + count > window.limit() && !window.ended()) {
      slide(position, count);
    }
    return position + count <= window.limit();
  }

  private void slide(long from, int wanted) throws IOException {
    window.slide(from, wanted);
    bytes = window.bytes();
    position = 0;
    end = 0;
  }

  /** The current place, for a problem. */
  String place() {
    return Anchor.shortName(file) + ", byte " + window.offset(position);
  }

  /** The window's array, for a decoder that takes the commonest records itself. */
  byte[] bytes() {
    return bytes;
  }

  /** The index in {@link #bytes} of the record after the current one. */
  int nextIndex() {
    return end;
  }

  /** A time and any record with a one-byte length lie in the chunk if they start before this. */
  int safeLimit() {
    return safeLimit;
  }

  private void findSafeLimit() {
    long limit = Math.min(window.limit(), chunkEnd - window.offset(0));
    safeLimit = bigEndian || finished ? 0 : (int) limit - LONGEST_PLAIN;
  }

  /** Notes events that the caller has decoded itself. */
  void passed(int events) {
    eventsDue -= events;
  }

  /**
   * The same as {@link #next} for the event at an index, if it needs none of the general checks;
   * else {@link #END}, and {@link #next} goes on from there.
   */
  int nextIfPlain(int index) {
    end = index;
    if (index >= safeLimit) {
      return END;
    }
    int type = bytes[index] & 0xff;
    int length = bytes[index + 1] & 0xff;
    boolean unframed = isUnframed(type);
    if (type < ATTRIBUTES || length > (unframed ? Long.BYTES : ALL_ONES - 1)) {
      return END;
    }
    position = index + (unframed ? 1 : 2);
    end = index + 2 + length;
    eventsDue -= type > ATTRIBUTES ? 1 : 0;
    return type;
  }

  /** Whether the record has more fields. Older versions lack the last ones. */
  boolean hasMore() {
    return position < end;
  }

  /** The number of bytes left in the record, which bounds the length of any list in it. */
  int remaining() {
    return Math.max(0, end - position);
  }

  /** A byte; 0 past the record's end. */
  int u8() {
    return position < end ? bytes[position++] & 0xff : 0;
  }

  /** An integer of a fixed number of bytes; {@link EventSink#UNKNOWN} past the record's end. */
  long fixed(int length) {
    int at = position;
    if (at + length > end) {
      position = end;
      return EventSink.UNKNOWN;
    }
    position = at + length;
    return integer(ByteWindow.littleEndian(bytes, at), length);
  }

  /** A compressed integer; {@link EventSink#UNKNOWN} if it is undefined or the record lacks it. */
  long number() {
    int length = hasMore() ? u8() : ALL_ONES;
    return length > Long.BYTES ? EventSink.UNKNOWN : fixed(length);
  }

  /** Reads {@code count} of them into an array. */
  void numbers(long[] into, int from, int count) {
    int i = bigEndian ? from : shortNumbers(into, from, from + count);
    for (; i < from + count; i++) {
      into[i] = number();
    }
  }

  /** Reads the usual numbers with one load each, and returns the index at which it had to stop. */
  private int shortNumbers(long[] into, int from, int to) {
    int at = position;
    int i = from;
    for (; i < to; i++) {
      long word = ByteWindow.littleEndian(bytes, at);
      int length = (int) word & 0xff;
      if (length >= Long.BYTES || at + length >= end) {
        break;
      }
      into[i] = word >>> 8 & ~(-1L << 8 * length);
      at += 1 + length;
    }
    position = at;
    return i;
  }

  /** The integer in the first {@code length} bytes of a word. */
  private long integer(long word, int length) {
    int half = 32 - 4 * length; // a shift by 64 would be none
    return (bigEndian ? Long.reverseBytes(word) : word << half << half) >>> half >>> half;
  }

  /** A compressed integer of 32 bits. */
  int id() {
    return (int) number();
  }

  /** Text up to a NUL. */
  String text() {
    int start = position;
    while (position < end && bytes[position] != 0) {
      position++;
    }
    String text = new String(bytes, start, position - start, StandardCharsets.UTF_8);
    position = Math.min(position + 1, end);
    return text;
  }

  private long wordAt(int index) {
    long word = ByteWindow.littleEndian(bytes, index);
    return bigEndian ? Long.reverseBytes(word) : word;
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
