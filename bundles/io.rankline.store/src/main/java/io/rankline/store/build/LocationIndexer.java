package io.rankline.store.build;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Slots;
import io.rankline.store.layout.Tally;
import java.util.Arrays;

/**
 * Turns the records of one location after another into blocks. It follows the call stack and the
 * sums in one tight loop, which is the hot path of indexing, and mends irregular records beside it.
 */
final class LocationIndexer implements EventSink.Drain {
  private static final long LEAVE_INNERMOST = EventSink.INNERMOST << 2 | EventSink.LEAVE;
 private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int ATTRIBUTE = (int) EventSink.code(EventKind.ATTRIBUTE.ordinal(), 0);
  private static final int TEXT = (int) EventSink.code(EventKind.TEXT.ordinal(), 0);

  /** A head and a wait have room for a time step of this many bits, beside any slot. */
  private static final int STEP_BITS = 37;

  private final DefinitionsBuilder definitions;
  private final Slots slots = new Slots();
  private final BlockWriter block;
  private final SideRecords side;

  /** Where the events that are no enter or leave start in the batch. */
  private final int[] others = new int[Blocks.EVENTS];

  private int otherCount;
  private long[] accounts = new long[0];
  private long enters;

  /** The {@link Tally#frame} and the start of each open call, by level. Level 0 holds 0. */
  private long[] stack = new long[4 * Blocks.EVENTS];

  private int depth;

  private Problems problems = new Problems();
  private int location;
  private boolean begun;
  private long origin;
  private long now;

  LocationIndexer(
      DefinitionsBuilder definitions, Appender out, Appender summaries, SideRecords side) {
    this.definitions = definitions;
    this.side = side;
    block = new BlockWriter(slots, out, summaries);
  }

  void begin(int index, Problems damage) {
    location = index;
    problems = damage;
    begun = false;
  }

  @Override
  public long[] drain(long[] words, int size) {
    if (size > 0 && (!begun || definitions.regionCount() >= slots.count())) {
      prepare(words[0]);
    }
    for (int at = 0; at < size; ) {
      at = regularRecords(words, at, size);
 takeOthers(words, otherCount);
      if (block.room() == 0) {
        nextBlock();
      } else if (at < size) {
        at = irregularRecord(words, at);
      }
    }
    return words;
  }

  private void prepare(long firstTicks) {
    if (begun) {
      block.end(Blocks.END, now, accounts); // slots may become wider
    }
    int regions = definitions.regionCount();
    if (regions >= slots.count() || accounts.length == 0) {
      Limits.checkRegions(regions);
      while (slots.count() <= regions) {
        slots.add(definitions.region(slots.count() - 1));
      }
      accounts = Tally.accounts(slots, accounts);
      block.fit(accounts.length);
    }
    if (!begun) {
      begun = true;
      origin = firstTicks;
      now = firstTicks;
      block.beginLocation(origin);
    }
    block.begin(now, stack, depth, accounts);
  }

  /** Takes events in order that nest well, up to any other record or the end of the block. */
  private int regularRecords(long[] words, int from, int size) {
    int[] heads = block.heads();
    int head = block.size();
    int end = head + block.room();
    int stepBits = Blocks.stepBits(block.slotBits());
    long[] sums = accounts;
    int level = 2 * depth;
    long top = stack[level];
    long time = now;
    int at = from;
    otherCount = 0;
    while (head < end && at < size) {
      int code = (int) words[at + 1];
      long ticks = words[at];
      long step = ticks - time;
      if (step >>> stepBits != 0) {
        if (step >>> STEP_BITS != 0 || isAttribute(code)) {
          break;
        }
        heads[head++] = (int) (step >>> stepBits) << 3 | Blocks.WAIT;
        end++;
        long waited = step & -1L << stepBits;
        sums[(int) top + Tally.EXCLUSIVE] += waited;
        time += waited;
        step -= waited;
      }
      long before = top;
      if ((code & 3) == EventSink.ENTER) {
        top = Tally.frame(sums, (code >> 2) + 1);
        block.entered((code >> 2) + 1, sums[(int) top + Tally.EXCLUSIVE], (level >> 1) + 1);
        // Most calls make no others, and those need not pass over the stack.
        long next = at + 3 < size && head + 1 < end ? words[at + 3] : EventSink.ENTER;
        if ((next == code + 1 || next == LEAVE_INNERMOST) && words[at + 2] - ticks >>> stepBits == 0) {
          time = words[at + 2];
          Tally.call(sums, top, before, time - ticks);
          sums[(int) before + Tally.EXCLUSIVE] += step;
          heads[head + 1] = (int) (time - ticks) << -stepBits | (int) before >> 1 | Blocks.TAG_LEAVE;
          heads[head] = (int) step << -stepBits | (int) top >> 1;
          top = before;
          head += 2;
          at += 4;
          continue;
        }
        Tally.enter(sums, top, before, ticks);
        level += 2;
        stack[level + 1] = ticks;
        stack[level] = top;
      } else if ((code & 3) == EventSink.LEAVE) {
        if ((code >= 0 && Tally.ofSlot((code >> 2) + 1) != (int) top) || level == 0) {
          break;
        }
        level -= 2;
        top = stack[level];
        Tally.leave(sums, before, top, ticks);
        block.uncovered(Tally.slotOf(top), level >> 1);
      } else if (isAttribute(code)) {
        break;
      } else {
        others[otherCount++] = at;
        at += EventSink.fieldCount(words[at + 1]);
      }
      sums[(int) before + Tally.EXCLUSIVE] += step;
      heads[head++] = (int) step << -stepBits | (int) top >> 1 | (code & 3);
      time = ticks;
      at += 2;
    }
    now = time;
    depth = level >> 1;
    block.moveTo(head, block.room() - (end - head));
    return at;
  }

