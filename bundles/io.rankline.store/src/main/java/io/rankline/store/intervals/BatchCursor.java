package io.rankline.store.intervals;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.MappedFile;

/** A cursor over the events of a batch that {@link BatchSorter} wrote. */
final class BatchCursor implements Comparable<BatchCursor> {
  private static final int END_OF_ATTRIBUTES = EventKind.ENTER.ordinal();

  private final Decoder in;
  private final int rank;
  private int left;
  private long ticks;
  private int head;
  private long length;

  /** A cursor at the first event. Of two equal events, that of the lower rank comes first. */
  BatchCursor(MappedFile file, long offset, int rank) {
    this.rank = rank;
    in = new Decoder(file, offset);
    in.next();
    left = in.nextInt();
    advance();
  }

  /** Moves to the next event, once this one has been handed on; false after the last. */
  boolean advance() {
    if (left == 0) {
      return false;
    }
    left--;
    ticks += in.next();
    head = in.nextInt();
    if (isInterval()) {
      length = in.next();
    }
    return true;
  }

  long ticks() {
    return ticks;
  }

  private boolean isInterval() {
    return (head & BatchSorter.IS_INTERVAL) != 0;
  }

  /** Hands the event on, after the ends of the states that come before it. */
  void handTo(OpenStates states, EventSink sink, long[] fields) {
    boolean isInterval = isInterval();
    states.endUpTo(isInterval ? ticks : ticks - 1);
    if ((head & BatchSorter.HAS_ATTRIBUTES) != 0) {
      for (int type = in.nextInt(); type != END_OF_ATTRIBUTES; type = in.nextInt()) {
        copy(type, sink, fields);
      }
    }
    if (isInterval) {
      states.begin(ticks, length, head >>> BatchSorter.FLAG_BITS);
    } else {
      copy(head >>> BatchSorter.FLAG_BITS, sink, fields);
    }
  }

  private void copy(int type, EventSink sink, long[] fields) {
    int count = in.nextInt();
    for (int i = 0; i < count; i++) {
      fields[i] = in.next() + EventSink.PAIRED;
    }
    sink.record(type, ticks, fields, count);
  }

  private long tie() {
    return BatchSorter.tie(isInterval(), head >>> BatchSorter.FLAG_BITS, length);
  }

  @Override
  public int compareTo(BatchCursor other) {
    int result = Long.compare(ticks, other.ticks);
    result = result != 0 ? result : Long.compare(tie(), other.tie());
    return result != 0 ? result : Integer.compare(rank, other.rank);
  }
}
