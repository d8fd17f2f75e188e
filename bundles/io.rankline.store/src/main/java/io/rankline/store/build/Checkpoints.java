package io.rankline.store.build;

import io.rankline.store.layout.Account;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.Slots;
import io.rankline.store.layout.Tally;
import io.rankline.store.layout.Varints;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * Writes a location's {@link Tally} at some block borders, only where each account written stands
 * for many events. A full checkpoint has every account that the location has used. The ones between
 * hold what has changed since the last full one, so a hot loop in a large program stays cheap.
 *
 * <p>A checkpoint is: its block, the full checkpoint that it adds to or 0, the number of accounts,
 * and for each its id, calls, exclusive and inclusive time.
 */
final class Checkpoints {
  private static final int LEAST_BLOCKS = 4;

  /** Full checkpoints are this much rarer than their size would allow. */
  private static final int PARTIAL_PER_FULL = 8;

  private final Appender out;
  private final Tally tally;
  private final int leastEvents;
  private final long eventsPerAccount;

  /** The accounts that may have changed since the last full checkpoint, with their sums then. */
  private final Tally changed;

  private long[] numbers = new long[0];
  private long origin;
  private long latest;
  private long latestEvents;
  private long full;
  private long fullEvents;

  Checkpoints(Appender out, Tally tally, Slots slots, int blockEvents) {
    leastEvents = LEAST_BLOCKS * blockEvents;
    // Short blocks mean many locations, each of which a profile replays from a checkpoint.
    eventsPerAccount = blockEvents < Blocks.EVENTS ? 16 : 32;
    this.out = out;
    this.tally = tally;
    changed = new Tally(slots);
  }

  void begin(long originTicks) {
    origin = originTicks;
    latest = 0;
    latestEvents = 0;
    full = 0;
    fullEvents = 0;
  }

  /** Comes before a slot's sums change for the first time since the last full checkpoint. */
  void mayChange(Account account) {
    int known = changed.size();
    changed.withId(account.id());
    for (int i = known; i < changed.size(); i++) {
      Account now = tally.withId(changed.get(i).id());
      changed.get(i).add(now.calls(), now.exclusive(), now.inclusive(origin));
    }
  }

  /** Writes one for a block that starts after so many events, if it is due. True if it is full. */
  boolean writeIfDue(long block, long events) {
    if (events - latestEvents < Math.max(leastEvents, eventsPerAccount * changed.size())) {
      return false;
    }
    latestEvents = events;
    if (events - fullEvents < PARTIAL_PER_FULL * eventsPerAccount * tally.size()) {
      write(block, full, changed);
      return false;
    }
    fullEvents = events;
    writeFull(block);
    return true;
  }

  /** Writes all sums. Block 0 stands for the location's end. */
  void writeFull(long block) {
    write(block, 0, tally);
    changed.clear();
    full = latest;
  }

  /** The offset of the latest checkpoint; 0 for the very start, where all sums are 0. */
  long latest() {
    return latest;
  }

  private void write(long block, long base, Tally listed) {
    numbers = LongArrays.grow(numbers, 3 + 4 * listed.size(), 0);
    int at = 0;
    numbers[at++] = block;
    numbers[at++] = base;
    numbers[at++] = listed.size();
    for (int i = 0; i < listed.size(); i++) {
      Account then = listed.get(i);
      Account now = tally.withId(then.id());
      long less = listed == tally ? 0 : 1;
      numbers[at++] = now.id();
      numbers[at++] = now.calls() - less * then.calls();
      numbers[at++] = now.exclusive() - less * then.exclusive();
      // The indexer keeps the trace's ticks, and the index counts from the location's origin.
      numbers[at++] = Varints.zigzag(now.inclusive(origin) - less * then.inclusive(origin));
    }
    latest = out.offset();
    out.put(numbers, at);
  }
}
