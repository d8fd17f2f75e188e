package io.rankline.formats.otf;

import io.rankline.formats.input.ByteWindow;
import io.rankline.formats.input.HexWord;
import io.rankline.formats.input.TextInput;
import io.rankline.model.EventSink;

/**
 * The fast way through the three lines of most events: a time, the same process as before, and an
 * enter or leave. It understands no record itself, but recognises by their bytes the lines that
 * {@link EventParser} has already read, and leaves all others to that.
 */
final class PlainCalls {
  /** The most bytes that one event's lines take here. */
  private static final int MOST_BYTES = 40;

  private static final int MOST_LINES = 1 << 12;
  private static final long LINE_ENDS = 0x0a0a0a0a0a0a0a0aL;
  private static final long ONES = 0x0101010101010101L;

  /** Matches no line, as it lacks an end. */
  static final long NO_LINE = 0;

  /** Pairs of a line and the code of its call. */
  private final long[] known;

  private long processLine = NO_LINE;

  /** The digits of the last time: eight at most are read anew, and those above seldom change. */
  private int lowDigits = 1;

  private int highDigits;
  private long highMask;
  private long highText;
  private long highTicks;
  private long ticks;
  private long opened;
  private boolean awaitsRecord;

  PlainCalls(int functions) {
    known = new long[2 * Math.min(MOST_LINES, Integer.highestOneBit(functions + 8) << 4)];
  }

  /** The bits of a word up to its first line end; all if it has none. */
  private static long lineMask(long word) {
    long others = word ^ LINE_ENDS;
    long ends = others - ONES & ~others & ONES << 7;
    return ends ^ ends - 1;
  }

  private static long lineIn(long word) {
    long mask = lineMask(word);
    return mask != -1 || word >>> 56 == '\n' ? word & mask : NO_LINE;
  }

  private int slotOf(long line) {
    return (int) (line * 0x9e3779b97f4a7c15L >>> 50) & known.length - 2;
  }

  /** Notes a time, whose digits begin with a word. */
  void learnTime(long word, int digits, long time) {
    if (digits <= 2 * Long.BYTES) {
      lowDigits = Math.min(digits, Long.BYTES);
      highDigits = digits - lowDigits;
      highMask = highDigits == Long.BYTES ? -1 : ~(-1L << Byte.SIZE * highDigits);
      highText = word & highMask;
      highTicks = time & -1L << Integer.SIZE;
    }
  }

  /** Notes the line at the start of a word as that of the present process. */
  void learnProcess(long word) {
    processLine = lineIn(word);
  }

  /** Notes the line at the start of a word as a call and nothing else. */
  void learnCall(long word, int region, int direction) {
    long line = lineIn(word);
    if (line != NO_LINE) {
      known[slotOf(line)] = line;
      known[slotOf(line) + 1] = (long) region << 2 | direction;
    }
  }

  /** Takes the lines that it knows, from the start of one; false if there is none. */
  boolean take(TextInput in, EventSink sink) {
    byte[] text = in.bytes();
    long[] words = sink.batch(2);
    int first = sink.index();
    int size = first;
    int at = in.position();
    int end = processLine == NO_LINE ? 0 : in.limit() - MOST_BYTES;
    long processMask = lineMask(processLine);
    int processBytes = Long.bitCount(processMask) >>> 3;
    int leaves = 0;
    boolean awaits = false;
    while (at < end && size < words.length - 1) {
      // Taking the time to be as long as the last keeps its digits off the way to the next line.
      long word = ByteWindow.littleEndian(text, at + highDigits);
      long nibbles = HexWord.nibbles(word);
      int next = at + highDigits + lowDigits + 1;
      if (HexWord.digits(word, nibbles) != lowDigits
          || (ByteWindow.littleEndian(text, at) & highMask) != highText
          || text[next - 1] != '\n'
          || (ByteWindow.littleEndian(text, next) & processMask) != processLine) {
        break;
      }
      long time = highTicks | HexWord.value(nibbles, lowDigits);
      ticks = time;
      at = next + processBytes;
      word = ByteWindow.littleEndian(text, at);
      long mask = lineMask(word);
      int slot = slotOf(word & mask);
      if (known[slot] != (word & mask) || word == NO_LINE) {
        awaits = true;
        break;
      }
      long code = known[slot + 1];
      words[size++] = time;
      words[size++] = code;
      leaves += (int) code & EventSink.LEAVE;
      at += Long.bitCount(mask) >>> 3;
    }
    int calls = (size - first) / 2;
    sink.moveTo(size);
    opened = calls - 2L * leaves;
    awaitsRecord = awaits;
    return in.skipLines(3 * calls + (awaits ? 2 : 0), at);
  }

  /** The last time that was taken. */
  long ticks() {
    return ticks;
  }

  /** How many more enters than leaves were taken. */
  long opened() {
    return opened;
  }

  /** Whether no record follows that time yet. */
  boolean awaitsRecord() {
    return awaitsRecord;
  }
}
