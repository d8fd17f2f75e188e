package io.rankline.analysis.diagnosis;

import io.rankline.analysis.WaitKind;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The communication calls of all locations, in nanoseconds by some clocks. A call has a row for
 * each message, request or end of a collective in it. A location's rows follow each other, between
 * two of no length at its first and last record. What lies between two calls is work.
 *
 * <p>A row's <i>peer</i> is the row that it depends on. A row with a pattern can wait, and without
 * a peer nobody knows whether it does. A call's wait is charged to one of its rows.
 */
final class CallTable {
  static final int ROW_BYTES = 32;

  /** In place of a row. Below it, a message that is not linked holds the endpoint that it names. */
  static final int NONE = -1;

  /** A row that needs nothing and is needed by nothing. */
  static final int PLAIN = 0;

  /** A message leaves. The peer is the row that posts its receive. */
  static final int SEND = 1;

  /** A non-blocking send completes. The peer is that of the send. */
  static final int SENT = 2;

  /** A non-blocking receive is posted. */
  static final int POST = 3;

  /** A message has arrived. The peer is its send. */
  static final int RECEIVE = 4;

  /** A collective begins. The peer is the next begin in the list of a {@link #GATHER}. */
  static final int BEGIN = 5;

  /**
   * It ends. The peer is the one begin that it needs, or the {@link #GATHER} that needs the same.
   */
  static final int END = 6;

  /** The end that stands for all that need many begins. The peer, the latest, heads their list. */
  static final int GATHER = 7;

  /** A call that can block, and has no records. A peer is the send that it seems to wait for. */
  static final int OPAQUE = 8;

  static final int INIT = 9;
  static final int FINALIZE = 10;

  /** A thread is set to work. The peer is the {@link #FORK} that did it. */
  static final int FORKED = 11;

  /**
   * A probe or a loop of tests, for the message that the next call receives. The peer is its send.
   */
  static final int PROBE = 12;

  /** The first thread of a process begins a parallel region. */
  static final int FORK = 13;

  /** In place of the ordinal of a {@link WaitKind}: the row never waits. */
  static final int NO_PATTERN = 15;

  /** In a row's description: it belongs to the same call as the row before. */
  static final int CONTINUES = 1 << 8;

  /** Likewise: its peer is a guess. */
  private static final int GUESSED = 1 << 9;

  private static final int REGION_SHIFT = 10;
  private static final int ENTER = 0;
  private static final int LEAVE = 8;
  private static final int WAITED = 16;
  private static final int DESCRIPTION = 24;
  private static final int PEER = 28;
  private static final WaitKind[] KINDS = WaitKind.values();

  private final Cells cells;
  private final int[] first;
  private final int[] end;

  /** The locations that have rows in the order of those, and where each begins. */
  private final int[] owners;

  private final int[] starts;

  /** A table in which the rows of each location lie from {@code first} to before {@code end}. */
  CallTable(Cells cells, int[] first, int[] end) {
    this.cells = cells;
    this.first = first;
    this.end = end;
    owners = IntStream.range(0, first.length).filter(this::has).toArray();
    IntArrays.quickSort(owners, (a, b) -> Integer.compare(first[a], first[b]));
    starts = Arrays.stream(owners).map(this::first).toArray();
  }

  /** Describes a row, apart from its region. */
  static int describe(int kind, int pattern) {
    return kind | pattern << 4;
  }

  /** Writes a row in which nothing has been waited yet. */
  static void write(LongWriter out, long enter, long leave, int description, int region, int peer)
      throws IOException {
    out.put(enter);
    out.put(leave);
    out.put(0);
    out.put((long) peer << 32 | Integer.toUnsignedLong(region + 1 << REGION_SHIFT | description));
  }

  /** What stands for the peer of a message until it is linked. The mapping is its own inverse. */
  static int naming(int endpoint) {
    return NONE - 1 - endpoint;
  }

  Cells cells() {
    return cells;
  }

  int locations() {
    return first.length;
  }

  boolean has(int location) {
    return end[location] > first[location];
  }

  int first(int location) {
    return first[location];
  }

  int end(int location) {
    return end[location];
  }

  /** The location of a row. */
  int owner(int row) {
    int found = Arrays.binarySearch(starts, row);
    return owners[found >= 0 ? found : -found - 2];
  }

