package io.rankline.store.build;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.Slots;
import io.rankline.store.layout.Tally;
import io.rankline.store.layout.TreeWriter;
import io.rankline.store.layout.Varints;
import java.util.Arrays;

/**
 * Turns the records of one location after another into {@link Blocks}, and feeds the sums, the
 * pyramid, the counters and the messages on the way. This is the hot path of indexing.
 */
final class LocationIndexer implements EventSink.Drain {
  /** Bounds a block whose events carry many attributes. */
  private static final int MOST_ATTRIBUTES = 1024;

  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int ATTRIBUTE = EventKind.ATTRIBUTE.ordinal();
  private static final int TEXT = EventKind.TEXT.ordinal();

  private final DefinitionsBuilder definitions;
  private final Appender out;
  private final Slots slots = new Slots();
  private final CallStack stack = new CallStack();
  private final BlockSums blockSums;
  private final Checkpoints checkpoints;
  private final SideRecords side;
  private final TreeWriter pyramid;
  private final long[] entry = new long[Pyramid.WIDTH];
  private final long[] scratch = new long[1];
  private long[] accounts = new long[0];
  private long[] eventsByType = new long[0];
  private int slotBits;

  private Problems problems = new Problems();
  private int location;
  private boolean begun;
  private long origin;
  private long now;
  private long events;
  private int maxDepth;

  /** The events that the open block still takes. */
  private int room;

  private int attributes;
  private long blockOffset;
  private long blockStart;

  LocationIndexer(
      DefinitionsBuilder definitions, Appender out, Appender summaries, SideRecords side) {
    this.definitions = definitions;
    this.out = out;
    this.side = side;
    checkpoints = new Checkpoints(summaries);
    blockSums = new BlockSums(slots, checkpoints);
    pyramid = new TreeWriter(summaries, Pyramid.WIDTH, Pyramid::merge);
  }

  void begin(int index, Problems damage) {
    location = index;
    problems = damage;
    begun = false;
    now = 0;
    events = 0;
    maxDepth = 0;
  }

  @Override
  public long[] drain(long[] words, int size) {
    if (size > 0) {
      prepare(words[0]);
    }
    int at = 0;
    while (at < size) {
      at = calls(words, at, size);
      if (room == 0) {
        nextBlock();
      } else if (at < size) {
        at = (words[at + 1] & EventSink.OTHER) != 0 ? other(words, at) : irregularCall(words, at);
      }
    }
    return words;
  }

  private void prepare(long firstTicks) {
    boolean moreRegions = definitions.regionCount() >= slots.count() || accounts.length == 0;
    if (moreRegions) {
      fitRegions();
    }
    if (!begun) {
      begun = true;
      origin = firstTicks;
      beginBlock();
    } else if (moreRegions) {
      nextBlock(); // slots may have become wider
    }
  }

  private void fitRegions() {
    int regions = definitions.regionCount();
    Limits.checkRegions(regions);
    while (slots.count() <= regions) {
      slots.add(definitions.region(slots.count() - 1));
    }
    accounts = Tally.accounts(slots, accounts);
    blockSums.fit();
    checkpoints.fit(accounts.length);
    slotBits = Integer.SIZE - Integer.numberOfLeadingZeros(regions);
  }

  /** Takes well-nested enters and leaves, up to any other record or the end of the block. */
  private int calls(long[] words, int from, int size) {
    int end = Math.min(size, from + 2 * room);
    byte[] bytes = out.reserve((Blocks.EVENTS + 1) * Long.BYTES);
    int position = out.index();
    int shift = slotBits + 2;
    long time = now;
    int at = from;
    for (; at < end; at += 2) {
      long code = words[at + 1];
      long ticks = words[at] - origin;
      long delta = ticks - time;
      int slot = (int) (code >> 2) + 1;
      int top = stack.top();
      if ((code & EventSink.OTHER) != 0 || delta >>> (Varints.SHORT_BITS - shift) != 0) {
        break;
      }
      if ((code & EventSink.LEAVE) == 0) {
        stack.push(slot, ticks);
        Tally.enter(accounts, slot, ticks);
      } else if (top != 0 && (slot == top || slot == 0)) {
        slot = stack.pop();
        Tally.leave(accounts, top, ticks);
      } else {
        break;
      }
      blockSums.charge(top, delta);
      position = Varints.putShort(bytes, position, delta << shift | (long) slot << 2 | (code & 1));
      time = ticks;
    }
    out.moveTo(position);
    now = time;
    room -= (at - from) >> 1;
    return at;
  }

  /** Mends the time of an enter or a leave for {@link #calls}, or takes a leave out of order. */
  private int irregularCall(long[] words, int at) {
    long delta = stepTo(words[at]);
    words[at] = origin + now;
    if (delta != 0) {
      out.put(Blocks.WAIT);
      out.put(delta);
    }
    int slot = (int) (words[at + 1] >> 2) + 1;
    if ((words[at + 1] & EventSink.LEAVE) == 0
        || (stack.top() != 0 && (slot == 0 || slot == stack.top()))) {
      return at;
    }
    if (slot != 0 && Tally.isOpen(accounts, Tally.ofSlot(slot))) {
      problem(ProblemKind.LEAVE_OUT_OF_ORDER, slot);
      out.put(Blocks.LEAVE_BELOW);
      out.put(stack.remove(slot));
      out.put(stack.top());
      Tally.leave(accounts, slot, now);
      blockSums.charge(slot, 0);
    } else {
      problem(ProblemKind.LEAVE_WITHOUT_ENTER, slot);
      scratch[0] = slot - 1;
      writeRecord(0, LEAVE, scratch, 0, 1);
    }
    room--;
    return at + 2;
  }

