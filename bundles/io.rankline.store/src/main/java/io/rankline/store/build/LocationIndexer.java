package io.rankline.store.build;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.RegionNames;
import io.rankline.store.layout.Account;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Slots;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Turns the records of one location after another into blocks. It follows the call stack and the
 * sums in one tight loop, which is the hot path of indexing, and mends irregular records beside it.
 */
final class LocationIndexer implements EventSink.Drain {
  private static final int LEAVE = EventKind.LEAVE.ordinal();
  private static final int ATTRIBUTE = (int) EventSink.code(EventKind.ATTRIBUTE.ordinal(), 0);
  private static final int TEXT = (int) EventSink.code(EventKind.TEXT.ordinal(), 0);

  /** A head and a wait have room for a time step of this many bits, beside any slot. */
  private static final int STEP_BITS = 37;

  private static final int MOST_HELD_WORDS = 1 << 16;

  private final DefinitionsBuilder definitions;
  private final Slots slots = new Slots();
  private final BlockWriter block;
  private final WorkingSet accounts;
  private final SideRecords side;
  private final WildTimes wildTimes;

  /** Where the events that are no enter or leave start in the batch. */
  private final int[] others = new int[Blocks.EVENTS];

  /** The end of a batch that leaps ahead, until a later time tells whether that is true. */
  private final LongArrayList held = new LongArrayList();

  private boolean ending;
  private int otherCount;
  private int stepBits;
  private int end;

  private Problems problems = new Problems();
  private int location;
  private boolean begun;
  private long origin;
  private long now;
  private Frame top = new Frame();

  LocationIndexer(
      DefinitionsBuilder definitions,
      WildTimes wildTimes,
      Appender out,
      Appender summaries,
      SideRecords side,
      int blockEvents) {
    this.definitions = definitions;
    this.wildTimes = wildTimes;
    this.side = side;
    block = new BlockWriter(slots, out, summaries, blockEvents);
    accounts = block.accounts();
  }

  void begin(int index, Problems damage) {
    location = index;
    problems = damage;
    begun = false;
    ending = false;
  }

  @Override
  public long[] drain(long[] words, int size) {
    if (!held.isEmpty()) {
      held.addElements(held.size(), words, 0, size);
      long[] joined = held.toLongArray();
      held.clear();
      drain(joined, joined.length);
      return words;
    }
    if (size > 0 && (!begun || definitions.regionCount() >= slots.count())) {
      ProblemKind mended = begun ? null : wildTimes.mendFirst(words, size);
      if (mended != null) {
        problem(mended, 0);
      }
      prepare(words[0]);
    }
    for (int at = 0; at < size; ) {
      end = block.size() + block.room();
      at = regularRecords(words, at, size, accounts.use(top.slot()));
      if (otherCount > 0) {
        takeOthers(words);
      }
      if (block.room() == 0) {
        nextBlock();
      } else if (at < size) {
        at = irregularRecord(words, at, size);
      }
    }
    return words;
  }

  private void prepare(long firstTicks) {
    if (begun) {
      block.end(Blocks.END, now); // slots may become wider
    }
    int regions = definitions.regionCount();
    if (regions >= slots.count() || stepBits == 0) {
      Limits.checkRegions(regions);
      while (slots.count() <= regions) {
        slots.add(definitions.region(slots.count() - 1));
      }
      block.fit(slots.count());
      stepBits = Blocks.stepBits(block.slotBits());
    }
    if (!begun) {
      begun = true;
      origin = firstTicks;
      now = firstTicks;
      block.beginLocation(origin);
    }
    block.begin(now, top);
  }

  /**
   * Takes events that are in order, nest well and belong to the working set, up to any other record
   * or the end of the block. The loop calls nothing and keeps few variables, or the JIT would hold
   * them in memory; that is why it leaves even easy cases to {@link #irregularRecord}.
   */
  private int regularRecords(long[] words, int from, int size, Account topAccount) {
    Frame frame = top;
    Account account = topAccount;
    int head = block.size();
    int at = from;
    for (; head < end && at < size; at += 2) {
      int code = (int) words[at + 1];
      long ticks = words[at];
      long step = ticks - now;
      if (step >>> stepBits != 0) {
        if (step >>> STEP_BITS != 0 || isAttribute(code)) {
          break;
        }
        block.heads()[head++] = (int) (step >>> stepBits) << 3 | Blocks.WAIT;
        end++;
        account.charge(step & -1L << stepBits);
        now += step & -1L << stepBits;
        step = ticks - now;
      }
      Account next = account;
      if ((code & 3) == EventSink.ENTER) {
        next = accounts.bySlot()[(code >> 2) + 1];
        Frame above = frame.aboveIfMade();
        if (next == null || above == null) {
          break;
        }
        frame = above;
        frame.hold((code >> 2) + 1, ticks);
        next.enter(account, ticks);
        block.rose(frame.level());
      } else if ((code & 3) == EventSink.LEAVE) {
        next = accounts.bySlot()[frame.below().slot()];
        if (next == null || frame.level() == 0 || (code >= 0 && (code >> 2) + 1 != frame.slot())) {
          break;
        }
        frame = frame.below();
        account.leave(next, ticks);
        block.fell(frame.level());
      } else if (isAttribute(code)) {
        break;
      } else {
        others[otherCount++] = at;
        at += EventSink.fieldCount(words[at + 1]);
      }
      account.charge(step);
      account = next;
      now = ticks;
      block.heads()[head++] = (int) step << -stepBits | frame.slot() << 2 | (code & 3);
    }
    top = frame;
    block.moveTo(head, block.room() - (end - head));
    return at;
  }

