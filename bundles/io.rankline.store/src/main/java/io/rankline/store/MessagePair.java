package io.rankline.store;

import io.rankline.model.EventSink;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.MessageTree;
import io.rankline.store.layout.TreeCursor;
import java.util.Set;

/** The matched messages from one location to another. */
public record MessagePair(int sender, int receiver, MappedFile file, long root) {
  /** Chooses pairs. */
  public interface Filter {
    /** Whether the messages between two locations are wanted. */
    boolean accepts(int sender, int receiver);
  }

  /**
   * One message. What the trace does not record is {@link EventSink#UNKNOWN}.
   *
   * @param serial a number that no other message to its receiver has
   */
  public record Stored(
      long sendTicks, long receiveTicks, int communicator, long tag, long bytes, long serial) {}

  /** Takes messages. */
  public interface Visitor {
    /** Returns whether to go on. */
    boolean message(Stored message);
  }

  /** An instant, by the clock of the sender and by that of the receiver. */
  public record Instant(long senderTicks, long receiverTicks) {
    /** Before all messages. */
    public static final Instant ALWAYS = new Instant(Long.MIN_VALUE, Long.MIN_VALUE);
  }

  /** The sums of some messages. The bytes are those of the messages whose size is known. */
  public record Sums(long messages, long bytes, long transferTicks) {}

  /**
   * Chooses the messages that have an end at or after {@code notOverAt}, and whose earlier end lies
   * at or after {@code from} and before {@code to}, unless their tag is hidden.
   */
  public record Window(Instant notOverAt, Instant from, Instant to, Set<Long> hiddenTags) {
    /** Whether any message within these bounds may be chosen; with equal bounds, whether it is. */
    boolean mayHold(long firstSend, long firstReceive, long lastSend, long lastReceive) {
      return (lastSend >= notOverAt.senderTicks || lastReceive >= notOverAt.receiverTicks)
          && lastSend >= from.senderTicks
          && lastReceive >= from.receiverTicks
          && (firstSend < to.senderTicks || firstReceive < to.receiverTicks);
    }

    boolean mayHold(TreeCursor entry) {
      return mayHold(
          entry.get(MessageTree.FIRST_SEND),
          entry.get(MessageTree.FIRST_RECEIVE),
          entry.get(MessageTree.LAST_SEND),
          entry.get(MessageTree.LAST_RECEIVE));
    }

    /** With the bounds swapped, the test asks about the least favourable message. */
    boolean holdsAll(TreeCursor entry) {
      return hiddenTags.isEmpty()
          && mayHold(
              entry.get(MessageTree.LAST_SEND),
              entry.get(MessageTree.LAST_RECEIVE),
              entry.get(MessageTree.FIRST_SEND),
              entry.get(MessageTree.FIRST_RECEIVE));
    }
  }

  /** The sums of the messages in a window. Only the leaves at its edges are decoded. */
  public Sums sums(Window window) {
    TreeCursor entry = new TreeCursor(file, root, MessageTree.WIDTH);
    long[] sums = new long[3];
    for (boolean more = true; more; ) {
      if (window.holdsAll(entry)) {
        sums[0] += entry.get(MessageTree.COUNT);
        sums[1] += entry.get(MessageTree.BYTES);
        sums[2] += entry.get(MessageTree.TRANSFER);
      } else if (window.mayHold(entry) && !entry.isLeaf()) {
        entry.descend();
        continue;
      } else if (window.mayHold(entry)) {
        decode(
            entry,
            window,
            message -> {
              sums[0]++;
              sums[1] += Math.max(0, message.bytes);
              sums[2] += message.receiveTicks - message.sendTicks;
              return true;
            });
      }
      more = entry.skip();
    }
    return new Sums(sums[0], sums[1], sums[2]);
  }

  /** Hands the messages in a window to a visitor, in the order in which they were matched. */
  public void scan(Window window, Visitor visitor) {
    TreeCursor entry = new TreeCursor(file, root, MessageTree.WIDTH);
    boolean more = entry.find(window::mayHold);
    while (more) {
      more = decode(entry, window, visitor) && entry.skip() && entry.find(window::mayHold);
    }
  }

  private boolean decode(TreeCursor leaf, Window window, Visitor visitor) {
    Decoder in = new Decoder(file, leaf.pointer());
    long send = 0;
    int communicator = 0;
    long tag = 0;
    for (long left = leaf.get(MessageTree.COUNT); left > 0; left--) {
      send += in.nextSigned();
      long receive = send + in.nextSigned();
      long flagged = in.next();
      if ((flagged & 1) != 0) {
        communicator = in.nextInt() - 1;
        tag = in.next() - 1;
      }
      if (window.mayHold(send, receive, send, receive)
          && (window.hiddenTags.isEmpty() || !window.hiddenTags.contains(tag))
          && !visitor.message(
              new Stored(send, receive, communicator, tag, (flagged >>> 1) - 1, in.offset()))) {
        return false;
      }
    }
    return true;
  }
}
