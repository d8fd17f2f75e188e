package io.rankline.store.build;

import io.rankline.store.layout.Account;
import io.rankline.store.layout.KindTimes;
import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.Tally;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The accounts that a location has used lately. Only those can have time in a block, so the
 * indexer's loop need not note which it touches: it stops when it meets one that is not here.
 */
final class WorkingSet {
  /** Each block looks at all accounts here, so past this many the set starts afresh. */
  private static final int MOST_KEPT = 96;

  private final Tally tally;
  private final Checkpoints checkpoints;
  private final KindTimes kinds = new KindTimes();
  private final long[] byKind = new long[KindTimes.OUTSIDE + 1];
  private @Nullable Account[] bySlot = new Account[0];
  private Account[] members = new Account[MOST_KEPT];

  /** The exclusive time of each member at the start of the block. */
  private long[] before = new long[MOST_KEPT];

  private int size;

  WorkingSet(Tally tally, Checkpoints checkpoints) {
    this.tally = tally;
    this.checkpoints = checkpoints;
  }

  void fit(int slots) {
    bySlot = Arrays.copyOf(bySlot, slots);
  }

  /** The account of each slot that is in the set, and null for the others. */
  @Nullable Account[] bySlot() {
    return bySlot;
  }

  /** The account of a slot, which may change in this block from now on. */
  Account use(int slot) {
    Account account = bySlot[slot];
    return account != null ? account : add(slot);
  }

  private Account add(int slot) {
    Account account = tally.ofSlot(slot);
    if (size == members.length) {
      members = Arrays.copyOf(members, 2 * size);
      before = Arrays.copyOf(before, 2 * size);
    }
    bySlot[slot] = account;
    members[size] = account;
    before[size++] = account.exclusive();
    checkpoints.mayChange(account);
    return account;
  }

  /** Ends a block, and completes its entry in the {@link Pyramid}. */
  void summarise(long[] entry, int minDepth, int maxDepth) {
    int dominant = 0;
    long most = 0;
    for (int i = 0; i < size; i++) {
      Account account = members[i];
      long ticks = account.exclusive() - before[i];
      before[i] += ticks;
      byKind[account.kind()] += ticks;
      // All ones where this region leads. A branch would often be guessed wrong.
      long leads = (most - ticks & -account.id()) >> 63;
      most += (ticks - most) & leads;
      dominant += (account.owner() - dominant) & (int) leads;
    }
    for (int kind = 0; kind < byKind.length; kind++) {
      kinds.add(kind, (double) byKind[kind]);
      byKind[kind] = 0;
    }
    double length = (double) Math.max(1, entry[Pyramid.END] - entry[Pyramid.START]);
    entry[Pyramid.SHARES] = kinds.drain(length);
    Pyramid.describe(entry, minDepth, maxDepth, dominant, most / length);
    if (size > MOST_KEPT) {
      clear();
    }
  }

  /** Empties the set between two blocks. */
  void clear() {
    while (size > 0) {
      bySlot[members[--size].owner()] = null;
    }
  }
}
