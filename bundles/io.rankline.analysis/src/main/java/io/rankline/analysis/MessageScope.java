package io.rankline.analysis;

import java.util.List;

/**
 * Chooses messages by their ends, among those that begin in a range. A message begins at its send,
 * or at its receive if the clocks show that earlier.
 *
 * @param senders the range, and the locations that send
 * @param receivers the locations that receive
 * @param eitherEnd whether it is enough that the sender or the receiver is among those named
 */
public record MessageScope(Selection senders, List<Integer> receivers, boolean eitherEnd) {
  /** Keeps a copy of the list. */
  public MessageScope {
    receivers = List.copyOf(receivers);
  }

  /** The messages that a selected location sends or receives. */
  public static MessageScope touching(Selection selection) {
    return new MessageScope(selection, selection.locations(), true);
  }

  /** The messages from one selected location to another. */
  public static MessageScope among(Selection selection) {
    return between(selection, selection.locations());
  }

  /** The messages from a selected location to one of the receivers, as in a matrix's cell. */
  public static MessageScope between(Selection senders, List<Integer> receivers) {
    return new MessageScope(senders, receivers, false);
  }
}
