package io.rankline.formats.input;

import java.io.IOException;

/**
 * Walks the records of a log that has a row of decimal numbers on each line. It passes over
 * comments and a title, and counts the other lines that are no record.
 */
public abstract class LogLines {
  private static final int MOST_TITLE_LINES = 8;
  private static final int SAMPLED_LINES = 256;

  /** A first line that begins with as many numbers is a damaged record, and no title. */
  private static final int NUMBERS_OF_A_RECORD = 3;

  private final TextInput in;
  private boolean begun;
  private boolean cutOff;
  private long malformed;
  private int numbers;
  private boolean lacksNumber;

  /** Stands before the first record of the input. */
  protected LogLines(TextInput in) {
    this.in = in;
    begun = in.line() > 1;
  }

  /** Reads the current line's fields, and tells whether they make a record. */
  protected abstract boolean parse();

  /** For detection: whether the record just parsed is typical after as many typical ones. */
  protected abstract boolean isTypical(int before);

  /** For detection: whether the records seen rule out a mere table of numbers. */
  protected abstract boolean isConvincing(boolean moreFollow);

  /** The input, which stands behind the fields that were parsed. */
  public final TextInput in() {
    return in;
  }

  /** Moves to the next record; false at the end. */
  public final boolean next() throws IOException {
    while (nextLine()) {
      if (parseLine()) {
        begun = true;
        return true;
      }
      if (in.inOpenLastLine()) {
        cutOff = true;
      } else if (begun || numbers >= NUMBERS_OF_A_RECORD) {
        in.malformed();
        malformed++;
      }
    }
    return false;
  }

  private boolean nextLine() throws IOException {
    while (in.nextLine()) {
      if (in.peek() != '#') {
        return true;
      }
    }
    return false;
  }

  private boolean parseLine() {
    numbers = 0;
    lacksNumber = false;
    return parse() && !lacksNumber;
  }

  /** The next field. If it is no whole number, the line is no record. */
  protected final long number() {
    return checked(in.decimal());
  }

  /** The same for a field with a fraction, in units of {@code 1 / scale}. */
  protected final long fixedPoint(long scale) {
    return checked(in.fixedPoint(scale));
  }

  private long checked(long value) {
    lacksNumber |= value == TextInput.NO_NUMBER;
    numbers += lacksNumber ? 0 : 1;
    return value;
  }

  /** Whether the line has more fields, not counting a remark. */
  protected final boolean hasField() {
    return !lacksNumber && !in.atLineEnd() && in.peek() != '#';
  }

  /** The number of lines so far that were counted as malformed. */
  public final long malformed() {
    return malformed;
  }

  /** A NUL rules out a title: the header of a tar archive could else pass for one. */
  private boolean isBinary() {
    in.skipTo('\0');
    return in.peek() == 0;
  }

  final boolean endsInsideRecord() {
    return cutOff;
  }

  /** Whether the first lines are those of this format, give or take some damage. */
  final boolean sample() throws IOException {
    int typical = 0;
    int odd = 0;
    int titles = 0;
    while (typical + odd < SAMPLED_LINES && nextLine()) {
      boolean isRecord = parseLine();
      if (isRecord && isTypical(typical)) {
        typical++;
      } else if (typical > 0) {
        odd++;
      } else if (isRecord || ++titles > MOST_TITLE_LINES || isBinary()) {
        return false;
      }
    }
    return typical > 1 && odd <= 1 + typical / 4 && isConvincing(typical + odd == SAMPLED_LINES);
  }
}
