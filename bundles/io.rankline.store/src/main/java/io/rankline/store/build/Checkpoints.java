package io.rankline.store.build;

import io.rankline.store.layout.AccountSet;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Tally;
import io.rankline.store.layout.Varints;
import java.util.Arrays;

/**
 * Writes a location's {@link Tally} at some block borders, only where each account written stands
 * for many events. A full checkpoint has every account that the location has used. The ones between
 * hold what has changed since the last full one, so a hot loop in a large program stays cheap.
 *
 * <p>A checkpoint is: its block, the full checkpoint that it adds to or 0, the number of accounts,
 * and for each its place, calls, exclusive and inclusive time.
 */
final class Checkpoints {
  private static final int LEAST_EVENTS = 1024;
  private static final int EVENTS_PER_ACCOUNT = 32;

  /** A full checkpoint costs at most about one in this many of the partial ones' bytes. */
  private static final int PARTIAL_PER_FULL = 4;

  private final Appender out;
  private final AccountSet used = new AccountSet();
  private final AccountSet changed = new AccountSet();
  private long[] atFull = new long[0];

  /** By account. The accounts themselves hold only the exclusive time of the open block. */
  private long[] exclusive = new long[0];

  private long[] numbers = new long[0];
  private long origin;
  private long latest;
  private long latestEvents;
  private long full;
  private long fullEvents;

  Checkpoints(Appender out) {
    this.out = out;
  }

  void fit(int accountLongs) {
    used.fit(accountLongs);
    changed.fit(accountLongs);
    atFull = Arrays.copyOf(atFull, accountLongs);
    exclusive = Arrays.copyOf(exclusive, accountLongs / Tally.WIDTH);
    numbers = new long[3 + accountLongs];
  }

  void begin(long originTicks) {
    origin = originTicks;
  }

  /** A slot's sums have changed, and it has had so much more exclusive time. */
  void charge(long[] accounts, int slot, long ticks) {
    changed.addSlot(accounts, slot);
    exclusive[2 * slot] += ticks;
  }

  /** The checkpoint for a block that starts after so many events; 0 if that is the very start. */
  long at(long block, long events, long[] accounts) {
    if (events - latestEvents
        >= Math.max(LEAST_EVENTS, (long) EVENTS_PER_ACCOUNT * changed.size())) {
      latestEvents = events;
      if (events - fullEvents >= (long) PARTIAL_PER_FULL * EVENTS_PER_ACCOUNT * used.size()) {
        fullEvents = events;
        writeFull(block, accounts);
      } else {
        write(block, full, changed, accounts);
      }
    }
    return latest;
  }

  private void writeFull(long block, long[] accounts) {
    noteUsed();
    for (int i = 0; i < used.size(); i++) {
      Tally.clear(atFull, used.get(i));
    }
    write(block, 0, used, accounts);
    for (int i = 0; i < used.size(); i++) {
      int account = used.get(i);
      System.arraycopy(accounts, account, atFull, account, Tally.WIDTH);
      atFull[account + Tally.EXCLUSIVE] = exclusive[account / Tally.WIDTH];
    }
    changed.clear();
    full = latest;
  }

  private void noteUsed() {
    for (int i = 0; i < changed.size(); i++) {
      used.add(changed.get(i));
    }
  }

  private void write(long block, long base, AccountSet set, long[] accounts) {
    latest = out.offset();
    int at = 0;
    numbers[at++] = block;
    numbers[at++] = base;
    numbers[at++] = set.size();
    for (int i = 0; i < set.size(); i++) {
      int account = set.get(i);
      numbers[at++] = account / Tally.WIDTH;
      numbers[at++] = Tally.calls(accounts, account) - Tally.calls(atFull, account);
      numbers[at++] = exclusive[account / Tally.WIDTH] - atFull[account + Tally.EXCLUSIVE];
      numbers[at++] = Varints.zigzag(inclusive(accounts, account) - inclusive(atFull, account));
    }
    out.put(numbers, at);
  }

  /** The indexer keeps the trace's ticks, and the index counts from the location's origin. */
  private long inclusive(long[] accounts, int account) {
    return accounts[account + Tally.INCLUSIVE] + (origin & ~Tally.closedMask(accounts, account));
  }

  /** The calls of the location so far. */
  long calls(long[] accounts) {
    noteUsed();
    long calls = 0;
    for (int i = 0; i < used.size(); i++) {
      calls += Tally.calls(accounts, used.get(i));
    }
    return calls;
  }

  /** Writes the sums at the location's end, returns their offset, and clears the accounts. */
  long finish(long[] accounts) {
    writeFull(0, accounts);
    for (int i = 0; i < used.size(); i++) {
      Tally.clear(accounts, used.get(i));
      exclusive[used.get(i) / Tally.WIDTH] = 0;
      Tally.clear(atFull, used.get(i));
    }
    used.clear();
    long last = latest;
    latest = 0;
    latestEvents = 0;
    full = 0;
    fullEvents = 0;
    return last;
  }
}
