package io.rankline.store;

import io.rankline.model.EventKind;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.Details;
import io.rankline.store.samples.CallPaths;
import io.rankline.store.samples.PathWalker;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a location's records one by one, from the start of any block, and follows its stack. In a
 * sampled trace, the ends and enters that lead to a sample's path come before it, and are no
 * events.
 */
public final class RecordCursor {
  /** In place of an event type: a region that was never left ends here, with no event. */
  public static final int CLOSED = -1;

  private static final int ENTER = EventKind.ENTER.ordinal();
  private static final int LEAVE = EventKind.LEAVE.ordinal();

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

  private long block;

  /** The tag or mark of the record. */
  private int tag;

  private int slot;
  private int level;

  /** The records with details in the block so far, and how many of those have been decoded. */
  private int detailed;

  private int decoded;
  private @Nullable Decoder details;
  private final Details record = new Details();

  private final @Nullable PathWalker path;

  /** Whether the stack is on its way to a sample's path, of which it has {@code reached} frames. */
  private boolean beforeSample;

  private int reached;

  /** A cursor before a block's first record. Without the stack, only times and types are right. */
  RecordCursor(Track track, long block, boolean followsStack) {
    this.track = track;
    this.followsStack = followsStack;
    CallPaths paths = track.paths();
    path = paths != null && followsStack ? new PathWalker(paths) : null;
    in = new Decoder(track.events(), block);
    seek(block);
  }

  /** Moves before the first record of another block. */
  void seek(long block) {
    ended = false;
    beforeSample = false;
    if (path != null) {
      path.moveTo(CallPaths.EMPTY);
    }
    if (followsStack) {
      loadStack(block);
    }
    beginBlock(block);
  }

  private void beginBlock(long offset) {
    block = offset;
    detailed = 0;
    decoded = 0;
    details = null;
    in.seek(block);
    long prefix = in.nextFixed();
    slotBits = Blocks.slotBits(prefix);
    now = in.next();
    checkpoint = in.next();
    in.seek(block + Long.BYTES + Blocks.bytesToHeads(prefix));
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

  /**
   * Moves past the enters and leaves that follow, up to any other record or one that puts a watched
   * slot on top. It tells them apart without a branch. Only {@link #next} may be called after it.
   */
  public void skipCalls(boolean[] watchedSlots) {
    if (ended || track.paths() != null) {
      return;
    }
    fit(depth + Blocks.EVENTS);
    int top = depth;
    long time = now;
    for (int head = in.nextHead();
        (head & 2) == 0 && !watchedSlots[Blocks.slot(head, slotBits)];
        head = in.nextHead()) {
      time += Blocks.step(head, slotBits);
      starts[top + 1] = time;
      top += 1 - 2 * (head & 1);
      slots[top] = Blocks.slot(head, slotBits);
    }
    in.skip(-Integer.BYTES);
    depth = top;
    now = time;
  }

  /**
   * Fills a batch from the block's events before a time, as far as they are regular. Only {@link
   * #next} may be called after it.
   */
  void decodeCalls(CallBatch batch, long toTicks) {
    batch.size = 0;
    if (ended || track.paths() != null) {
      return;
    }
    fit(depth + Blocks.EVENTS);
    int top = depth;
    int shownDepth = batch.depth;
    int size = 0;
    int passed = 0;
    long time = now;
    for (long limit = track.relative(toTicks); size < CallBatch.CAPACITY; passed++) {
      int head = in.headAhead(passed);
      if ((head & 3) == Blocks.TAG_MARK || time + Blocks.step(head, slotBits) >= limit) {
        break;
      }
      time += Blocks.step(head, slotBits);
      if ((head & 3) == Blocks.TAG_OTHER) {
        detailed++;
        continue;
      }
      // Enters and leaves come at random, so they are told apart without a branch.
      int leaves = head & 1;
      starts[top + 1] = time;
      top += 1 - 2 * leaves;
      slots[top] = Blocks.slot(head, slotBits);
      int changed = slots[top + leaves];
      if (!batch.hides(changed - 1)) {
        shownDepth += 1 - 2 * leaves;
        if (shownDepth + leaves <= batch.deepest) {
          batch.ticks[size] = track.origin() + time;
          batch.codes[size++] = changed << 1 | leaves;
        }
      }
    }
    in.skip(passed * Integer.BYTES);
    batch.size = size;
    batch.depth = shownDepth;
    depth = top;
    now = time;
  }

  /** Moves to the next record of the block; false once, at its end. */
  boolean nextInBlock() {
    if (beforeSample) {
      stepToSample();
      return true;
    }
    int head = in.nextHead();
    tag = head & 3;
    if (tag == Blocks.TAG_MARK) {
      return mark(head);
    }
    now += Blocks.step(head, slotBits);
    if (tag == Blocks.TAG_ENTER && track.paths() != null) {
      beginSample();
    } else if (tag == Blocks.TAG_ENTER) {
      push(Blocks.slot(head, slotBits));
    } else if (tag == Blocks.TAG_LEAVE) {
      pop();
    } else {
      level = 0;
      detailed++;
    }
    return true;
  }

  private void beginSample() {
    detailed++;
    if (path != null) {
      reached = path.moveToContext((int) fields()[0]);
      // After a seek, the walker does not know the frames that the header has given.
      while (reached < Math.min(depth, path.depth())
          && slots[reached + 1] == path.slotAt(reached + 1)) {
        reached++;
      }
    }
    stepToSample();
  }

  private void stepToSample() {
    beforeSample = true;
    if (depth > reached) {
      tag = Blocks.CLOSE;
      pop();
    } else if (path != null && depth < path.depth()) {
      tag = Blocks.TAG_ENTER;
      push(path.slotAt(++reached));
    } else {
      tag = Blocks.TAG_OTHER;
      level = 0;
      beforeSample = false;
    }
  }

  private boolean mark(int mark) {
    if (Blocks.isWait(mark)) {
      now += Blocks.waited(mark, slotBits, in);
      return nextInBlock();
    }
    tag = mark;
    switch (mark) {
      case Blocks.ATTRIBUTE -> {
        level = 0;
        detailed++;
        return true;
      }
      case Blocks.LEAVE_BELOW -> remove(in.nextHead());
      case Blocks.CLOSE -> pop();
      default -> {
        ended = mark == Blocks.LAST;
        return false;
      }
    }
    in.nextHead(); // the top slot, which the stack tells too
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
      earlier = scout.tag == Blocks.ATTRIBUTE ? earlier : seen;
    }
    for (; earlier > 0; earlier -= beforeSample ? 0 : 1) {
      nextInBlock();
    }
  }

