package io.rankline.store.build;

import io.rankline.model.EventSink;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.KindTimes;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.Slots;
import io.rankline.store.layout.Tally;
import io.rankline.store.layout.TreeWriter;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Map;

/** Gathers the numbers of one block after another, and writes them as {@link Blocks} says. */
final class BlockWriter {
  /** Bounds a block whose events carry many attributes. */
  private static final int MOST_ATTRIBUTES = 1024;

  private final Slots slots;
  private final Appender out;
  private final Checkpoints checkpoints;
  private final KindTimes kinds = new KindTimes();
  private final TreeWriter pyramid;
  private final long[] entry = new long[Pyramid.WIDTH];

  /** An event takes at most seven heads: two waits, and a leave below the top. */
  private int[] heads = new int[7 * Blocks.EVENTS + MOST_ATTRIBUTES + 1];

  private int size;

  /** The slots that have been on top in the block, some of them twice. */
  private int[] touched = new int[2 * Blocks.EVENTS];

  private int touches;
  private long[] details = new long[1024];
  private int detailCount;

  /** By level: the block whose header last listed the frame. */
  private long[] listedIn = new long[0];

  private int slotBits;
  private int room;
  private int attributes;
  private int firstTop;

  private int minDepth;
  private int maxDepth;

  private long origin;
  private long events;
  private int deepest;

  BlockWriter(Slots slots, Appender out, Appender summaries) {
    this.slots = slots;
    this.out = out;
    checkpoints = new Checkpoints(summaries);

    pyramid = new TreeWriter(summaries, Pyramid.WIDTH, Pyramid::merge);
  }

  /** Makes room for slots that have been added. No block may be open. */
  void fit(int accountLongs) {

    checkpoints.fit(accountLongs);
    slotBits = Integer.SIZE - Integer.numberOfLeadingZeros(slots.count() - 1);
  }

  void beginLocation(long originTicks) {
    origin = originTicks;
    checkpoints.begin(originTicks);
    events = 0;
    deepest = 0;
    minDepth = 0;
  }

  /**
   * Opens a block. Its header lists the frames that have changed since the header before.
   *
   * @param stack the {@link Tally#frame} and the start of each level, from level 0
   */
  void begin(long now, long[] stack, int depth, long[] accounts) {
    long offset = out.offset();
    if (depth >= listedIn.length) {
      listedIn = Arrays.copyOf(listedIn, 2 * depth + Blocks.EVENTS);
      details = Arrays.copyOf(details, details.length + 2 * listedIn.length);
    }
    long[] header = details;
    int at = 0;
    header[at++] = now - origin;
    header[at++] = checkpoints.at(offset, events, accounts);
    header[at++] = depth;
    header[at++] = minDepth;
    header[at++] = minDepth == 0 ? 0 : offset - listedIn[minDepth];
    long later = now;
    for (int level = depth; level > minDepth; level--) {
      header[at++] = Tally.slotOf(stack[2 * level]);
      header[at++] = later - stack[2 * level + 1];
      later = stack[2 * level + 1];
      listedIn[level] = offset;
    }
    detailCount = at;
    entry[Pyramid.START] = now - origin;
    firstTop = Tally.slotOf(stack[2 * depth]);
    touched[0] = firstTop;
    touches = 1;
    minDepth = depth;
    maxDepth = depth;
    room = Blocks.EVENTS;
    attributes = 0;
    size = 0;
  }

  /** The heads, to which the indexer adds those of events at {@link #size}. */
  int[] heads() {
    return heads;
  }

  int size() {
    return size;
  }

  /** The events that the block still takes. */
  int room() {
    return room;
  }

  int slotBits() {
    return slotBits;
  }

  /** Takes the heads as filled up to an index, with so many more events. */
  void moveTo(int index, int addedEvents) {
    size = index;
    room -= addedEvents;
  }

  /** A call begins at a depth, in a slot that has had so much exclusive time in the block. */
  void entered(int slot, long exclusive, int depth) {
    touched[touches] = slot;
    touches += (int) (exclusive - 1 >>> 63);
    if (depth > maxDepth) {
      maxDepth = depth;
    }
  }

  /** A call ends, and the frame at a depth comes on top. */
  void uncovered(int slot, int depth) {
    if (depth < minDepth) {
      minDepth = depth;
      touched[touches++] = slot;
    }
  }