  private static boolean isAttribute(int code) {
    return code == ATTRIBUTE || code == TEXT;
  }

  private void takeOthers(long[] words, int count) {
    block.addDetails(words, others, count);
    for (int astray = side.take(words, others, count); astray > 0; astray--) {
      problem(ProblemKind.UNKNOWN_PEER, 0);
    }
  }

  /** Takes an attribute or a leave out of order, or mends the time for {@link #regularRecords}. */
  private int irregularRecord(long[] words, int at) {
    long code = words[at + 1];
    if (isAttribute((int) code)) {
      others[0] = at;
      block.addDetails(words, others, 1);
      if (block.addAttribute()) {
        nextBlock();
      }
      return at + 2 + EventSink.fieldCount(code);
    }
    stepTo(words[at]);
    words[at] = now;
    int slot = (int) (code >> 2) + 1;
    if ((code & 3) != EventSink.LEAVE || (depth > 0 && (slot == 0 || slot == slotAt(depth)))) {
      return at;
    }
    if (slot != 0 && Tally.closedMask(accounts, Tally.ofSlot(slot)) == 0) {
      problem(ProblemKind.LEAVE_OUT_OF_ORDER, slot);
      leaveBelow(slot);
    } else {
      problem(ProblemKind.LEAVE_WITHOUT_ENTER, slot);
      others[0] = 0;
      block.addDetails(new long[] {now, EventSink.code(LEAVE, 1), slot - 1}, others, 1);
      block.heads()[block.size()] = slotAt(depth) << 2 | Blocks.TAG_OTHER;
      block.moveTo(block.size() + 1, 1);
    }
    return at + 2;
  }

  private void stepTo(long ticks) {
    if (ticks - now < 0 || ticks - origin < 0) {
      problem(ProblemKind.TIME_STEPS_BACK, 0);
    } else if (ticks != now) {
      block.addWait(ticks - now);
      accounts[(int) stack[2 * depth] + Tally.EXCLUSIVE] += ticks - now;
      now = ticks;
    }
  }

  /** Ends the latest frame of a slot, which is open but not on top. */
  private void leaveBelow(int slot) {
    int level = depth;
    while (slotAt(level) != slot) {
      level--;
    }
    Tally.leaveBetween(accounts, stack[2 * level + 2], stack[2 * level], stack[2 * level - 2], now);
    // The least depth drops, so later leaves would not note the frames that they uncover.
    for (int above = level - 1; above < depth; above++) {
      block.touch(slotAt(above));
    }
    System.arraycopy(stack, 2 * level + 2, stack, 2 * level, 2 * (depth - level));
    block.reached(level - 1, depth--);
    block.addLeaveBelow(level, slotAt(depth));
  }

  private int slotAt(int level) {
    return Tally.slotOf(stack[2 * level]);
  }

  private void problem(ProblemKind kind, int slot) {
    problems.add(
        kind,
        () ->
            (slot == 0 ? "" : definitions.region(slot - 1).name() + " on ")
                + definitions.location(location).label());
  }

  private void nextBlock() {
    block.end(Blocks.END, now, accounts);
    if (2 * (depth + Blocks.EVENTS) >= stack.length) {
      Limits.checkDepth(depth);
      stack = Arrays.copyOf(stack, 2 * stack.length);
    }
    block.begin(now, stack, depth, accounts);
  }

  /** Ends the location. Regions that are still open end at its last record. */
  LocationEntry finish(int shard) {
    if (!begun) {
      return LocationEntry.EMPTY;
    }
    for (; depth > 0; depth--) {
      problem(ProblemKind.UNCLOSED_REGION, slotAt(depth));
      Tally.leave(accounts, stack[2 * depth], stack[2 * depth - 2], now);
      block.touch(slotAt(depth));
      block.reached(depth - 1, depth);
      block.addClose(slotAt(depth - 1));
    }
    block.end(Blocks.LAST, now, accounts);
    enters += block.calls(accounts);
    return block.finishLocation(shard, accounts, side.finish(shard, location));
  }

  /** The events of each type on all finished locations. Leaves are not counted. */
  long[] eventsByType() {
    long[] counts = side.eventsByType().clone();
    counts[EventKind.ENTER.ordinal()] = enters;
    return counts;
  }
}
