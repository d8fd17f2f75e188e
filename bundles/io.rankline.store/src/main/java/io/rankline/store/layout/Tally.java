package io.rankline.store.layout;

import java.util.Arrays;

/**
 * The running sums of a location: calls, exclusive and inclusive time for each slot, and inclusive
 * time for each group. The sums of a range are those at its end less those at its start.
 *
 * <p>An outermost enter takes its time from the inclusive sum, and its leave adds its own. So the
 * sum of an open region lacks the present time, and does not change while the region stays open. A
 * group counts as entered only where a frame lies on one of another group.
 */
public final class Tally {
  /** The longs of an account. */
  public static final int WIDTH = 4;

  /** The time on top of the stack. */
  public static final int EXCLUSIVE = 0;

  /** The time with at least one instance open. */
  public static final int INCLUSIVE = 1;

  private static final int COUNTS = 2;
  private static final int FRAME = 3;
  private static final int OPEN_BITS = 21;
  private static final long OPEN_MASK = (1 << OPEN_BITS) - 1;

  /** The deepest stack that the counts of open instances can follow. */
  public static final int MAX_DEPTH = 1_000_000;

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
    return account >>> 3;
  }

  /** Accounts for all slots, which keep the sums of {@code old}. */
  public static long[] accounts(Slots slots, long[] old) {
    long[] accounts = Arrays.copyOf(old, ofSlot(slots.count()));
    for (int slot = 1; slot < slots.count(); slot++) {
      accounts[ofSlot(slot) + FRAME] = (long) ofGroup(slots.group(slot)) << 32 | ofSlot(slot);
    }
    return accounts;
  }

  /**
   * A slot as it stands on a stack: its account in the low half, and its group's in the high half.
   * That of slot 0 is 0.
   */
  public static long frame(long[] accounts, int slot) {
    return accounts[ofSlot(slot) + FRAME];
  }

  /** The slot of a {@link #frame}. */
  public static int slotOf(long frame) {
    return (int) frame >>> 3;
  }

  /** A call begins above another frame. */
  public static void enter(long[] accounts, long frame, long below, long ticks) {
    open(accounts, (int) frame, ticks, (1L << OPEN_BITS) + 1);
    if ((frame ^ below) >>> 32 != 0) {
      open(accounts, (int) (frame >>> 32), ticks, 1);
    }
  }

  /** The call on top ends, and uncovers another frame. */
  public static void leave(long[] accounts, long frame, long below, long ticks) {
    close(accounts, (int) frame, ticks);
    if ((frame ^ below) >>> 32 != 0) {
      close(accounts, (int) (frame >>> 32), ticks);
    }
  }

  /** A call that makes no others takes place above another frame. */
  public static void call(long[] accounts, long frame, long below, long length) {
    accounts[(int) frame + COUNTS] += 1L << OPEN_BITS;
    accounts[(int) frame + EXCLUSIVE] += length;
    cover(accounts, (int) frame, length);
    if ((frame ^ below) >>> 32 != 0) {
      cover(accounts, (int) (frame >>> 32), length);
    }
  }

  private static void cover(long[] accounts, int account, long length) {
    accounts[account + INCLUSIVE] += length & closedMask(accounts, account);
  }

  /** A call that was counted before goes on above another frame. */
  public static void resume(long[] accounts, long frame, long below, long ticks) {
    enter(accounts, frame, below, ticks);
    accounts[(int) frame + COUNTS] -= 1L << OPEN_BITS;
  }

  /** A call ends between two other frames, which become neighbours. */
  public static void leaveBetween(long[] accounts, long above, long frame, long below, long ticks) {
    leave(accounts, above, frame, ticks);
    leave(accounts, frame, below, ticks);
    resume(accounts, above, below, ticks);
  }

  // Recursion comes at random, so these use masks where a branch would be guessed wrong.
  private static void open(long[] accounts, int account, long ticks, long step) {
    accounts[account + INCLUSIVE] -= ticks & closedMask(accounts, account);
    accounts[account + COUNTS] += step;
  }

  private static void close(long[] accounts, int account, long ticks) {
    accounts[account + COUNTS]--;
    accounts[account + INCLUSIVE] += ticks & closedMask(accounts, account);
  }

  /** All ones if no instance is open, else 0. */
  public static long closedMask(long[] accounts, int account) {
    return (accounts[account + COUNTS] & OPEN_MASK) - 1 >> 63;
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
