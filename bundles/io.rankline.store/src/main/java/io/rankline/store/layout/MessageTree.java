package io.rankline.store.layout;

/**
 * The entries of the tree over the messages from one location to another. Each bounds its sends and
 * its receives, so a search finds the messages that span a window, however long they take.
 *
 * <p>A leaf points to its messages. Each is the change in the time of the send, the time to the
 * receive, and the size plus one with a bit that says whether a communicator and a tag follow.
 */
public final class MessageTree {
  public static final int WIDTH = 8;
  public static final int FIRST_SEND = 1;
  public static final int FIRST_RECEIVE = 2;
  public static final int LAST_SEND = 3;
  public static final int LAST_RECEIVE = 4;
  public static final int COUNT = 5;
  public static final int BYTES = 6;

  /** The summed time from send to receive. */
  public static final int TRANSFER = 7;

  /** The messages of a leaf. */
  public static final int MESSAGES = 64;

  private MessageTree() {}

  /** The {@link TreeWriter.Merger}. */
  public static void merge(long[] page, int count, long[] parent) {
    System.arraycopy(page, 1, parent, 1, WIDTH - 1);
    for (int at = WIDTH; at < count * WIDTH; at += WIDTH) {
      parent[FIRST_SEND] = Math.min(parent[FIRST_SEND], page[at + FIRST_SEND]);
      parent[FIRST_RECEIVE] = Math.min(parent[FIRST_RECEIVE], page[at + FIRST_RECEIVE]);
      parent[LAST_SEND] = Math.max(parent[LAST_SEND], page[at + LAST_SEND]);
      parent[LAST_RECEIVE] = Math.max(parent[LAST_RECEIVE], page[at + LAST_RECEIVE]);
      parent[COUNT] += page[at + COUNT];
      parent[BYTES] += page[at + BYTES];
      parent[TRANSFER] += page[at + TRANSFER];
    }
  }
}
