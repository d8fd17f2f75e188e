package io.rankline.store.messages;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The halves between two processes that wait for their other half, in a queue for each channel. A
 * channel's queue holds sends or receives, never both.
 */
final class Backlog {
  /** Past this many, a half waits only if its channel is known to have halves on the other side. */
  private static final int TRUSTED = 1 << 16;

  /** A half that waits. */
  record Half(boolean isSend, int location, long ticks, long extra, int communicator, long tag) {}

  /** The channels that occur on one side, as a filter that errs only towards "occurs". */
  private static final class Channels {
    private static final int HASH_BITS = 24;

    private final BitSet hashes = new BitSet();

    Channels(List<Segment.Place> places) {
      for (Segment.Place place : places) {
        for (Segment segment = new Segment(place, 0); segment.advance(); ) {
          hashes.set(hash(segment.key()));
        }
      }
    }

    private static int hash(long key) {
      return (int) (key * 0x9e3779b97f4a7c15L >>> (Long.SIZE - HASH_BITS));
    }

    boolean mayHold(long key) {
      return hashes.get(hash(key));
    }
  }

  private final Long2ObjectOpenHashMap<ArrayDeque<Half>> queues = new Long2ObjectOpenHashMap<>(2);
  private final List<Segment.Place> sends;
  private final List<Segment.Place> receives;
  private @Nullable Channels sent;
  private @Nullable Channels received;
  private int size;

  Backlog(List<Segment.Place> sends, List<Segment.Place> receives) {
    this.sends = sends;
    this.receives = receives;
  }

  boolean isEmpty() {
    return size == 0;
  }

  /**
   * The half that matches the one at {@code segment}. If there is none yet, that one waits,
   * provided that the other side has more to come.
   */
  @Nullable Half exchange(Segment segment, boolean isSend, boolean moreToCome) {
    long key = segment.key();
    ArrayDeque<Half> queue = queues.get(key);
    if (queue != null && queue.getFirst().isSend() != isSend) {
      size--;
      if (queue.size() == 1) {
        queues.remove(key);
      }
      return queue.removeFirst();
    }
    if (moreToCome && (size < TRUSTED || otherSide(isSend).mayHold(key))) {
      if (queue == null) {
        queue = new ArrayDeque<>(2);
        queues.put(key, queue);
      }
      queue.add(
          new Half(
              isSend,
              segment.location(),
              segment.ticks(),
              segment.extra(),
              segment.communicator(),
              segment.tag()));
      size++;
    }
    return null;
  }

  /** Some tracers record a wrong tag for every other message, and those would fill the heap. */
  private Channels otherSide(boolean ofSend) {
    if (sent == null || received == null) {
      sent = new Channels(sends);
      received = new Channels(receives);
    }
    return ofSend ? received : sent;
  }
}
