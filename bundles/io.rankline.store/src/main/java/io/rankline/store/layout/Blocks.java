package io.rankline.store.layout;

import io.rankline.model.EventSink;

/**
 * The layout of a location's records: a row of blocks, each of which can be decoded on its own. A
 * <i>slot</i> is a region's index plus one; slot 0 means that no region is open.
 *
 * <p>A block starts with eight bytes that hold the length of its header, the slot on top of the
 * stack, and the width of slots. The header's numbers are: the start time; the latest checkpoint of
 * the sums; the depth of the stack; how many frames are kept from earlier headers; the distance to
 * the header that lists the last of those; and the slot and age of each other frame.
 *
 * <p>An enter or a leave is one number: the time since the record before, the slot that is on top
 * afterwards, and a tag. So a picture needs no stack. Any other record is its time and tag, its
 * length, its event type, and its fields plus one.
 */
public final class Blocks {
  /** The events of a block. A pixel costs at most the decoding of one. */
  public static final int EVENTS = 128;

  public static final int TAG_ENTER = EventSink.ENTER;
  public static final int TAG_LEAVE = EventSink.LEAVE;
  public static final int TAG_OTHER = EventSink.OTHER;

  /** The block ends. This and the following are whole numbers, with tag 3. */
  public static final int END = 3;

  /** The block ends, and was the location's last. */
  public static final int LAST = 7;

  /** Time moves on by the next number, which an event has no room for. */
  public static final int WAIT = 11;

  /** An event ends a frame below the top. The frame's level and the top slot follow. */
  public static final int LEAVE_BELOW = 15;

  /** The top frame was never left, and ends with no event. The new top slot follows. */
  public static final int CLOSE = 19;

  /** In place of a record's length: the length follows in eight bytes. */
  public static final int LONG_RECORD = 255;

  private Blocks() {}

  /** The eight bytes that start a block. */
  public static long prefix(int headerBytes, int topSlot, int slotBits) {
    return (long) headerBytes << 32 | topSlot << 5 | slotBits;
  }

  /** The length of the header after a prefix. */
  public static int headerBytes(long prefix) {
    return (int) (prefix >>> 32);
  }

  /** The slot on top at the block's start. */
  public static int topSlot(long prefix) {
    return (int) prefix >>> 5;
  }

  /** The number of bits that a slot has in the block's enters and leaves. */
  public static int slotBits(long prefix) {
    return (int) prefix & 31;
  }

  /** Reads the length of a record with {@link #TAG_OTHER}, after its first number. */
  public static int recordLength(Decoder in) {
    int length = in.nextByte();
    return length == LONG_RECORD ? (int) in.nextFixed() : length;
  }
}
