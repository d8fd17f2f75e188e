package io.rankline.store.messages;

import io.rankline.model.EventSink;
import io.rankline.store.layout.Appender;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;

/** Takes the message records of one location after another, and spills their halves. */
public final class MessageCollector {
  /** Receives that are posted and never complete must not fill the heap. */
  private static final int MOST_POSTED = 1 << 18;

  private record Posting(long ticks, long sequence) {}

  private final Halves sends;
  private final Halves receives;
  private final Long2ObjectLinkedOpenHashMap<Posting> posted = new Long2ObjectLinkedOpenHashMap<>();
  private long sequence;

  /** A collector that spills to a file. */
  public MessageCollector(Appender spill) {
    sends = new Halves(spill);
    receives = new Halves(spill);
  }

  /** Takes a send whose fields start at an index. Its peer is known. */
  public void send(long ticks, long[] fields, int at) {
    sends.add(
        (int) fields[at],
        ticks,
        ++sequence,
        fields[at + 1],
        fields[at + 2],
        fields[at + 4],
        fields[at + 3] + 1);
  }

  /** Takes a receive likewise. MPI matches receives in the order in which they were posted. */
  public void receive(long ticks, long[] fields, int at) {
    long request = fields[at + 4];
    Posting posting = request == EventSink.UNKNOWN ? null : posted.remove(request);
    long since = posting == null ? ticks : posting.ticks();
    long position = posting == null ? ++sequence : posting.sequence();
    receives.add(
        (int) fields[at], since, position, fields[at + 1], fields[at + 2], request, ticks - since);
  }

  /** A receive is posted. */
  public void post(long ticks, long request) {
    posted.putAndMoveToLast(request, new Posting(ticks, ++sequence));
    if (posted.size() > MOST_POSTED) {
      posted.removeFirst();
    }
  }

  /** A send or a receive is cancelled. */
  public void cancel(long request) {
    if (posted.remove(request) == null && request != EventSink.UNKNOWN) {
      sends.cancel(request);
    }
  }

  /** Ends a location, and hands its runs to the matcher. */
  public void finish(int shard, int location, Mailboxes mailboxes) {
    posted.clear();
    mailboxes.add(sends.finish(shard, location), receives.finish(shard, location));
  }
}
