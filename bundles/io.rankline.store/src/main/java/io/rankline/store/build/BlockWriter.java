package io.rankline.store.build;

import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.Details;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.Slots;
import io.rankline.store.layout.Tally;
import io.rankline.store.layout.TreeWriter;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Map;

/** Gathers the numbers of one block after another, and writes them as {@link Blocks} says. */
final class BlockWriter {
  /** Bounds a block whose events carry many attributes. */
  private static final int MOST_ATTRIBUTES = 1024;

  private final Appender out;
  private final int capacity;
  private final Tally tally;
  private final Checkpoints checkpoints;
  private final WorkingSet accounts;
  private final TreeWriter pyramid;
  private final long[] entry = new long[Pyramid.WIDTH];

  /** An event takes at most seven heads: two waits, and a leave below the top. */
  private int[] heads = new int[7 * Blocks.EVENTS + MOST_ATTRIBUTES + 1];

  private int size;

  /** The header, and then the details. */
  private long[] numbers = new long[1024];

  private int numberCount;
  private int slotBits;
  private int room;
  private int attributes;
  private int firstTop;
  private int minDepth;
  private int maxDepth;

  private long origin;
  private long events;
  private int deepest;
  private long calls;

  BlockWriter(Slots slots, Appender out, Appender summaries, int capacity) {
    this.out = out;
    this.capacity = capacity;
    tally = new Tally(slots);
    checkpoints = new Checkpoints(summaries, tally, slots, capacity);
    accounts = new WorkingSet(tally, checkpoints);
    pyramid = new TreeWriter(summaries, Pyramid.WIDTH, Pyramid::merge);
  }

  /** Makes room for slots that have been added. No block may be open. */
  void fit(int slots) {
    accounts.fit(slots);
    slotBits = Integer.SIZE - Integer.numberOfLeadingZeros(slots - 1);
  }

  WorkingSet accounts() {
    return accounts;
  }

  void beginLocation(long originTicks) {
    origin = originTicks;
    checkpoints.begin(originTicks);
    events = 0;
    deepest = 0;
    minDepth = 0;
  }

  /** Opens a block. Its header lists the frames that have changed since the header before. */
  void begin(long now, Frame top) {
    long offset = out.offset();
    if (checkpoints.writeIfDue(offset, events)) {
      accounts.clear(); // so that the checkpoints hear again of each account that changes
    }
    numbers = LongArrays.grow(numbers, 5 + 2 * (top.level() - minDepth), 0);
    numbers[0] = now - origin;
    numbers[1] = checkpoints.latest();
    numbers[2] = top.level();
    numbers[3] = minDepth;
    int at = 5;
    Frame frame = top;
    for (long later = now; frame.level() > minDepth; frame = frame.below()) {
      numbers[at++] = frame.slot();
      numbers[at++] = later - frame.start();
      later = frame.start();
      frame.listIn(offset);
    }
    numbers[4] = minDepth == 0 ? 0 : offset - frame.listedIn();
    numberCount = at;
    entry[Pyramid.START] = now - origin;
    firstTop = top.slot();
    minDepth = top.level();
    maxDepth = top.level();
    room = capacity;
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

  /** The stack has grown to a depth. */
  void rose(int depth) {
    if (depth > maxDepth) {
      maxDepth = depth;
    }
  }

  /** The frames above a depth have changed. */
  void fell(int depth) {
    if (depth < minDepth) {
      minDepth = depth;
    }
  }

  /** Adds the details of the records that start at some indices of a batch. */
  void addDetails(long[] words, int[] starts, int count) {
    int most = numberCount + words.length + Details.MOST_EXTRA;
    if (most > numbers.length) {
      numbers = LongArrays.grow(numbers, most);
    }
    for (int i = 0; i < count; i++) {
      numberCount = Details.code(words, starts[i], numbers, numberCount);
    }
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
  void end(int mark, long now) {
    heads[size++] = mark;
    long offset = out.offset();
    out.hold(1 + numberCount);
    out.putFixed(0);
    out.put(numbers, numberCount);
    out.patch(
        offset, Blocks.prefix((int) (out.offset() - offset) - Long.BYTES, firstTop, slotBits));
    out.putHeads(heads, size);

    events += capacity - room;
    deepest = Math.max(deepest, maxDepth);
    entry[0] = offset;
    entry[Pyramid.END] = now - origin;
    entry[Pyramid.EVENTS] = events;
    accounts.summarise(entry, minDepth, maxDepth);
    pyramid.add(entry);
  }

  /** Ends a location after its last block, and clears the accounts. */
  LocationEntry finishLocation(int shard, Map<Integer, Long> counters) {
    checkpoints.writeFull(0);
    for (int i = 0; i < tally.size(); i++) {
      calls += tally.get(i).calls();
    }
    accounts.clear();
    tally.clear();
    return new LocationEntry(
        shard,
        origin,
        entry[Pyramid.END],
        events,
        deepest,
        pyramid.finish(),
        checkpoints.latest(),
        counters);
  }

  /** The calls of all finished locations. */
  long calls() {
    return calls;
  }
}
