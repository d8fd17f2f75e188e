package io.rankline.formats.picl;

import io.rankline.formats.input.TextInput;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.List;

/**
 * The lines of old PICL: {@code type seconds microseconds node fields...}. In the verbose form the
 * type is a name, and words stand between the numbers.
 */
final class OldLines extends PiclLines {
  static final int TRACE_START = 1;
  static final int SEND = 4;
  static final int RECV = 6;
  static final int RECV_BLOCKING = 7;
  static final int RECV_WAKING = 8;
  static final int SYNC = 10;
  static final int COMPSTATS = 11;
  static final int CLOSE = 13;
  static final int TRACE_MARK = 15;
  static final int TRACE_MESSAGE = 16;
  static final int TRACE_STOP = 17;
  static final int TRACE_EXIT = 19;
  static final int BLOCK_BEGIN = 20;
  static final int BLOCK_END = 21;
  static final int MOST_FIELDS = 8;

  /** The name of each type of record, from type 1 on. */
  static final List<String> NAMES =
      List.of(
          ("trace_start open load send probe recv recv_blocking recv_waking message sync compstats"
                  + " commstats close trace_level trace_mark trace_message trace_stop trace_flush"
                  + " trace_exit block_begin block_end trace_marks")
              .split(" ", 0));

  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MOST_SECONDS = 4_000_000_000L;

  int type;
  final long[] fields = new long[MOST_FIELDS];
  int count;

  private boolean verbose;
  private final IntOpenHashSet started = new IntOpenHashSet();
  private boolean metWork;
  private boolean allUsual = true;
  private int countsMet;

  OldLines(TextInput in) {
    super(in);
  }

  /** The number of fields in those types of record for which it is known; else -1. */
  private int usualCount() {
    return switch (type) {
      case TRACE_START, SEND, RECV, RECV_WAKING, BLOCK_BEGIN, BLOCK_END -> 3;
      case COMPSTATS -> 2;
      case RECV_BLOCKING, TRACE_EXIT -> 1;
      case SYNC, CLOSE -> 0;
      default -> -1;
    };
  }

  @Override
  protected boolean parse() {
    verbose = in().peek() >= 'a';
    long wideType = verbose ? typeByName() : number();
    if (wideType < 1 || wideType > NAMES.size()) {
      return false;
    }
    type = (int) wideType;
    long seconds = field();
    long micros = field();
    node = field();
    nanos = (seconds * MICROS_PER_SECOND + micros) * 1000;
    for (count = 0; type != TRACE_MESSAGE && hasField(); ) {
      long value = field();
      if (count < MOST_FIELDS) {
        fields[count++] = value;
      }
    }
    int needed =
        type == SEND || type == RECV || type == RECV_WAKING
            ? 3
            : type == BLOCK_BEGIN || type == BLOCK_END ? 1 : 0;
    return count >= needed
        && isNode(node)
        && Math.abs(seconds) < MOST_SECONDS
        && Math.abs(micros) <= MICROS_PER_SECOND;
  }

  private int typeByName() {
    int length = in().skipWord();
    for (int i = 0; i < NAMES.size(); i++) {
      if (in().isBehind(NAMES.get(i), length)) {
        return i + 1;
      }
    }
    return 0;
  }

  private long field() {
    while (verbose && in().skipBlanks() >= 'A') {
      in().skipWord();
    }
    return number();
  }

  @Override
  boolean startsTrace() {
    return type == TRACE_START;
  }

  @Override
  boolean endsTrace() {
    return type == TRACE_EXIT || type == TRACE_STOP || type == CLOSE;
  }

  @Override
  protected boolean isTypical(int before) {
    allUsual &= count == usualCount();
    countsMet |= 1 << count;
    if (type == TRACE_START) {
      return started.add((int) node);
    }
    metWork |= count == usualCount();
    return before > 0
        && (count == usualCount() || (usualCount() < 0 && started.contains((int) node)));
  }

  @Override
  protected boolean isConvincing(boolean moreFollow) {
    // The rows of a table have one length. Records do only if they are all of a few types.
    return allUsual ? metWork || moreFollow : metWork && Integer.bitCount(countsMet) > 1;
  }
}