  private static boolean isAttribute(int code) {
    return code == ATTRIBUTE || code == TEXT;
  }

  private void takeOthers(long[] words) {
    block.addDetails(words, others, otherCount);
    for (int astray = side.take(words, others, otherCount); astray > 0; astray--) {
      problem(ProblemKind.UNKNOWN_PEER, 0);
    }
    otherCount = 0;
  }

  /** Takes a record that {@link #regularRecords} cannot, or else clears the way for it. */
  private int irregularRecord(long[] words, int at, int size) {
    int code = (int) words[at + 1];
    if (isAttribute(code)) {
      others[0] = at;
      block.addDetails(words, others, 1);
      if (block.addAttribute()) {
        nextBlock();
      }
      return at + 2 + EventSink.fieldCount(words[at + 1]);
    }
    int slot = (code >> 2) + 1;
    boolean isStray =
        (code & 3) == EventSink.LEAVE && (top.level() == 0 || (slot != 0 && slot != top.slot()));
    if (!ending && size - at < MOST_HELD_WORDS && WildTimes.isUndecided(words, at, size, now)) {
      held.addElements(0, words, at, size - at);
      return size;
    }
    if (wildTimes.isWild(words, at, size, now)) {
      problem(ProblemKind.TIME_LEAPS_AHEAD, 0);
      words[at] = now;
    }
    if (isStray || words[at] - now >>> STEP_BITS != 0) {
      stepTo(words[at]);
      words[at] = now;
    }
    if (isStray) {
      strayLeave(slot);
      return at + 2;
    }
    if ((code & EventSink.OTHER) == 0) {
      accounts.use((code & 3) == EventSink.ENTER ? slot : top.below().slot());
      top.above();
    }
    return at;
  }

  private void stepTo(long ticks) {
    if (ticks - now < 0 || ticks - origin < 0) {
      problem(ProblemKind.TIME_STEPS_BACK, 0);
    } else if (ticks != now) {
      block.addWait(ticks - now);
      accounts.use(top.slot()).charge(ticks - now);
      now = ticks;
    }
  }

  /**
   * Takes a leave of something that is not on top: it ends the latest frame of its slot, if any.
   */
  private void strayLeave(int slot) {
    if (!accounts.use(slot).isOpen()) {
      problem(ProblemKind.LEAVE_WITHOUT_ENTER, slot);
      others[0] = 0;
      block.addDetails(new long[] {now, EventSink.code(LEAVE, 1), slot - 1}, others, 1);
      block.heads()[block.size()] = top.slot() << 2 | Blocks.TAG_OTHER;
      block.moveTo(block.size() + 1, 1);
      return;
    }
    if (top.below().slot() != slot
        || !definitions.region(top.slot() - 1).name().equals(RegionNames.EZTRACE_FINALIZE)) {
      problem(ProblemKind.LEAVE_OUT_OF_ORDER, slot);
    }
    Frame ended = top;
    while (ended.slot() != slot) {
      ended = ended.below();
    }
    accounts
        .use(slot)
        .leaveBetween(accounts.use(ended.above().slot()), accounts.use(ended.below().slot()), now);
    for (Frame frame = ended; frame != top; frame = frame.above()) {
      frame.hold(frame.above().slot(), frame.above().start());
    }
    top = top.below();
    block.fell(ended.level() - 1);
    block.addLeaveBelow(ended.level(), top.slot());
  }

  private void problem(ProblemKind kind, int slot) {
    problems.add(
        kind,
        () ->
            (slot == 0 ? "" : definitions.region(slot - 1).name() + " on ")
                + definitions.location(location).label());
  }

  private void nextBlock() {
    block.end(Blocks.END, now);
    block.begin(now, top);
  }

  /** Ends the location. Regions that are still open end at its last record. */
  LocationEntry finish(int shard) {
    if (!begun) {
      return LocationEntry.EMPTY;
    }
    ending = true;
    drain(new long[0], 0);
    for (; top.level() > 0; top = top.below()) {
      problem(ProblemKind.UNCLOSED_REGION, top.slot());
      accounts.use(top.slot()).leave(accounts.use(top.below().slot()), now);
      block.fell(top.level() - 1);
      block.addClose(top.below().slot());
    }
    block.end(Blocks.LAST, now);
    return block.finishLocation(shard, side.finish(shard, location));
  }

  /** The events of each type on all finished locations. Leaves are not counted. */
  long[] eventsByType() {
    long[] counts = side.eventsByType().clone();
    counts[EventKind.ENTER.ordinal()] = block.calls();
    return counts;
  }
}
