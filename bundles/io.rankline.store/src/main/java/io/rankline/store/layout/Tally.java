package io.rankline.store.layout;

import java.util.Arrays;

/**
 * The running sums of a location: calls, exclusive and inclusive time for each slot, and inclusive
 * time for each group. The sums of a range are those at its end less those at its start.
 *
 * <p>An outermost enter takes its time from the inclusive sum, and its leave adds its own. So the
 * sum of an open region lacks the present time, and does not change while the region stays open.
 */
public final class Tally {
  /** The longs of an account. */
  public static final int WIDTH = 4;

  /** The time on top of the stack. */
  public static final int EXCLUSIVE = 0;

  /** The time with at least one instance open. */
  public static final int INCLUSIVE = 1;

  private static final int COUNTS = 2;
  private static final int GROUP = 3;
  private static final int OPEN_BITS = 21;
  private static final long OPEN_MASK = (1 << OPEN_BITS) - 1;

  /** The deepest stack that the counts of open instances can follow. */
  public static final int MAX_DEPTH = 1 << 20;

  private Tally() {}

  /** The account of a slot. Those of groups lie between them, so that either can be added later. */
  public static int ofSlot(int slot) {
    return 2 * WIDTH * slot;
  }

  /** The account of a group. */
  public static int ofGroup(int group) {
    return 2 * WIDTH * group + WIDTH;
  }

  /** Whether an account is a group's. */
  public static boolean isGroup(int account) {
    return (account & WIDTH) != 0;
  }

  /** The slot or group that an account belongs to. */
  public static int owner(int account) {
    return account / (2 * WIDTH);
  }

  /** Accounts for all slots, which keep the sums of {@code old}. */
  public static long[] accounts(Slots slots, long[] old) {
    long[] accounts = Arrays.copyOf(old, ofSlot(slots.count()));
    for (int slot = 1; slot < slots.count(); slot++) {
      accounts[ofSlot(slot) + GROUP] = ofGroup(slots.group(slot));
    }
    return accounts;
  }

  /** The account of the group that a slot's account belongs to. */
  public static int groupOf(long[] accounts, int account) {
    return (int) accounts[account + GROUP];
  }

  /** A call begins. */
  public static void enter(long[] accounts, int slot, long ticks) {
    open(accounts, ofSlot(slot), ticks, (1L << OPEN_BITS) + 1);
    open(accounts, groupOf(accounts, ofSlot(slot)), ticks, 1);
  }

  /** A call is found open, and is not counted. */
  public static void resume(long[] accounts, int slot) {
    accounts[ofSlot(slot) + COUNTS]++;
    accounts[groupOf(accounts, ofSlot(slot)) + COUNTS]++;
  }

  /** A call ends. */
  public static void leave(long[] accounts, int slot, long ticks) {
    close(accounts, ofSlot(slot), ticks);
    close(accounts, groupOf(accounts, ofSlot(slot)), ticks);
  }

  // Recursion comes at random, so these use masks where a branch would be guessed wrong.
  private static void open(long[] accounts, int account, long ticks, long step) {
    long counts = accounts[account + COUNTS];
    accounts[account + COUNTS] = counts + step;
    accounts[account + INCLUSIVE] -= ticks & ((counts & OPEN_MASK) - 1) >> 63;
  }

  private static void close(long[] accounts, int account, long ticks) {
    long counts = --accounts[account + COUNTS];
    accounts[account + INCLUSIVE] += ticks & ((counts & OPEN_MASK) - 1) >> 63;
  }

  /** Whether an instance is open. */
  public static boolean isOpen(long[] accounts, int account) {
    return (accounts[account + COUNTS] & OPEN_MASK) != 0;
  }

  /** The calls that have begun. */
  public static long calls(long[] accounts, int account) {
    return accounts[account + COUNTS] >>> OPEN_BITS;
  }

  /** Sets an account back to nothing. */
  public static void clear(long[] accounts, int account) {
    accounts[account + EXCLUSIVE] = 0;
    accounts[account + INCLUSIVE] = 0;
    accounts[account + COUNTS] = 0;
  }
}
