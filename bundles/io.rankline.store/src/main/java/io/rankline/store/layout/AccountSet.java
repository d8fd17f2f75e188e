package io.rankline.store.layout;

import java.util.Arrays;

/** A set of {@link Tally} accounts that is quick to add to, walk and empty. */
public final class AccountSet {
  private boolean[] present = new boolean[0];
  private int[] members = new int[0];
  private int size;

  /** Makes room for the accounts in an array of this length. */
  public void fit(int accountLongs) {
    present = Arrays.copyOf(present, accountLongs / Tally.WIDTH);
    members = Arrays.copyOf(members, present.length);
  }

  /** Adds an account, and tells whether it was new. */
  public boolean add(int account) {
    if (present[account >>> 2]) {
      return false;
    }
    present[account >>> 2] = true;
    members[size++] = account;
    return true;
  }

  /** Adds a slot's account and its group's. */
  public void addSlot(long[] accounts, int slot) {
    if (add(Tally.ofSlot(slot)) && slot != 0) {
      add((int) (Tally.frame(accounts, slot) >>> 32));
    }
  }

  /** The number of accounts. */
  public int size() {
    return size;
  }

  /** The account that was added as the i-th. */
  public int get(int i) {
    return members[i];
  }

  /** Empties the set. */
  public void clear() {
    while (size > 0) {
      present[members[--size] >>> 2] = false;
    }
  }
}
