package io.rankline.store;

import io.rankline.model.EventKind;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.Decoder;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** Decodes a location's records one by one, from the start of any block, and follows its stack. */
public final class RecordCursor {
  /** In place of an event type: a region that was never left ends here, with no event. */
  public static final int CLOSED = -1;

  private static final int ENTER = EventKind.ENTER.ordinal();
  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int ATTRIBUTE = EventKind.ATTRIBUTE.ordinal();
  private static final int TEXT = EventKind.TEXT.ordinal();

  private final Track track;
  private final Decoder in;
  private final boolean followsStack;
  private int slotBits;
  private long now;
  private long checkpoint;
  private boolean ended;
  private int[] slots = new int[16];
  private long[] starts = new long[16];
  private int depth;

  private int type;
  private int slot;
  private int level;
  private long fieldsEnd;
  private int recordLength;

  /** A cursor before a block's first record. Without the stack, only times and types are right. */
  RecordCursor(Track track, long block, boolean followsStack) {
    this.track = track;
    this.followsStack = followsStack;
    in = new Decoder(track.events(), block);
    seek(block);
  }

  /** Moves before the first record of another block. */
  void seek(long block) {
    ended = false;
    if (followsStack) {
      loadStack(block);
    }
    beginBlock(block);
  }

  private void beginBlock(long block) {
    in.seek(block);
    long prefix = in.nextFixed();
    slotBits = Blocks.slotBits(prefix);
    now = in.next();
    checkpoint = in.next();
    in.seek(block + Long.BYTES + Blocks.headerBytes(prefix));
  }

  private void loadStack(long block) {
    int missing = Integer.MAX_VALUE;
    for (long header = block; missing > 0; ) {
      in.seek(header + Long.BYTES);
      long later = in.next();
      in.next();
      int listed = in.nextInt();
      int kept = in.nextInt();
      long link = in.next();
      if (header == block) {
        depth = listed;
        fit(depth);
      }
      for (int at = listed; at > kept; at--) {
        int frame = in.nextInt();
        later -= in.next();
        if (at <= missing) {
          slots[at] = frame;
          starts[at] = later;
        }
      }
      missing = kept;
      header -= link;
    }
  }

  private void fit(int levels) {
    if (levels >= slots.length) {
      slots = Arrays.copyOf(slots, 2 * levels);
      starts = Arrays.copyOf(starts, 2 * levels);
    }
  }

  /** Moves to the next record; false after the location's last. */
  public boolean next() {
    while (!ended) {
      if (nextInBlock()) {
        return true;
      }
      if (!ended) {
        beginBlock(in.offset());
      }
    }
    return false;
  }

  /** Moves to the next record of the block; false once, at its end. */
  boolean nextInBlock() {
    long word = in.next();
    int tag = (int) word & 3;
    if (tag <= Blocks.TAG_LEAVE) {
      now += word >>> 2 + slotBits;
      type = tag == Blocks.TAG_ENTER ? ENTER : LEAVE;
      if (tag == Blocks.TAG_ENTER) {
        push((int) word >>> 2 & ~(-1 << slotBits));
      } else {
        pop();
      }
      return true;
    }
    if (tag == Blocks.TAG_OTHER) {
      now += word >>> 2;
      recordLength = Blocks.recordLength(in);
      fieldsEnd = in.offset() + recordLength;
      type = in.nextInt();
      in.skip((int) (fieldsEnd - in.offset()));
      level = 0;
      return true;
    }
    return special((int) word);
  }

  private boolean special(int mark) {
    switch (mark) {
      case Blocks.WAIT -> {
        now += in.next();
        return nextInBlock();
      }
      case Blocks.LEAVE_BELOW -> {
        type = LEAVE;
        remove(in.nextInt());
      }
      case Blocks.CLOSE -> {
        type = CLOSED;
        pop();
      }
      default -> {
        ended = mark == Blocks.LAST;
        return false;
      }
    }
    in.next(); // the top slot, which the stack tells too
    return true;
  }

  private void push(int entered) {
    if (followsStack) {
      level = ++depth;
      fit(depth);
      slot = entered;
      slots[depth] = entered;
      starts[depth] = now;
    }
  }

  private void pop() {
    if (followsStack) {
      level = depth;
      slot = slots[depth--];
    }
  }

  private void remove(int removed) {
    if (followsStack) {
      level = removed;
      slot = slots[removed];
      System.arraycopy(slots, removed + 1, slots, removed, depth - removed);
      System.arraycopy(starts, removed + 1, starts, removed, depth - removed);
      depth--;
    }
  }

  /**
   * Moves past the records before a time, which must lie in this block or after the last. It stops
   * before the attributes of the next event.
   */
  void skipTo(long ticks) {
    RecordCursor scout = new RecordCursor(track, this);
    int earlier = 0;
    for (int seen = 1; scout.nextInBlock() && scout.ticks() < ticks; seen++) {
      earlier = scout.type == ATTRIBUTE || scout.type == TEXT ? earlier : seen;
    }
    for (; earlier > 0; earlier--) {
      nextInBlock();
    }
  }

  private RecordCursor(Track track, RecordCursor at) {
    this.track = track;
    followsStack = false;
    in = new Decoder(track.events(), at.in.offset());
    slotBits = at.slotBits;
    now = at.now;
  }

  /** The latest checkpoint of the sums at the start of the present block, or 0. */
  long checkpoint() {
    return checkpoint;
  }

  /** The time of the record. An attribute has that of the record before it. */
  public long ticks() {
    return track.origin() + now;
  }

  /** The index of the record's event type, or {@link #CLOSED}. */
  public int type() {
    return type;
  }

  /** Whether the record is an event of the trace, not an attribute or an added end. */
  public boolean isEvent() {
    return type != CLOSED && type != ATTRIBUTE && type != TEXT;
  }

  /** The level of the frame that the record begins or ends; 0 if it leaves the stack as it is. */
  public int level() {
    return level;
  }

  /** The region of the frame that the record begins or ends. */
  public int region() {
    return slot - 1;
  }

  /** The depth of the stack after the record. */
  public int depth() {
    return depth;
  }

  /** The region at a level of the stack, from 1 to {@link #depth}; -1 at level 0. */
  public int regionAt(int stackLevel) {
    return slots[stackLevel] - 1;
  }

  /** When the frame at a level began. */
  public long startAt(int stackLevel) {
    return track.origin() + starts[stackLevel];
  }

  /** The fields of a record that leaves the stack as it is. */
  public long[] fields() {
    Decoder fields = new Decoder(track.events(), fieldsEnd - recordLength);
    fields.next();
    LongArrayList values = new LongArrayList();
    while (fields.offset() < fieldsEnd) {
      values.add(fields.next() - 1);
    }
    return values.toLongArray();
  }
}
