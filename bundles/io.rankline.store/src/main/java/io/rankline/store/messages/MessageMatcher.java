package io.rankline.store.messages;

import io.rankline.store.layout.Appender;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.PairList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Matches the messages to one process after another. On each channel, which is a sender, a
 * receiver, a communicator and a tag, the n-th send pairs with the n-th receive.
 */
public final class MessageMatcher {
  private final Mailboxes mailboxes;
  private final Map<Integer, MappedFile> spills;
  private final Matches matches;
  private final Appender out;
  private final int shard;
  private final Long2ObjectLinkedOpenHashMap<PairWriter> writers =
      new Long2ObjectLinkedOpenHashMap<>();
  private final ArrayDeque<PairWriter> idle = new ArrayDeque<>();
  private final LongArrayList pairs = new LongArrayList();
  private @Nullable PairWriter writer;
  private long writerPair;

  /** A matcher that reads the spill file of any shard, and writes to the summaries of one. */
  public MessageMatcher(
      Mailboxes mailboxes,
      Map<Integer, MappedFile> spills,
      Matches matches,
      Appender out,
      int shard) {
    this.mailboxes = mailboxes;
    this.matches = matches;
    this.spills = spills;
    this.out = out;
    this.shard = shard;
  }

  /** Matches all that an endpoint receives, and lists the pairs of locations. */
  public PairList match(int receiver) {
    for (Map.Entry<Integer, List<Segment.Place>> source : receivesBySource(receiver).entrySet()) {
      match(sendsTo(receiver, source.getKey()), source.getValue());
      finishPairs();
    }
    PairList list = new PairList(shard, out.offset(), pairs.size() / 2);
    out.putFixed(pairs.elements(), pairs.size());
    pairs.clear();
    return list;
  }

  private Map<Integer, List<Segment.Place>> receivesBySource(int receiver) {
    Map<Integer, List<Segment.Place>> bySource = new TreeMap<>();
    for (Runs runs : mailboxes.receivesOf(receiver)) {
      MappedFile file = spillOf(runs);
      for (long directory : runs.directories()) {
        for (int i = 0; i < file.fixed(directory); i++) {
          bySource
              .computeIfAbsent(peerAt(file, directory, i), _ -> new ArrayList<>())
              .add(place(runs, directory, i));
        }
      }
    }
    return bySource;
  }

  private List<Segment.Place> sendsTo(int receiver, int sender) {
    List<Segment.Place> places = new ArrayList<>();
    for (Runs runs : mailboxes.sendsOf(sender)) {
      MappedFile file = spillOf(runs);
      for (long directory : runs.directories()) {
        int low = 0;
        for (int high = (int) file.fixed(directory) - 1; low < high; ) {
          int middle = (low + high) >>> 1;
          if (peerAt(file, directory, middle) < receiver) {
            low = middle + 1;
          } else {
            high = middle;
          }
        }
        if (peerAt(file, directory, low) == receiver) {
          places.add(place(runs, directory, low));
        }
      }
    }
    return places;
  }

  private MappedFile spillOf(Runs runs) {
    return Objects.requireNonNull(spills.get(runs.shard()));
  }

  private static long entry(long directory, int index) {
    return directory + Long.BYTES + (long) index * Halves.ENTRY_BYTES;
  }

  private static int peerAt(MappedFile file, long directory, int index) {
    return (int) (file.fixed(entry(directory, index)) >>> 32);
  }

  private Segment.Place place(Runs runs, long directory, int index) {
    MappedFile file = spillOf(runs);
    long entry = entry(directory, index);
    return new Segment.Place(
        file, file.fixed(entry + Long.BYTES), (int) file.fixed(entry), runs.location());
  }

  private void match(List<Segment.Place> sendPlaces, List<Segment.Place> receivePlaces) {
    HalfStream sends = new HalfStream(sendPlaces);
    HalfStream receives = new HalfStream(receivePlaces);
    Backlog backlog = new Backlog(sendPlaces, receivePlaces);
    while (step(sends, receives, backlog)) {
      // Each step is a call of its own, so that the JIT need not replace a running loop.
    }
  }

  private boolean step(HalfStream sends, HalfStream receives, Backlog backlog) {
    Segment send = sends.head();
    Segment receive = receives.head();
    if (send != null && receive != null && send.key() == receive.key() && backlog.isEmpty()) {
      writer(send.location(), receive.location())
          .add(
              send.ticks(),
              receive.ticks() + receive.extra(),
              send.communicator(),
              send.tag(),
              send.extra());
      sends.advance(send);
      receives.advance(receive);
      return true;
    }
    return stepOutOfTurn(sends, receives, backlog);
  }

  /** Takes the earlier of the two next halves, which keeps the backlog short. */
  private boolean stepOutOfTurn(HalfStream sends, HalfStream receives, Backlog backlog) {
    Segment send = sends.head();
    Segment receive = receives.head();
    if ((send == null || receive == null) && backlog.isEmpty()) {
      return false;
    }
    if (send != null && (receive == null || send.ticks() <= receive.ticks())) {
      Backlog.Half other = backlog.exchange(send, true, receive != null);
      if (other != null) {
        writer(send.location(), other.location())
            .add(
                send.ticks(),
                other.ticks() + other.extra(),
                send.communicator(),
                send.tag(),
                send.extra());
      }
      sends.advance(send);
    } else if (receive != null) {
      Backlog.Half other = backlog.exchange(receive, false, send != null);
      if (other != null) {
        writer(other.location(), receive.location())
            .add(
                other.ticks(),
                receive.ticks() + receive.extra(),
                other.communicator(),
                other.tag(),
                other.extra());
      }
      receives.advance(receive);
    }
    return send != null || receive != null;
  }

  private PairWriter writer(int sender, int receiver) {
    long pair = (long) sender << 32 | receiver;
    PairWriter current = writer;
    return current != null && pair == writerPair ? current : switchWriter(pair);
  }

  private PairWriter switchWriter(long pair) {
    PairWriter found = writers.get(pair);
    if (found == null) {
      found = idle.isEmpty() ? new PairWriter(out) : idle.pop();
      writers.put(pair, found);
    }
    writer = found;
    writerPair = pair;
    return found;
  }

  private void finishPairs() {
    while (!writers.isEmpty()) {
      long pair = writers.firstLongKey();
      PairWriter done = writers.removeFirst();
      pairs.add(pair);
      pairs.add(done.finish());
      matches.add((int) (pair >>> 32), (int) pair, done.drainTotals());
      idle.push(done);
    }
    writer = null;
  }
}