  /** Moves the time on to a record's, which must not step back, and returns by how much. */
  private long stepTo(long ticks) {
    long delta = ticks - origin - now;
    if (delta < 0 || now + delta < 0) {
      problem(ProblemKind.TIME_STEPS_BACK, 0);
      return 0;
    }
    blockSums.charge(stack.top(), delta);
    now += delta;
    return delta;
  }

  private int other(long[] words, int at) {
    int type = EventSink.type(words[at + 1]);
    int count = EventSink.fieldCount(words[at + 1]);
    boolean isEvent = type != ATTRIBUTE && type != TEXT;
    writeRecord(isEvent ? stepTo(words[at]) : 0, type, words, at + 2, count);
    if (isEvent) {
      if (type >= eventsByType.length) {
        eventsByType = Arrays.copyOf(eventsByType, 2 * type + 1);
      }
      eventsByType[type]++;
      room--;
      if (!side.take(type, origin + now, words, at + 2, count)) {
        problem(ProblemKind.UNKNOWN_PEER, 0);
      }
    } else if (++attributes == MOST_ATTRIBUTES) {
      nextBlock();
    }
    return at + 2 + count;
  }

  private void writeRecord(long delta, int type, long[] fields, int from, int count) {
    boolean isLong = (count + 1) * Varints.MAX_BYTES >= Blocks.LONG_RECORD;
    boolean isFar = delta >>> (Varints.SHORT_BITS - 2) != 0;
    if (isFar) {
      out.put(Blocks.WAIT);
      out.put(delta);
    }
    byte[] bytes = out.reserve((count + 4) * Varints.MAX_BYTES);
    int lengthAt =
        Varints.putShort(bytes, out.index(), (isFar ? 0 : delta << 2) | Blocks.TAG_OTHER);
    int start = lengthAt + (isLong ? 1 + Long.BYTES : 1);
    int at = Varints.putShort(bytes, start, type);
    for (int i = from; i < from + count; i++) {
      at = Varints.put(bytes, at, fields[i] + 1);
    }
    bytes[lengthAt] = (byte) (isLong ? Blocks.LONG_RECORD : at - start);
    if (isLong) {
      Varints.putFixed(bytes, lengthAt + 1, at - start);
    }
    out.moveTo(at);
  }

  private void problem(ProblemKind kind, int slot) {
    problems.add(
        kind,
        () ->
            (slot == 0 ? "" : definitions.region(slot - 1).name() + " on ")
                + definitions.location(location).label());
  }

  private void beginBlock() {
    blockOffset = out.offset();
    blockStart = now;
    room = Blocks.EVENTS;
    attributes = 0;
    long checkpoint = checkpoints.at(blockOffset, events, accounts);
    byte[] bytes = out.reserve(Long.BYTES + 2 * Varints.MAX_BYTES + stack.headerBytes());
    int prefixAt = out.index();
    int at = Varints.put(bytes, prefixAt + Long.BYTES, now);
    at = Varints.put(bytes, at, checkpoint);
    at = stack.writeHeader(bytes, at, blockOffset, now);
    // Only now, as writing a number touches the bytes after it.
    Varints.putFixed(
        bytes, prefixAt, Blocks.prefix(at - prefixAt - Long.BYTES, stack.top(), slotBits));
    out.moveTo(at);
  }

  private void endBlock(int mark) {
    out.put(mark);
    events += Blocks.EVENTS - room;
    maxDepth = Math.max(maxDepth, stack.maxDepth());
    entry[0] = blockOffset;
    entry[Pyramid.START] = blockStart;
    entry[Pyramid.END] = now;
    entry[Pyramid.EVENTS] = events;
    blockSums.charge(stack.top(), 0);
    blockSums.drain(accounts, entry, stack.minDepth(), stack.maxDepth());
    pyramid.add(entry);
  }

  private void nextBlock() {
    endBlock(Blocks.END);
    beginBlock();
  }

  /** Ends the location. Regions that are still open end at its last record. */
  LocationEntry finish(int shard) {
    if (!begun) {
      return LocationEntry.EMPTY;
    }
    while (stack.top() != 0) {
      int slot = stack.top();
      problem(ProblemKind.UNCLOSED_REGION, slot);
      out.put(Blocks.CLOSE);
      out.put(stack.pop());
      Tally.leave(accounts, slot, now);
      checkpoints.touch(accounts, slot);
    }
    endBlock(Blocks.LAST);
    eventsByType = Arrays.copyOf(eventsByType, Math.max(eventsByType.length, LEAVE + 1));
    eventsByType[EventKind.ENTER.ordinal()] += checkpoints.calls(accounts);
    long sums = checkpoints.finish(accounts);
    return new LocationEntry(
        shard, origin, now, events, maxDepth, pyramid.finish(), sums, side.finish(shard, location));
  }

  /** The events of each type on all finished locations. Leaves are not counted. */
  long[] eventsByType() {
    return eventsByType;
  }
}
