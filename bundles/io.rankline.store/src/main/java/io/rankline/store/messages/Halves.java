package io.rankline.store.messages;

import io.rankline.model.EventSink;
import io.rankline.store.layout.Appender;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * Gathers the sends or the receives of one location, and spills them in runs. A run has a segment
 * for each peer, in the order in which MPI matches them, and then a directory of its segments.
 */
final class Halves {
  static final int ENTRY_BYTES = 16;

  private static final int CAPACITY = 1 << 13;

  /** A cancelled send is found among this many before it, as in the reference tools. */
  private static final int CANCELLABLE = 4096;

  private static final int WIDTH = 6;
  private static final int ORDER = 0;
  private static final int COMMUNICATOR = 1;
  private static final int TAG = 2;
  private static final int REQUEST = 3;

  /** Of a send, its size plus one. Of a receive, the time since it was posted. */
  private static final int EXTRA = 4;

  /** Decides between receives that were posted in the same tick. */
  private static final int SEQUENCE = 5;

  private static final int MOST_NUMBERS = 5;
  private static final int CANCELLED = -1;

  private final Appender spill;
  private final long[] halves = new long[CAPACITY * WIDTH];
  private final long[] numbers = new long[CAPACITY * MOST_NUMBERS];
  private final int[] peers = new int[CAPACITY];
  private final int[] order = new int[CAPACITY];
  private final LongArrayList runs = new LongArrayList();
  private int[] perPeer = new int[0];
  private int size;
  private long total;
  private long lastSequence;
  private boolean outOfOrder;
  private boolean cancellable;

  Halves(Appender spill) {
    this.spill = spill;
  }

  void add(
      int peer,
      long orderTicks,
      long sequence,
      long communicator,
      long tag,
      long request,
      long extra) {
    if (size == CAPACITY) {
      spill(cancellable && !outOfOrder ? CANCELLABLE : 0);
    }
    int at = size * WIDTH;
    halves[at + ORDER] = orderTicks;
    halves[at + COMMUNICATOR] = communicator;
    halves[at + TAG] = tag;
    halves[at + REQUEST] = request;
    halves[at + EXTRA] = extra;
    halves[at + SEQUENCE] = sequence;
    peers[size++] = peer;
    outOfOrder |= sequence < lastSequence;
    cancellable |= request != EventSink.UNKNOWN;
    lastSequence = sequence;
  }

  /** Drops the latest half with this request. */
  void cancel(long request) {
    for (int i = size - 1; i >= 0; i--) {
      if (halves[i * WIDTH + REQUEST] == request) {
        peers[i] = CANCELLED;
        return;
      }
    }
  }

  /** Spills what is left of a location, and starts afresh. */
  Runs finish(int shard, int location) {
    spill(0);
    Runs result = new Runs(shard, location, total, runs.toLongArray());
    runs.clear();
    total = 0;
    cancellable = false;
    return result;
  }

  private void spill(int kept) {
    int count = size - kept;
    int[] distinct = countByPeer(count);
    if (distinct.length > 0) {
      sortByPeer(distinct, count);
      write(distinct);
    }
    System.arraycopy(halves, count * WIDTH, halves, 0, kept * WIDTH);
    System.arraycopy(peers, count, peers, 0, kept);
    size = kept;
    outOfOrder = false;
  }

  private int[] countByPeer(int count) {
    IntArrayList distinct = new IntArrayList();
    for (int i = 0; i < count; i++) {
      int peer = peers[i];
      if (peer >= perPeer.length) {
        perPeer = Arrays.copyOf(perPeer, 2 * peer + 1);
      }
      if (peer != CANCELLED && perPeer[peer]++ == 0) {
        distinct.add(peer);
      }
    }
    int[] sorted = distinct.toIntArray();
    Arrays.sort(sorted);
    return sorted;
  }

  /** Fills {@link #order}, and leaves in {@link #perPeer} where each peer's part of it ends. */
  private void sortByPeer(int[] distinct, int count) {
    int start = 0;
    for (int peer : distinct) {
      int length = perPeer[peer];
      perPeer[peer] = start;
      start += length;
    }
    for (int i = 0; i < count; i++) {
      if (peers[i] != CANCELLED) {
        order[perPeer[peers[i]]++] = i * WIDTH;
      }
    }
  }

  private void write(int[] distinct) {
    long[] directory = new long[2 * distinct.length];
    int start = 0;
    for (int i = 0; i < distinct.length; i++) {
      int end = perPeer[distinct[i]];
      perPeer[distinct[i]] = 0;
      if (outOfOrder) {
        IntArrays.mergeSort(
            order, start, end, (a, b) -> Long.compare(halves[a + SEQUENCE], halves[b + SEQUENCE]));
      }
      directory[2 * i] = (long) distinct[i] << 32 | (end - start);
      directory[2 * i + 1] = spill.offset();
      spill.put(numbers, codeSegment(start, end));
      start = end;
    }
    total += start;
    runs.add(spill.offset());
    spill.putFixed(distinct.length);
    spill.putFixed(directory, directory.length);
  }

  /** {@link Segment} reads this. */
  private int codeSegment(int start, int end) {
    long ticks = 0;
    long communicator = EventSink.PAIRED;
    long tag = 0;
    int at = 0;
    for (int i = start; i < end; i++) {
      int half = order[i];
      numbers[at++] = halves[half + ORDER] - ticks;
      numbers[at++] = halves[half + EXTRA] << 1;
      ticks = halves[half + ORDER];
      if (halves[half + COMMUNICATOR] != communicator
          || halves[half + TAG] != tag
          || communicator == EventSink.PAIRED) {
        communicator = halves[half + COMMUNICATOR];
        tag = halves[half + TAG];
        numbers[at - 1] |= 1;
        numbers[at++] = communicator - EventSink.PAIRED;
        numbers[at++] = tag + 1;
        numbers[at] = halves[half + REQUEST];
        at += communicator == EventSink.PAIRED ? 1 : 0;
      }
    }
    return at;
  }
}
