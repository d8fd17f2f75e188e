package io.rankline.store.intervals;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.store.layout.Appender;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * Sorts one batch of a location's records, while it is in the cache, and spills it for {@link
 * BatchCursor} to read. It belongs to one thread.
 *
 * <p>A batch is the offset of the one before it, the number of its events, and the events. Each has
 * the time since the last; its region or type, with two flags; an interval's length; its
 * attributes, if flagged; and the fields of what is no interval.
 */
public final class BatchSorter {
  static final int IS_INTERVAL = 1;
  static final int HAS_ATTRIBUTES = 2;
  static final int FLAG_BITS = 2;

  private static final int INTERVAL = EventKind.ENTER.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();
  private static final int ATTRIBUTE = EventKind.ATTRIBUTE.ordinal();
  private static final int TEXT = EventKind.TEXT.ordinal();
  private static final int DIGIT_BITS = 8;
  private static final int SPARE_MOVES = 128;
  private static final int MOVES_PER_EVENT = 3;

  private final Appender out;
  private final int[] counts = new int[1 << DIGIT_BITS];
  private final IntComparator byTime = this::compare;
  private long[] words = new long[0];
  private long[] numbers = new long[0];

  /** By event: where its attributes begin, where it begins itself, and its time. */
  private int[] firsts = new int[0];

  private int[] places = new int[0];
  private long[] times = new long[0];
  private int[] order = new int[0];
  private int[] spare = new int[0];
  private int count;

  /** A sorter that writes to a spill file. */
  public BatchSorter(Appender out) {
    this.out = out;
  }

  /**
   * What decides between events of one time, the least first: a message arrives in the state that
   * ends then, the longer states begin first, and all else happens in the states that begin.
   */
  static long tie(boolean isInterval, int type, long length) {
    return isInterval ? -length : type == RECEIVE ? Long.MIN_VALUE : 1;
  }

  /** Spills a batch, and returns how many words it took: not the attributes of an event to come. */
  public int write(long previous, long[] batch, int size) {
    words = batch;
    int taken = findEvents(size);
    if (count > 0) {
      sort();
      encode(previous, taken);
    }
    return taken;
  }

  private int findEvents(int size) {
    if (size / 2 >= order.length) {
      firsts = new int[size];
      places = new int[size];
      times = new long[size];
      order = new int[size];
      spare = new int[size];
    }
    long[] batch = words;
    int events = 0;
    int first = 0;
    for (int at = 0; at < size; ) {
      int type = EventSink.type(batch[at + 1]);
      int next = at + 2 + EventSink.fieldCount(batch[at + 1]);
      if (type != ATTRIBUTE && type != TEXT) {
        firsts[events] = first;
        places[events] = at;
        times[events] = batch[at];
        order[events] = events;
        events++;
        first = next;
      }
      at = next;
    }
    count = events;
    return first;
  }

  private void sort() {
    if (!sortByInsertion()) {
      sortByDigits();
    }
    sortTies();
  }

  /** Most files are nearly in order. It gives up, and leaves some order, if this batch is not. */
  private boolean sortByInsertion() {
    int[] events = order;
    long[] keys = times;
    int moves = SPARE_MOVES;
    for (int event = 1; event < count && moves > 0; event++) {
      int at = event;
      for (; at > 0 && keys[events[at - 1]] > keys[event]; at--) {
        events[at] = events[at - 1];
      }
      events[at] = event;
      moves += MOVES_PER_EVENT - (event - at);
    }
    return moves > 0;
  }

  private void sortByDigits() {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      least = Math.min(least, times[i]);
      most = Math.max(most, times[i]);
    }
    // A radix sort, since comparing interleaved lists guesses most branches wrong.
    int bits = Long.SIZE - Long.numberOfLeadingZeros(most - least);
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      sortByDigit(least, shift);
    }
  }

  private void sortByDigit(long least, int shift) {
    int[] from = order;
    int[] to = spare;
    long[] keys = times;
    int[] starts = counts;
    int mask = starts.length - 1;
    Arrays.fill(starts, 0);
    for (int i = 0; i < count; i++) {
      starts[(int) (keys[i] - least >>> shift) & mask]++;
    }
    for (int digit = 0, sum = 0; digit < starts.length; digit++) {
      int size = starts[digit];
      starts[digit] = sum;
      sum += size;
    }
    for (int i = 0; i < count; i++) {
      int event = from[i];
      to[starts[(int) (keys[event] - least >>> shift) & mask]++] = event;
    }
    order = to;
    spare = from;
  }

  private void sortTies() {
    for (int from = 0, to = 1; from < count; from = to++) {
      while (to < count && times[order[to]] == times[order[from]]) {
        to++;
      }
      if (to - from > 1) {
        IntArrays.quickSort(order, from, to, byTime);
      }
    }
  }

  private int compare(int a, int b) {
    int result = Long.compare(times[a], times[b]);
    result = result != 0 ? result : Long.compare(tieAt(places[a]), tieAt(places[b]));
    return result != 0 ? result : a - b;
  }

  private long tieAt(int at) {
    int type = EventSink.type(words[at + 1]);
    return tie(type == INTERVAL, type, type == INTERVAL ? words[at + 2] : 0);
  }

  private void encode(long previous, int size) {
    numbers = LongArrays.grow(numbers, 2 * size + 2, 0);
    long[] coded = numbers;
    long[] batch = words;
    int at = 0;
    coded[at++] = previous;
    coded[at++] = count;
    long ticks = 0;
    for (int i = 0; i < count; i++) {
      int event = order[i];
      int place = places[event];
      int flag = firsts[event] == place ? 0 : HAS_ATTRIBUTES;
      int type = EventSink.type(batch[place + 1]);
      coded[at++] = batch[place] - ticks;
      ticks = batch[place];
      if (type == INTERVAL) {
        coded[at++] = batch[place + 3] << FLAG_BITS | flag | IS_INTERVAL;
        coded[at++] = batch[place + 2];
      } else {
        coded[at++] = (long) type << FLAG_BITS | flag;
      }
      at = flag == 0 ? at : putAttributes(at, firsts[event], place);
      at = type == INTERVAL ? at : putFields(at, place);
    }
    out.put(coded, at);
  }

  /** Each has its type and its fields. The type of an interval ends them. */
  private int putAttributes(int start, int from, int to) {
    int at = start;
    for (int place = from; place < to; place += 2 + EventSink.fieldCount(words[place + 1])) {
      numbers[at] = EventSink.type(words[place + 1]);
      at = putFields(at + 1, place);
    }
    numbers[at] = INTERVAL;
    return at + 1;
  }

  private int putFields(int at, int place) {
    int fields = EventSink.fieldCount(words[place + 1]);
    numbers[at] = fields;
    for (int i = 0; i < fields; i++) {
      numbers[at + 1 + i] = words[place + 2 + i] - EventSink.PAIRED;
    }
    return at + 1 + fields;
  }
}
