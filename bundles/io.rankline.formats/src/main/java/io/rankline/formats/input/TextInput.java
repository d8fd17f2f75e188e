package io.rankline.formats.input;

import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.TraceReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Reads a text log line by line, without making strings. It takes text as people keep it: any line
 * ends, a byte-order mark, blank lines, leading blanks, and no end to the last line.
 */
public final class TextInput implements Closeable {
  /** A longer line is no record of any format: it is skipped as malformed. */
  public static final int MAX_LINE_BYTES = 1 << 24;

  /** In place of a decimal number that is not there. */
  public static final long NO_NUMBER = Long.MIN_VALUE;

  private static final int MOST_DIGITS = 18;
  private static final byte[] HEX = new byte[256];
  private static final int BYTE_ORDER_MARK = 0xbfbbef;

  static {
    Arrays.fill(HEX, (byte) -1);
    for (int digit = 0; digit < 16; digit++) {
      HEX[Character.forDigit(digit, 16)] = (byte) digit;
    }
  }

  private final Path file;
  private final ByteWindow window;
  private final Problems problems;
  private byte[] bytes;
  private int position;

  /** Whole lines end here: the byte before it is a line end. */
  private int limit;

  private long line;
  private boolean lastLineIsOpen;

  /** Stands before the first line of a source. {@code file} names it in problems. */
  public TextInput(Path file, ByteSource source, TraceReader.Output output) {
    this(file, source, 1, output);
  }

  /** The same for a source that begins at the line of its file with this number. */
  public TextInput(Path file, ByteSource source, long firstLine, TraceReader.Output output) {
    this.file = file;
    line = firstLine;
    window = new ByteWindow(source, output);
    problems = output.problems();
    bytes = window.bytes();
  }

  /** Moves to the first character of the next line that is not blank; false at the end. */
  public boolean nextLine() throws IOException {
    int at = position;
    byte[] text = bytes;
    if (at + 1 < limit && text[at] == '\n' && text[at + 1] > ' ') {
      position = at + 1;
      line++;
      return true;
    }
    return findNextLine();
  }

  private boolean findNextLine() throws IOException {
    while (position < limit && !isLineEnd(bytes[position])) {
      position++;
    }
    do {
      for (; position < limit; position++) {
        byte next = bytes[position];
        if (next == '\n' || (next == '\r' && bytes[position + 1] != '\n')) {
          line++;
        } else if (next != ' ' && next != '\t' && next != '\r') {
          return true;
        }
      }
    } while (refill());
    return false;
  }

  private boolean refill() throws IOException {
    if (window.ended() && limit >= window.limit()) {
      return false;
    }
    window.slide(limit, 0);
    boolean tooLong = false;
    while (!findLimit()) {
      if (window.limit() < MAX_LINE_BYTES + 2) {
        window.slide(0, Math.min(2 * window.limit(), MAX_LINE_BYTES + 2));
      } else {
        tooLong = true;
        window.slide(window.limit() - 1, 0);
      }
    }
    boolean marked =
        window.offset(0) == 0 && (ByteWindow.littleEndian(bytes, 0) & 0xffffff) == BYTE_ORDER_MARK;
    position = marked && limit > 3 ? 3 : 0;
    if (tooLong) {
      problems.add(
          ProblemKind.MALFORMED_RECORD,
          () -> place() + ", which is past the limit of " + (MAX_LINE_BYTES >> 20) + " MiB");
      skipTo('\n');
    }
    return true;
  }

  private boolean findLimit() {
    bytes = window.bytes();
    limit = window.limit();
    if (window.ended()) {
      lastLineIsOpen = limit > 0 && !isLineEnd(bytes[limit - 1]);
      if (!lastLineIsOpen) {
        bytes[limit] = 0; // a last CR is no half of a CR LF
        return true;
      }
      if (!window.isCutOff()) {
        bytes[limit++] = '\n';
        return true;
      }
      // The rest of a line that is known to be cut could read as another record.
      int open = limit;
      while (open > 0 && !isLineEnd(bytes[open - 1])) {
        open--;
      }
      Arrays.fill(bytes, open, limit, (byte) '\n');
      return true;
    }
    // The last byte waits for the next window, in case it is the first half of a CR LF.
    limit--;
    while (limit > 0 && !isLineEnd(bytes[limit - 1])) {
      limit--;
    }
    return limit > 0;
  }

