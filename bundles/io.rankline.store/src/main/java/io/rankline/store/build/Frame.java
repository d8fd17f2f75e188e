package io.rankline.store.build;

import org.jspecify.annotations.Nullable;

/** One level of the stack of the location that is being indexed. Call after call reuses it. */
final class Frame {
  private final int level;
  private final Frame below;
  private @Nullable Frame above;
  private int slot;
  private long start;
  private long listedIn;

  /** The bottom of a stack: level 0, which holds slot 0. */
  Frame() {
    level = 0;
    below = this;
  }

  private Frame(Frame below) {
    this.below = below;
    level = below.level + 1;
  }

  int level() {
    return level;
  }

  /** The bottom lies below itself. */
  Frame below() {
    return below;
  }

  /** The next level, if a call has ever reached it. */
  @Nullable Frame aboveIfMade() {
    return above;
  }

  Frame above() {
    Frame next = above;
    if (next == null) {
      Limits.checkDepth(level + 1);
      next = new Frame(this);
      above = next;
    }
    return next;
  }

  int slot() {
    return slot;
  }

  long start() {
    return start;
  }

  void hold(int callSlot, long callStart) {
    slot = callSlot;
    start = callStart;
  }

  /** The block whose header last listed the frame. */
  long listedIn() {
    return listedIn;
  }

  void listIn(long block) {
    listedIn = block;
  }
}
