package io.rankline.formats.mpe;

import io.rankline.formats.input.ByteSource;
import io.rankline.formats.input.ByteWindow;
import io.rankline.formats.input.Slice;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.TraceReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * Walks the records in a slice of a CLOG or CLOG-2 file. No record crosses a block, so a damaged
 * one costs the rest of its block and no more.
 */
public abstract class BlockRecords implements Closeable {
  /** In place of a record's length: the rest of the block is unused. */
  protected static final int END_OF_BLOCK = -1;

  /** In place of a record's length: the rest of the file is unused. */
  protected static final int END_OF_LOG = -2;

  /** In place of a record's length: these bytes are no record. */
  protected static final int DAMAGED = -3;

  private static final int CARGO_BYTES = 32;

  /** No record is longer. */
  private static final int LONGEST_RECORD = 256;

  /** Later times would not fit into 63 bits as nanoseconds. */
  private static final double MOST_SECONDS = 4e9;

  private final BlockFile layout;
  private final Slice slice;
  private final Problems problems;
  private final ByteWindow window;
  private final int headerBytes;
  private final boolean bigEndian;
  private byte[] bytes;
  private int position;
  private int length;
  private long blockEnd;
  private boolean endOfLog;

  /** Stands before the first record of a slice, which begins with a block. */
  protected BlockRecords(
      BlockFile layout, int index, int headerBytes, boolean bigEndian, TraceReader.Output output)
      throws IOException {
    this.layout = layout;
    this.headerBytes = headerBytes;
    this.bigEndian = bigEndian;
    slice = layout.slice(index);
    problems = output.problems();
    window = new ByteWindow(ByteSource.of(slice, output), output);
    bytes = window.bytes();
    blockEnd = layout.blockBytes();
  }

  /** Reads the header of the current record, and returns the record's length. */
  protected abstract int frame();

  /** Moves to the next record; false at the end of the slice or of the log. */
  public final boolean next() throws IOException {
    position += length;
    while (!endOfLog) {
      if (position + LONGEST_RECORD > window.limit() && !window.ended()) {
        window.slide(position, 0);
        bytes = window.bytes();
        position = 0;
      }
      long inBlock = blockEnd - window.offset(position);
      int inFile = window.limit() - position;
      length = inBlock < headerBytes ? END_OF_BLOCK : inFile < headerBytes ? headerBytes : frame();
      if (length > 0 && length <= inBlock) {
        return length <= inFile;
      }
      leaveBlock(inBlock);
    }
    return false;
  }

  private void leaveBlock(long rest) {
    // Zeros that a crash has left in the middle of a CLOG-2 file look like its end.
    boolean blocksFollow = layout.holdsBlockAt(slice.from() + blockEnd);
    endOfLog = length == END_OF_LOG && !(blocksFollow && longAt(0) == 0);
    if (length != END_OF_BLOCK && (blocksFollow || !endOfLog)) {
      problem(ProblemKind.MALFORMED_RECORD);
    }
    position += (int) rest;
    blockEnd += layout.blockBytes();
    length = 0;
  }

  /** Whether the end-of-log record has been met. */
  public final boolean metEndOfLog() {
    return endOfLog;
  }

  /** Counts a problem at the current record. */
  public final void problem(ProblemKind kind) {
    problems.add(
        kind,
        () -> slice.file().getFileName() + ", byte " + (slice.from() + window.offset(position)));
  }

  /** Whether a number of seconds can be the time of a record. */
  public static boolean isTime(double seconds) {
    return Math.abs(seconds) < MOST_SECONDS;
  }

  /** A time in nanoseconds. */
  public static long nanos(double seconds) {
    // Apart, since the product for a time since 1970 would lose digits.
    long whole = (long) seconds;
    return whole * 1_000_000_000 + (long) Math.rint((seconds - whole) * 1e9);
  }

  private long longAt(int offset) {
    long word = ByteWindow.littleEndian(bytes, position + offset);
    return bigEndian ? Long.reverseBytes(word) : word;
  }

  /** The 32-bit field at an offset in the record. */
  public final int intAt(int offset) {
    int word = (int) ByteWindow.littleEndian(bytes, position + offset);
    return bigEndian ? Integer.reverseBytes(word) : word;
  }

  /** The double at an offset in the record. */
  public final double doubleAt(int offset) {
    return Double.longBitsToDouble(longAt(offset));
  }

  /** The byte at an offset in the record, from 0 to 255. */
  public final int byteAt(int offset) {
    return bytes[position + offset] & 0xff;
  }

  /** The length of the text in a field of {@code size} bytes, which a NUL may end early. */
  public final int textLength(int offset, int size) {
    int count = 0;
    while (count < size && byteAt(offset + count) != 0) {
      count++;
    }
    return count;
  }

  /** The text in a field, without the blanks around it. */
  public final String textAt(int offset, int size) {
    return new String(bytes, position + offset, textLength(offset, size), StandardCharsets.UTF_8)
        .strip();
  }

  /** Hands bytes of the record to a sink, as text of its next event, unless there are none. */
  public final void textTo(EventSink sink, long ticks, int label, int offset, int count) {
    if (count > 0) {
      sink.text(ticks, label, bytes, position + offset, count);
    }
  }

  /** Hands the cargo at an offset in the record to a sink, as attributes of its next event. */
  public final void cargoTo(EventSink sink, long ticks, Cargo format, int offset) {
    format.unpack(bytes, position + offset, position + offset + CARGO_BYTES, sink, ticks);
  }

  @Override
  public final void close() throws IOException {
    window.close();
  }
}