  private static boolean isLineEnd(byte character) {
    return character == '\n' || character == '\r';
  }

  /** The byte at the position, which at the end of the line is a line end. */
  public int peek() {
    return bytes[position];
  }

  /** The byte after the one at the position, which must not be the end of the line. */
  public int peekSecond() {
    return bytes[position + 1];
  }

  /** The eight bytes from the position on, the first lowest. They may reach past the line. */
  public long word() {
    return ByteWindow.littleEndian(bytes, position);
  }

  /** The buffer, for a loop that reads whole lines itself and then calls {@link #skipLines}. */
  public byte[] bytes() {
    return bytes;
  }

  /** The index of the position in the buffer. */
  public int position() {
    return position;
  }

  /** The index in the buffer after its last whole line. */
  public int limit() {
    return limit;
  }

  /** Moves to the end of the last of some lines that end before an index; false if none do. */
  public boolean skipLines(int count, int index) {
    if (count > 0) {
      position = index - 1;
      line += count - 1;
    }
    return count > 0;
  }

  /** Moves past one byte, which must not be the end of the line. */
  public void skip() {
    position++;
  }

  /** Moves past blanks and tabs, and returns the byte after them. */
  public int skipBlanks() {
    byte next = bytes[position];
    while (next == ' ' || next == '\t') {
      next = bytes[++position];
    }
    return next;
  }

  /** Moves past blanks and tabs, and tells whether the line ends there. */
  public boolean atLineEnd() {
    return bytes[position] == '\n' || isLineEnd((byte) skipBlanks());
  }

  /** Whether a byte is a lower-case hexadecimal digit. */
  public static boolean isHex(int character) {
    return HEX[character & 0xff] >= 0;
  }

  /** Reads lower-case hexadecimal digits; none give 0. It stops where 64 bits would overflow. */
  public long hex() {
    byte[] text = bytes;
    // Up to eight digits at once, since a loop's exit is hard to predict.
    long word = word();
    long nibbles = HexWord.nibbles(word);
    int digits = HexWord.digits(word, nibbles);
    int at = position + digits;
    long value = HexWord.value(nibbles, digits);
    for (int digit = HEX[text[at] & 0xff];
        digit >= 0 && value >>> 60 == 0;
        digit = HEX[text[++at] & 0xff]) {
      value = value << 4 | digit;
    }
    position = at;
    return value;
  }

  /** Reads a word that is a whole decimal number; else {@link #NO_NUMBER}. Skips blanks first. */
  public long decimal() {
    // Most fields are one digit between two blanks.
    int four = (int) ByteWindow.littleEndian(bytes, position);
    int digit = (four >>> 8 & 0xff) - '0';
    if ((four & 0xff00ff) == (' ' << 16 | ' ') && digit >= 0 && digit <= 9) {
      position += 2;
      return digit;
    }
    long value = digits();
    return atWordEnd() ? value : NO_NUMBER;
  }

  /** The same for a number that may have a fraction, in units of {@code 1 / scale}. */
  public long fixedPoint(long scale) {
    boolean negative = skipBlanks() == '-';
    long whole = digits();
    if (whole == NO_NUMBER || Math.abs(whole) > Long.MAX_VALUE / 2 / scale) {
      return NO_NUMBER;
    }
    long fraction = 0;
    if (bytes[position] == '.') {
      int at = position + 1;
      for (long unit = scale / 10; isDigit(bytes[at]); unit /= 10) {
        fraction += unit * (bytes[at++] - '0');
      }
      position = at;
    }
    return atWordEnd() ? whole * scale + (negative ? -fraction : fraction) : NO_NUMBER;
  }

