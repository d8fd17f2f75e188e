package io.rankline.store.messages;

import io.rankline.store.layout.Coder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many halves have found their other half, on each location and in all. */
public final class Matches {
  private final Map<Integer, Long> sent = new HashMap<>();
  private final Map<Integer, Long> received = new HashMap<>();
  private final Map<Integer, Long> early = new HashMap<>();
  private long messages;
  private long bytes;
  private long unsized;

  synchronized void add(int sender, int receiver, PairWriter.Totals totals) {
    sent.merge(sender, totals.messages(), Long::sum);
    received.merge(receiver, totals.messages(), Long::sum);
    if (totals.early() > 0) {
      early.merge(receiver, totals.early(), Long::sum);
    }
    messages += totals.messages();
    bytes += totals.bytes();
    unsized += totals.unsized();
  }

  /** Writes these counts, or reads others and adds them. */
  public synchronized void code(Coder coder) {
    for (Map<Integer, Long> counts : List.of(sent, received, early)) {
      Map<Integer, Long> coded = coder.byIndex(counts, 0L, coder::number);
      if (coder.reads()) {
        coded.forEach((location, count) -> counts.merge(location, count, Long::sum));
      }
    }
    long[] totals = coder.numbers(new long[] {messages, bytes, unsized});
    if (coder.reads()) {
      messages += totals[0];
      bytes += totals[1];
      unsized += totals[2];
    }
  }

  synchronized long sentBy(int location) {
    return sent.getOrDefault(location, 0L);
  }

  synchronized long receivedBy(int location) {
    return received.getOrDefault(location, 0L);
  }

  /** The messages that reach a location before they are sent. */
  synchronized long earlyAt(int location) {
    return early.getOrDefault(location, 0L);
  }

  /** The number of matched messages. */
  public synchronized long messages() {
    return messages;
  }

  /** Their size, as far as it is recorded. */
  public synchronized long bytes() {
    return bytes;
  }

  /** The number of those whose size is not recorded. */
  public synchronized long unsized() {
    return unsized;
  }
}
