package io.rankline.store;

import java.util.BitSet;

/** The enters and leaves that a {@link CallCursor} has decoded ahead, and what chooses them. */
final class CallBatch {
  static final int CAPACITY = 64;

  final int deepest;
  final long[] ticks = new long[CAPACITY];

  /** Twice the slot that is entered or left, plus one for a leave. */
  final int[] codes = new int[CAPACITY];

  private final long[] hidden;
  int size;

  /** The open frames that are not hidden, after all that has been decoded. */
  int depth;

  CallBatch(BitSet hidden, int deepest) {
    this.hidden = hidden.toLongArray();
    this.deepest = deepest;
  }

  /** Short enough for the JIT to inline, which the test of a BitSet is not. */
  boolean hides(int region) {
    return region >>> 6 < hidden.length && (hidden[region >>> 6] >>> region & 1) != 0;
  }
}
