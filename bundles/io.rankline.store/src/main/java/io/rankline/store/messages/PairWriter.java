package io.rankline.store.messages;

import io.rankline.store.layout.Appender;
import io.rankline.store.layout.MessageTree;
import io.rankline.store.layout.TreeWriter;
import io.rankline.store.layout.Varints;
import java.util.Arrays;

/** Files the messages from one location to another in a {@link MessageTree}. */
final class PairWriter {
  /** What a pair has exchanged. {@code early} counts the messages that arrive before they leave. */
  record Totals(long messages, long bytes, long unsized, long early) {}

  private static final int MOST_NUMBERS = 5;

  private final Appender out;
  private final TreeWriter tree;
  private final long[] numbers = new long[MessageTree.MESSAGES * MOST_NUMBERS];
  private final long[] leaf = new long[MessageTree.WIDTH];
  private int size;
  private long previousSend;
  private int previousCommunicator;
  private long previousTag;
  private long messages;
  private long bytes;
  private long unsized;
  private long early;

  PairWriter(Appender out) {
    this.out = out;
    tree = new TreeWriter(out, MessageTree.WIDTH, MessageTree::merge);
    beginLeaf();
  }

  private void beginLeaf() {
    Arrays.fill(leaf, 0);
    leaf[MessageTree.FIRST_SEND] = Long.MAX_VALUE;
    leaf[MessageTree.FIRST_RECEIVE] = Long.MAX_VALUE;
    leaf[MessageTree.LAST_SEND] = Long.MIN_VALUE;
    leaf[MessageTree.LAST_RECEIVE] = Long.MIN_VALUE;
    size = 0;
    previousSend = 0;
    previousCommunicator = Integer.MIN_VALUE;
  }

  /** Adds a message. {@code sizePlusOne} is 0 if the size is unknown. */
  void add(long send, long receive, int communicator, long tag, long sizePlusOne) {
    numbers[size] = Varints.zigzag(send - previousSend);
    numbers[size + 1] = Varints.zigzag(receive - send);
    numbers[size + 2] = sizePlusOne << 1;
    size += 3;
    if (communicator != previousCommunicator || tag != previousTag) {
      previousCommunicator = communicator;
      previousTag = tag;
      numbers[size - 1] |= 1;
      numbers[size++] = communicator + 1L;
      numbers[size++] = tag + 1;
    }
    previousSend = send;
    long[] entry = leaf;
    entry[MessageTree.FIRST_SEND] = Math.min(entry[MessageTree.FIRST_SEND], send);
    entry[MessageTree.FIRST_RECEIVE] = Math.min(entry[MessageTree.FIRST_RECEIVE], receive);
    entry[MessageTree.LAST_SEND] = Math.max(entry[MessageTree.LAST_SEND], send);
    entry[MessageTree.LAST_RECEIVE] = Math.max(entry[MessageTree.LAST_RECEIVE], receive);
    long unknown = (sizePlusOne - 1) >>> 63;
    entry[MessageTree.BYTES] += sizePlusOne - 1 + unknown;
    entry[MessageTree.TRANSFER] += receive - send;
    unsized += unknown;
    early += (receive - send) >>> 63;
    if (++entry[MessageTree.COUNT] == MessageTree.MESSAGES) {
      endLeaf();
    }
  }

  private void endLeaf() {
    leaf[0] = out.offset();
    out.put(numbers, size);
    tree.add(leaf);
    messages += leaf[MessageTree.COUNT];
    bytes += leaf[MessageTree.BYTES];
    beginLeaf();
  }

  /** Ends the pair, and returns the top of its tree. */
  long finish() {
    if (leaf[MessageTree.COUNT] > 0) {
      endLeaf();
    }
    return tree.finish();
  }

  /** The totals since the last call. The next pair may follow. */
  Totals drainTotals() {
    Totals totals = new Totals(messages, bytes, unsized, early);
    messages = 0;
    bytes = 0;
    unsized = 0;
    early = 0;
    return totals;
  }
}