  private long digits() {
    byte[] text = bytes;
    int next = skipBlanks();
    int start = next == '-' ? position + 1 : position;
    // Up to eight digits at once, since a loop's exit is hard to predict.
    long word = ByteWindow.littleEndian(text, start) ^ 0x3030303030303030L;
    int count =
        Long.numberOfTrailingZeros((word + 0x7676767676767676L | word) & 0x8080808080808080L) >>> 3;
    long value = valueOfDigits(word << Long.SIZE - Byte.SIZE * count);
    int at = start + count;
    for (; count == Long.BYTES && isDigit(text[at]); at++) {
      value = value * 10 + (text[at] - '0');
    }
    position = at;
    if (at == start || at - start > MOST_DIGITS) {
      return NO_NUMBER;
    }
    return next == '-' ? -value : value;
  }

  /** The number whose eight digits are the bytes of a word, the first lowest. */
  private static long valueOfDigits(long word) {
    long pairs = word * (10 << 8 | 1) >>> 8 & 0x00ff00ff00ff00ffL;
    long quads = pairs * (100 << 16 | 1) >>> 16 & 0x0000ffff0000ffffL;
    return quads * (10_000L << 32 | 1) >>> 32;
  }

  private static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  private boolean atWordEnd() {
    byte next = bytes[position];
    return next == ' ' || isLineEnd(next) || next == '\t';
  }

  /** Moves past blanks and the word after them, and returns the word's length. */
  public int skipWord() {
    skipBlanks();
    int start = position;
    while (!atWordEnd()) {
      position++;
    }
    return position - start;
  }

  /** Moves past the rest of the line, and returns its length without the blanks around it. */
  public int skipRest() {
    skipBlanks();
    int length = skipTo('\n');
    for (; length > 0 && (bytes[position - 1] == ' ' || bytes[position - 1] == '\t'); length--) {
      position--;
    }
    return length;
  }

  /** Moves to the next {@code delimiter} or the end of the line, and returns how far it moved. */
  public int skipTo(char delimiter) {
    int start = position;
    while (bytes[position] != delimiter && !isLineEnd(bytes[position])) {
      position++;
    }
    return position - start;
  }

  /** The {@code length} bytes before the position, as UTF-8. */
  public String textBehind(int length) {
    return new String(bytes, position - length, length, StandardCharsets.UTF_8);
  }

  /** Whether the {@code length} bytes before the position spell an ASCII word. */
  public boolean isBehind(String word, int length) {
    boolean same = word.length() == length;
    for (int i = 0; same && i < length; i++) {
      same = bytes[position - length + i] == word.charAt(i);
    }
    return same;
  }

  /** Hands the {@code length} bytes before the position to a sink, as text of its next event. */
  public void textBehindTo(EventSink sink, long ticks, int label, int length) {
    sink.text(ticks, label, bytes, position - length, length);
  }

  /** The number of the current line. Past the end, that of the line that would follow. */
  public long line() {
    return line;
  }

  /** Whether the file's last line has no end. Known once that line is reached. */
  public boolean lastLineIsOpen() {
    return lastLineIsOpen;
  }

  /** Whether the source is known to end before its writer had finished. */
  public boolean isCutOff() {
    return window.isCutOff();
  }

  /** Whether the position is in the file's last line, and that line has no end. */
  public boolean inOpenLastLine() {
    int at = position;
    while (lastLineIsOpen && !isLineEnd(bytes[at])) {
      at++;
    }
    return lastLineIsOpen && at == limit - 1;
  }

  /** Counts the current line as one that cannot be read. */
  public void malformed() {
    problem(ProblemKind.MALFORMED_RECORD);
  }

  /** Counts a problem at the current line. */
  public void problem(ProblemKind kind) {
    problems.add(kind, this::place);
  }

  private String place() {
    return file.getFileName() + ", line " + line;
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
