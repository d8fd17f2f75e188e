package io.rankline.store.build;

import io.rankline.model.EventSink;

/**
 * Tells a damaged time from a long pause. If it were believed, all later records of its location
 * would step back, and be raised to it.
 */
final class WildTimes {
  /** Shorter steps are believed without a look ahead. */
  private static final int STEP_BITS = 37;

  private WildTimes() {}

  /**
   * Whether the record at an index of a batch lies further after {@code now} than a trace can last,
   * or leaps ahead and the next other time comes back.
   */
  static boolean isWild(long[] words, int at, int size, long now, long longestTicks) {
    long step = words[at] - now;
    if (step >> STEP_BITS <= 0) {
      return false;
    }
    if (step > longestTicks) {
      return true;
    }
    int next = at;
    while (next < size && words[next] == words[at]) {
      long code = words[next + 1];
      next += 2 + ((code & EventSink.OTHER) == 0 ? 0 : EventSink.fieldCount(code));
    }
    return next < size && words[next] - now >= 0 && words[next] - now < step / 2;
  }
}
