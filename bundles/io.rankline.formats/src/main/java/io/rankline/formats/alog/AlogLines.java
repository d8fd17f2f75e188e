package io.rankline.formats.alog;

import io.rankline.formats.input.LogLines;
import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.input.TextInput;
import io.rankline.formats.mpe.EventTable;

/** The lines of an ALOG file: {@code type process task data cycle timestamp [comment]}. */
final class AlogLines extends LogLines {
  static final int CREATOR = -1;
  static final int EVENT_COUNT = -2;
  static final int PROCESS_COUNT = -3;
  static final int START_TIME = -6;
  static final int END_TIME = -7;
  static final int EVENT_NAME = -9;
  static final int ROLLOVER = -11;
  static final int STATE = -13;
  static final int PROCESS_NAME = -15;

  /** Timestamps are microseconds, and may have a fraction. */
  static final long NANOS_PER_UNIT = 1000;

  private static final int LAST_HEADER = -100;
  private static final int MOST_CYCLES = 1 << 20;

  int type;
  long process;
  long task;
  long data;
  long cycle;
  long nanos;
  long tag;
  long bytes;

  private long previousCycle;
  private long previousNanos;
  private boolean metEvent;
  private boolean metProcessCount;

  AlogLines(TextInput in) {
    super(in);
  }

  boolean isHeader() {
    return type < 0 && type >= LAST_HEADER;
  }

  boolean isMessage() {
    return type == EventTable.SEND || type == EventTable.RECEIVE;
  }

  /** The rest of the line, with each run of blanks and tabs as one blank. */
  String comment() {
    return in().textBehind(in().skipRest()).replaceAll("[ \t]+", " ");
  }

  @Override
  protected boolean parse() {
    long wideType = number();
    type = (int) wideType;
    process = number();
    task = number();
    data = number();
    cycle = number();
    nanos = fixedPoint(NANOS_PER_UNIT);
    if (isMessage()) {
      tag = number();
      bytes = number();
    }
    return type == wideType && (isHeader() || isEvent());
  }

  private boolean isEvent() {
    // A time that has lost its last digits to a cut still reads as a number.
    boolean cut =
        nanos < previousNanos / 2
            && cycle == previousCycle
            && in().atLineEnd()
            && in().inOpenLastLine()
            && !isMessage();
    previousCycle = cycle;
    previousNanos = nanos;
    return ProcessRows.isProcess(process)
        && cycle >= 0
        && cycle < MOST_CYCLES
        && !cut
        && (!isMessage() || bytes >= 0);
  }

  @Override
  protected boolean isTypical(int before) {
    metEvent |= !isHeader();
    metProcessCount |= !metEvent && type == PROCESS_COUNT && task == 0 && data > 0 && cycle == 0;
    return before > 0 || (isHeader() && type >= PROCESS_NAME);
  }

  @Override
  protected boolean isConvincing(boolean moreFollow) {
    return metProcessCount || (moreFollow && !metEvent && (type == STATE || type == EVENT_NAME));
  }
}
