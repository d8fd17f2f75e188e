package io.rankline.store.layout;

import io.rankline.model.EventSink;

/**
 * The layout of a location's records: a row of blocks, each of which can be decoded on its own. A
 * <i>slot</i> is a region's index plus one; slot 0 means that no region is open.
 *
 * <p>A block is a prefix, a header, the details and the heads. The prefix is eight bytes: how many
 * bytes lie between it and the heads, the slot on top of the stack, and the width of slots. The
 * header's numbers are: the start time; the latest checkpoint of the sums; the depth of the stack;
 * how many frames are kept from earlier headers; the distance to the header that lists the last of
 * those; and the slot and age of each other frame, from the top down.
 *
 * <p>Heads have 32 bits. That of an event holds the time since the event before, the slot that is
 * on top afterwards, and a tag. So a picture needs neither the stack nor the details. Each record
 * that is no enter or leave has {@link Details}.
 */
public final class Blocks {
  /** The most events of a block. A pixel costs at most the decoding of one. */
  public static final int EVENTS = 256;

  public static final int TAG_ENTER = EventSink.ENTER;
  public static final int TAG_LEAVE = EventSink.LEAVE;
  public static final int TAG_OTHER = EventSink.OTHER;

  /** The tag of the following. */
  public static final int TAG_MARK = 3;

  /** In the three low bits: the others are the high bits of the next event's time step. */
  public static final int WAIT = 7;

  /** The block ends. This and the following are whole heads. */
  public static final int END = 3;

  /** The block ends, and was the location's last. */
  public static final int LAST = 11;

  /** Time moves on by the 64 bits of the next two heads, the low ones first. */
  public static final int LONG_WAIT = 19;

  /** An event ends a frame below the top. The frame's level and the top slot follow. */
  public static final int LEAVE_BELOW = 27;

  /** The top frame was never left, and ends with no event. The new top slot follows. */
  public static final int CLOSE = 35;

  /** A record that is no event, but belongs to the next one. It has details. */
  public static final int ATTRIBUTE = 43;

  private Blocks() {}

  /**
   * The events of a block in a trace of so many locations. A picture of all of them may decode a
   * block for each location and pixel, so many locations get short blocks.
   */
  public static int events(int locations) {
    return locations < 256 ? EVENTS : locations < 1024 ? EVENTS / 2 : EVENTS / 4;
  }

  /** The bits that an event's head has for its time step. */
  public static int stepBits(int slotBits) {
    return Integer.SIZE - 2 - slotBits;
  }

  /** The time step in an event's head. */
  public static int step(int head, int slotBits) {
    return head >>> 2 + slotBits;
  }

  /** The slot in an event's head. */
  public static int slot(int head, int slotBits) {
    return head >>> 2 & ~(-1 << slotBits);
  }

  /** The time that a mark lets pass, which is 0 unless it is a wait. Reads what follows a wait. */
  public static long waited(int mark, int slotBits, Decoder in) {
    if ((mark & WAIT) == WAIT) {
      return (long) (mark >>> 3) << stepBits(slotBits);
    }
    return mark == LONG_WAIT ? in.nextFixed() : 0;
  }

  /** Whether a mark only lets time pass. */
  public static boolean isWait(int mark) {
    return (mark & WAIT) == WAIT || mark == LONG_WAIT;
  }

  /** The eight bytes that start a block. */
  public static long prefix(int bytesToHeads, int topSlot, int slotBits) {
    return (long) bytesToHeads << 32 | topSlot << 5 | slotBits;
  }

  /** The length of the header and the details after a prefix. */
  public static int bytesToHeads(long prefix) {
    return (int) (prefix >>> 32);
  }

  /** The slot on top at the block's start. */
  public static int topSlot(long prefix) {
    return (int) prefix >>> 5;
  }

  /** The number of bits that a slot has in the block's heads. */
  public static int slotBits(long prefix) {
    return (int) prefix & 31;
  }
}