  /** A slot comes on top, or its sums change. */
  void touch(int slot) {
    touched = IntArrays.grow(touched, touches + 2 * Blocks.EVENTS);
    touched[touches++] = slot;
  }

  

  /** The stack has been this low and this high. */
  void reached(int least, int most) {
    minDepth = Math.min(minDepth, least);
    maxDepth = Math.max(maxDepth, most);
  }

  /** Adds the details of the records that start at some indices of a batch. */
  void addDetails(long[] words, int[] starts, int count) {
    int at = detailCount;
    for (int i = 0; i < count; i++) {
      int start = starts[i] + 2;
      int fields = EventSink.fieldCount(words[start - 1]);
      if (at + 2 + fields > details.length) {
        details = Arrays.copyOf(details, 2 * (at + 2 + fields));
      }
      long[] numbers = details;
      numbers[at++] = EventSink.type(words[start - 1]) << 3 | Math.min(fields, Blocks.MANY_FIELDS);
      if (fields >= Blocks.MANY_FIELDS) {
        numbers[at++] = fields;
      }
      for (int field = start; field < start + fields; field++) {
        numbers[at++] = words[field] + 1;
      }
    }
    detailCount = at;
  }

  /** Adds the head of an attribute, and tells whether the block is full. */
  boolean addAttribute() {
    heads[size++] = Blocks.ATTRIBUTE;
    return ++attributes == MOST_ATTRIBUTES;
  }

  void addWait(long ticks) {
    heads[size++] = Blocks.LONG_WAIT;
    heads[size++] = (int) ticks;
    heads[size++] = (int) (ticks >>> 32);
  }

  void addLeaveBelow(int level, int topSlot) {
    heads[size++] = Blocks.LEAVE_BELOW;
    heads[size++] = level;
    heads[size++] = topSlot;
    room--;
  }

  void addClose(int topSlot) {
    heads = IntArrays.grow(heads, size + 3);
    heads[size++] = Blocks.CLOSE;
    heads[size++] = topSlot;
  }

  /** Writes the block, which ends in a mark, and its entry in the pyramid. */
  void end(int mark, long now, long[] accounts) {
    heads[size++] = mark;
    long offset = out.offset();
    out.hold(1 + detailCount);
    out.putFixed(0);
    out.put(details, detailCount);
    out.patch(
        offset, Blocks.prefix((int) (out.offset() - offset) - Long.BYTES, firstTop, slotBits));
    out.putHeads(heads, size);

    events += Blocks.EVENTS - room;
    deepest = Math.max(deepest, maxDepth);
    entry[0] = offset;
    entry[Pyramid.END] = now - origin;
    entry[Pyramid.EVENTS] = events;
    summarise(accounts);
    pyramid.add(entry);
  }

  /** Takes the block's exclusive times out of the accounts, and completes its entry. */
  private void summarise(long[] accounts) {
    int dominant = 0;
    long most = 0;
    for (int i = 0; i < touches; i++) {
      int slot = touched[i];
      long ticks = accounts[Tally.ofSlot(slot) + Tally.EXCLUSIVE];
      accounts[Tally.ofSlot(slot) + Tally.EXCLUSIVE] = 0;
      checkpoints.charge(accounts, slot, ticks);
      kinds.add(slots.kind(slot), (double) ticks);
      // All ones where this region leads. A branch would often be guessed wrong.
      long leads = (most - ticks & -slot) >> 63;
      most += (ticks - most) & leads;
      dominant += (slot - dominant) & (int) leads;
    }
    double length = (double) Math.max(1, entry[Pyramid.END] - entry[Pyramid.START]);
    entry[Pyramid.SHARES] = kinds.drain(length);
    Pyramid.describe(entry, minDepth, maxDepth, dominant, most / length);
  }

  /** The calls of the location so far. */
  long calls(long[] accounts) {
    return checkpoints.calls(accounts);
  }

  /** Ends a location after its last block, and clears the accounts. */
  LocationEntry finishLocation(int shard, long[] accounts, Map<Integer, Long> counters) {
    long last = checkpoints.finish(accounts);
    return new LocationEntry(
        shard, origin, entry[Pyramid.END], events, deepest, pyramid.finish(), last, counters);
  }
}