  long enter(int row) {
    return cells.getLong(row, ENTER);
  }

  long leave(int row) {
    return cells.getLong(row, LEAVE);
  }

  int kind(int row) {
    return cells.getInt(row, DESCRIPTION) & 15;
  }

  int pattern(int row) {
    return cells.getInt(row, DESCRIPTION) >>> 4 & 15;
  }

  boolean continues(int row) {
    return (cells.getInt(row, DESCRIPTION) & CONTINUES) != 0;
  }

  int region(int row) {
    return (cells.getInt(row, DESCRIPTION) >>> REGION_SHIFT) - 1;
  }

  int peer(int row) {
    return cells.getInt(row, PEER);
  }

  void link(int row, int peer) {
    cells.putInt(row, PEER, peer);
  }

  void guess(int row, int peer) {
    link(row, peer);
    cells.putInt(row, DESCRIPTION, cells.getInt(row, DESCRIPTION) | GUESSED);
  }

  boolean isGuessed(int row) {
    return (cells.getInt(row, DESCRIPTION) & GUESSED) != 0;
  }

  void redescribe(int row, int kind, int pattern) {
    cells.putInt(
        row, DESCRIPTION, cells.getInt(row, DESCRIPTION) & ~0xff | describe(kind, pattern));
  }

  /** All waiting on the row's location up to and with this row, of known kind or not. */
  long waited(int row) {
    return cells.getLong(row, WAITED);
  }

  void setWaited(int row, long nanos) {
    cells.putLong(row, WAITED, nanos);
  }

  /** The wait that is charged to a row, which is not a location's first. */
  long waitOf(int row) {
    return waited(row) - waited(row - 1);
  }

  /** The kind of the wait that is charged to a row. */
  WaitKind waitKind(int row) {
    return peer(row) < 0 || isGuessed(row) ? WaitKind.UNKNOWN : KINDS[pattern(row)];
  }

  /** The row that comes last of those that a linked row needs. */
  int latestNeeded(int row) {
    int peer = peer(row);
    return kind(row) == END && kind(peer) == GATHER ? peer(peer) : peer;
  }

  /** The row whose call's enter ends a row's wait; negative if there is none. */
  int cause(int row) {
    if (peer(row) < 0) {
      return NONE;
    }
    int cause = latestNeeded(row);
    if (pattern(row) == WaitKind.EARLY_REDUCE.ordinal()) {
      for (int other = peer(cause); other >= 0; other = peer(other)) {
        cause = enter(other) < enter(cause) ? other : cause;
      }
    }
    return cause;
  }

  /** The first row of a row's call. */
  int callStart(int row) {
    int start = row;
    while (continues(start)) {
      start--;
    }
    return start;
  }

  /** The row after a row's call, which is not a location's last. */
  int callEnd(int row) {
    int next = row + 1;
    while (continues(next)) {
      next++;
    }
    return next;
  }

  /** The first row of a location whose call begins at or after a time, or else its end. */
  int rowFrom(int location, long nanos) {
    return search(first[location], end[location], ENTER, nanos);
  }

  /** The same, for a time that is near a row of the location and not after its enter. */
  int rowFrom(int location, long nanos, int near) {
    int high = near;
    int low = near;
    for (long step = 4; low > first[location] && enter(low) >= nanos; step *= 2) {
      high = low;
      low = (int) Math.max(first[location], low - step);
    }
    return search(low, high, ENTER, nanos);
  }

  /** The first row from one to before another by which so much has been waited. */
  int rowThatHasWaited(int from, int to, long nanos) {
    return search(from, to, WAITED, nanos);
  }

  private int search(int from, int to, int field, long value) {
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (cells.getLong(middle, field) < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** All waiting on a location before a time. */
  long waitedBefore(int location, long nanos) {
    return waitedBefore(location, nanos, rowFrom(location, nanos));
  }

  /** The same, given the time's {@link #rowFrom}. */
  long waitedBefore(int location, long nanos, int rowFrom) {
    int last = rowFrom - 1;
    if (last <= first[location]) {
      return 0;
    }
    if (leave(last) <= nanos) {
      return waited(last);
    }
    return Math.min(waited(last), waited(callStart(last) - 1) + nanos - enter(last));
  }
}
