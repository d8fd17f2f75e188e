package io.rankline.store.layout;

import org.jspecify.annotations.Nullable;

/**
 * The running sums of one slot, or of one group, on one location. The sums of a range are those at
 * its end less those at its start.
 *
 * <p>An outermost enter takes its time from the inclusive sum, and its leave adds its own. So the
 * sum of an open region lacks the present time, and does not change while the region stays open. A
 * group counts as entered only where one of its frames lies on a frame of another group.
 */
public final class Account {
  private final int id;
  private final int kind;
  private final Account group;
  private int open;
  private long calls;
  private long exclusive;
  private long inclusive;

  Account(int id, int kind, @Nullable Account group) {
    this.id = id;
    this.kind = kind;
    this.group = group != null ? group : this;
  }

  /** Twice the slot, or twice the group's index plus one. */
  public int id() {
    return id;
  }

  /** The slot, or the group's index. */
  public int owner() {
    return id >>> 1;
  }

  /** Whether this is a group's account. */
  public boolean isGroup() {
    return (id & 1) != 0;
  }

  /** The ordinal of the slot's kind, or {@link KindTimes#OUTSIDE}. */
  public int kind() {
    return kind;
  }

  /** The account of the slot's group. */
  public Account group() {
    return group;
  }

  /** Whether an instance is open. */
  public boolean isOpen() {
    return open != 0;
  }

  /** The calls that have begun. */
  public long calls() {
    return calls;
  }

  /** The time on top of the stack. */
  public long exclusive() {
    return exclusive;
  }

  /** The time with at least one instance open, up to an instant. */
  public long inclusive(long ticks) {
    return inclusive + (ticks & ~closedMask());
  }

  /** Time passes with this slot on top. */
  public void charge(long ticks) {
    exclusive += ticks;
  }

  /** A call begins above a frame of another slot. */
  public void enter(Account below, long ticks) {
    calls++;
    resume(below, ticks);
  }

  /** A call that was counted before goes on above a frame of another slot. */
  public void resume(Account below, long ticks) {
    open(ticks);
    if (group != below.group) {
      group.open(ticks);
    }
  }

  /** The call on top ends, and uncovers a frame of another slot. */
  public void leave(Account below, long ticks) {
    close(ticks);
    if (group != below.group) {
      group.close(ticks);
    }
  }

  /** A call ends between the frames of two other slots, which become neighbours. */
  public void leaveBetween(Account above, Account below, long ticks) {
    above.leave(this, ticks);
    leave(below, ticks);
    above.resume(below, ticks);
  }

  // Recursion comes at random, so these use masks where a branch would be guessed wrong.
  private void open(long ticks) {
    inclusive -= ticks & closedMask();
    open++;
  }

  private void close(long ticks) {
    open--;
    inclusive += ticks & closedMask();
  }

  private long closedMask() {
    return open - 1 >> 31;
  }

  /** Adds to the sums. */
  public void add(long moreCalls, long moreExclusive, long moreInclusive) {
    calls += moreCalls;
    exclusive += moreExclusive;
    inclusive += moreInclusive;
  }

  void clear() {
    open = 0;
    calls = 0;
    exclusive = 0;
    inclusive = 0;
  }
}
