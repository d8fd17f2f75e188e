package io.rankline.store.build;

import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.Tally;
import io.rankline.store.layout.Varints;
import java.util.Arrays;

/**
 * The open frames of the location that is being indexed. A block's header lists only the frames
 * that have changed since the header before, and points to the rest.
 */
final class CallStack {
  /** By level, from 1. Level 0 holds slot 0. */
  private int[] slots = new int[2 * Blocks.EVENTS];

  private long[] starts = new long[slots.length];
  private long[] listedIn = new long[slots.length];
  private int depth;
  private int minDepth;
  private int maxDepth;

  int top() {
    return slots[depth];
  }

  /** The least depth since the last header. */
  int minDepth() {
    return minDepth;
  }

  /** The greatest depth since the last header. */
  int maxDepth() {
    return maxDepth;
  }

  void push(int slot, long ticks) {
    int level = ++depth;
    slots[level] = slot;
    starts[level] = ticks;
    maxDepth = Math.max(maxDepth, level);
  }

  /** Ends the top frame, and returns the slot below it. */
  int pop() {
    int level = --depth;
    minDepth = Math.min(minDepth, level);
    return slots[level];
  }

  /** Ends the latest frame of a slot, which must be open, and returns the level that it had. */
  int remove(int slot) {
    int level = depth;
    while (slots[level] != slot) {
      level--;
    }
    System.arraycopy(slots, level + 1, slots, level, depth - level);
    System.arraycopy(starts, level + 1, starts, level, depth - level);
    depth--;
    minDepth = Math.min(minDepth, level - 1);
    return level;
  }

  /** The most bytes that {@link #writeHeader} touches. */
  int headerBytes() {
    return (3 + 2 * (depth - minDepth)) * Varints.MAX_BYTES;
  }

  /** Writes the stack's part of the header of the block at an offset, and makes room for it. */
  int writeHeader(byte[] bytes, int from, long blockOffset, long now) {
    int at = Varints.putShort(bytes, from, depth);
    at = Varints.putShort(bytes, at, minDepth);
    at = Varints.putShort(bytes, at, minDepth == 0 ? 0 : blockOffset - listedIn[minDepth]);
    long later = now;
    for (int level = depth; level > minDepth; level--) {
      at = Varints.putShort(bytes, at, slots[level]);
      at = Varints.put(bytes, at, later - starts[level]);
      later = starts[level];
      listedIn[level] = blockOffset;
    }
    minDepth = depth;
    maxDepth = depth;
    if (depth + Blocks.EVENTS >= slots.length) {
      grow();
    }
    return at;
  }

  private void grow() {
    Limits.checkDepth(depth + Blocks.EVENTS);
    int length = Math.min(2 * slots.length, Tally.MAX_DEPTH + 1);
    slots = Arrays.copyOf(slots, length);
    starts = Arrays.copyOf(starts, length);
    listedIn = Arrays.copyOf(listedIn, length);
  }
}
