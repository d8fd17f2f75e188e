package io.rankline.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Calls and times by region and by group, in ticks as the clocks show them. */
final class RegionSums {
  final long[] calls;
  final double[] inclusive;
  final double[] exclusive;

  private final int regions;
  private final boolean[] used;
  private final IntArrayList accounts = new IntArrayList();

  /** A region's account is its index, and those of the groups follow. */
  RegionSums(int regions, int groups) {
    this.regions = regions;
    calls = new long[regions + groups];
    inclusive = new double[calls.length];
    exclusive = new double[calls.length];
    used = new boolean[calls.length];
  }

  int ofGroup(int group) {
    return regions + group;
  }

  /** The accounts that have been added to. */
  IntArrayList accounts() {
    return accounts;
  }

  void add(int account, long moreCalls, double inclusiveTicks, double exclusiveTicks) {
    if (!used[account]) {
      used[account] = true;
      accounts.add(account);
    }
    calls[account] += moreCalls;
    inclusive[account] += inclusiveTicks;
    exclusive[account] += exclusiveTicks;
  }

  void add(RegionSums other) {
    for (int i = 0; i < other.accounts.size(); i++) {
      int account = other.accounts.getInt(i);
      add(account, other.calls[account], other.inclusive[account], other.exclusive[account]);
    }
  }

  void clear() {
    while (!accounts.isEmpty()) {
      int account = accounts.popInt();
      used[account] = false;
      calls[account] = 0;
      inclusive[account] = 0;
      exclusive[account] = 0;
    }
  }
}