  private RecordCursor(Track track, RecordCursor at) {
    this.track = track;
    followsStack = false;
    path = null;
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
    return switch (tag) {
      case Blocks.TAG_ENTER -> ENTER;
      case Blocks.TAG_LEAVE, Blocks.LEAVE_BELOW -> LEAVE;
      case Blocks.CLOSE -> CLOSED;
      default -> decodeDetails().type();
    };
  }

  /** Whether the record is an enter. */
  public boolean enters() {
    return tag == Blocks.TAG_ENTER;
  }

  /** Whether the record is an event of the trace, not an attribute or an added enter or end. */
  public boolean isEvent() {
    return tag != Blocks.CLOSE && tag != Blocks.ATTRIBUTE && !beforeSample;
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
    return decodeDetails().fields();
  }

  /** The place of the record among those of its block that have fields, from 1. */
  int detailNumber() {
    return detailed;
  }

  /** This cursor, whose {@link #fields} from now on last only until it moves. */
  public RecordCursor reusingFields() {
    record.reuseFields();
    return this;
  }

  private Details decodeDetails() {
    return decodeDetails(detailed);
  }

  /** The details with a number in this block, unless those of a later one have been asked for. */
  Details decodeDetails(int number) {
    Decoder from = details != null ? details : firstDetails();
    for (; decoded < number - 1; decoded++) {
      Details.skip(from);
    }
    if (decoded < number) {
      record.read(from);
      decoded++;
    }
    return record;
  }

  private Decoder firstDetails() {
    Decoder from = new Decoder(track.events(), block + Long.BYTES);
    from.next();
    from.next();
    int listed = from.nextInt();
    int kept = from.nextInt();
    for (int header = 2 * (listed - kept) + 1; header > 0; header--) {
      from.next();
    }
    details = from;
    return from;
  }
}
