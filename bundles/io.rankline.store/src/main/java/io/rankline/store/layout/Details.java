package io.rankline.store.layout;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import java.util.Arrays;

/**
 * The details of a record in a block: its type with the number of its fields, and each field plus
 * one. Most sends and receives take a short form, in which one number holds all but size and
 * request.
 */
public final class Details {
  /** A record takes at most this many numbers more than it has fields. */
  public static final int MOST_EXTRA = 2;

  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();
  private static final int MANY_FIELDS = 7;
  private static final int SHORT_FORM = 1;
  private static final int IS_RECEIVE = 2;
  private static final int HAS_REQUEST = 4;
  private static final int COMMUNICATOR_SHIFT = 3;
  private static final int PEER_SHIFT = 11;
  private static final int TAG_SHIFT = 29;

  private int type;
  private long[] fields = new long[0];
  private long[][] reused = new long[0][];

  /**
   * Codes the record at an index of a batch into {@code numbers}, and returns the index after it.
   */
  public static int code(long[] words, int record, long[] numbers, int from) {
    int type = EventSink.type(words[record + 1]);
    int count = EventSink.fieldCount(words[record + 1]);
    int at = from;
    if (type == SEND || type == RECEIVE) {
      long peer = words[record + 2] + 1;
      long communicator = words[record + 3] - EventSink.PAIRED;
      long tag = words[record + 4] + 1;
      long request = words[record + 6] + 1;
      if ((communicator >>> PEER_SHIFT - COMMUNICATOR_SHIFT
              | peer >>> TAG_SHIFT - PEER_SHIFT
              | tag >>> Integer.SIZE)
          == 0) {
        int flags =
            SHORT_FORM | (type == RECEIVE ? IS_RECEIVE : 0) | (request != 0 ? HAS_REQUEST : 0);
        numbers[at + 2] = request;
        numbers[at + 1] = words[record + 5] + 1;
        numbers[at] =
            tag << TAG_SHIFT | peer << PEER_SHIFT | communicator << COMMUNICATOR_SHIFT | flags;
        return at + (request != 0 ? 3 : 2);
      }
    }
    numbers[at++] = ((long) type << 3 | Math.min(count, MANY_FIELDS)) << 1;
    if (count >= MANY_FIELDS) {
      numbers[at++] = count;
    }
    for (int field = record + 2; field < record + 2 + count; field++) {
      numbers[at++] = words[field] + 1;
    }
    return at;
  }

  /** Moves past the next record. */
  public static void skip(Decoder in) {
    long first = in.next();
    int count = (first & HAS_REQUEST) != 0 ? 2 : 1;
    if ((first & SHORT_FORM) == 0) {
      count = fieldCount(first, in);
    }
    for (; count > 0; count--) {
      in.next();
    }
  }

  private static int fieldCount(long first, Decoder in) {
    int count = (int) first >>> 1 & MANY_FIELDS;
    return count == MANY_FIELDS ? in.nextInt() : count;
  }

  /** Reads the next record. */
  public void read(Decoder in) {
    long first = in.next();
    if ((first & SHORT_FORM) != 0) {
      type = (first & IS_RECEIVE) != 0 ? RECEIVE : SEND;
      makeFields(5);
      fields[0] = (first & ~(-1L << TAG_SHIFT)) / (1 << PEER_SHIFT) - 1;
      fields[1] = (first & ~(-1L << PEER_SHIFT)) / (1 << COMMUNICATOR_SHIFT) + EventSink.PAIRED;
      fields[2] = (first >>> TAG_SHIFT) - 1;
      fields[3] = in.next() - 1;
      fields[4] = (first & HAS_REQUEST) != 0 ? in.next() - 1 : EventSink.UNKNOWN;
      return;
    }
    type = (int) (first >>> 4);
    makeFields(fieldCount(first, in));
    for (int i = 0; i < fields.length; i++) {
      fields[i] = in.next() - 1;
    }
  }

  private void makeFields(int count) {
    fields = count < reused.length ? reused[count] : new long[count];
  }

  /** From now on, the fields of a short record last only until the next is read. */
  public void reuseFields() {
    reused = new long[2 * MANY_FIELDS][];
    Arrays.setAll(reused, long[]::new);
  }

  /** The index of the record's event type. */
  public int type() {
    return type;
  }

  /** Its fields. */
  public long[] fields() {
    return fields;
  }
}
