package io.rankline.store.build;

import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.KindTimes;
import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.Slots;
import io.rankline.store.layout.Tally;
import java.util.Arrays;

/** The exclusive time of each slot in the open block. */
final class BlockSums {
  private final Slots slots;
  private final Checkpoints checkpoints;
  private final KindTimes kinds = new KindTimes();

  /** Holds a slot twice where its first charge was 0. An event is charged for at most thrice. */
  private final int[] touched = new int[4 * Blocks.EVENTS];

  private long[] times = new long[0];
  private int count;

  BlockSums(Slots slots, Checkpoints checkpoints) {
    this.slots = slots;
    this.checkpoints = checkpoints;
  }

  /** Makes room for slots that have been added. */
  void fit() {
    times = Arrays.copyOf(times, slots.count());
  }

  void charge(int slot, long ticks) {
    long before = times[slot];
    times[slot] = before + ticks;
    touched[count] = slot;
    count += (int) ((before - 1) >>> 63);
  }

  /** Adds the block's times to the accounts, and completes its entry in the {@link Pyramid}. */
  void drain(long[] accounts, long[] entry, int minDepth, int maxDepth) {
    int dominant = 0;
    long most = 0;
    for (int i = 0; i < count; i++) {
      int slot = touched[i];
      long ticks = times[slot];
      times[slot] = 0;
      accounts[Tally.ofSlot(slot) + Tally.EXCLUSIVE] += ticks;
      checkpoints.touch(accounts, slot);
      kinds.add(slots.kind(slot), (double) ticks);
      if (ticks > most && slot != 0) {
        most = ticks;
        dominant = slot;
      }
    }
    count = 0;
    double length = (double) Math.max(1, entry[Pyramid.END] - entry[Pyramid.START]);
    entry[Pyramid.SHARES] = kinds.drain(length);
    Pyramid.describe(entry, minDepth, maxDepth, dominant, most / length);
  }
}
