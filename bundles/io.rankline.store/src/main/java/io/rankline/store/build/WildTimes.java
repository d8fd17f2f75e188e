package io.rankline.store.build;

import io.rankline.model.Definitions;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import org.jspecify.annotations.Nullable;

/**
 * Tells a damaged time from a long pause, by the times that follow it in a batch. If it were
 * believed, all later records of its location would step back, and be raised to it.
 */
final class WildTimes {
  /** Shorter steps are believed without a look ahead. */
  private static final int STEP_BITS = 37;

  private final long longestRun;

  /** A year: no run begins or ends with a longer pause. */
  private final long longestPause;

  WildTimes(Definitions definitions) {
    longestRun = Limits.longestTicks(definitions);
    longestPause =
        Math.min(longestRun, (long) (Limits.YEAR_SECONDS * (double) definitions.ticksPerSecond()));
  }

  private static int nextRecord(long[] words, int at) {
    long code = words[at + 1];
    return at + 2 + ((code & EventSink.OTHER) == 0 ? 0 : EventSink.fieldCount(code));
  }

  /** The index of the next record with another time, or the size. */
  private static int nextTime(long[] words, int at, int size) {
    int next = at;
    while (next < size && words[next] == words[at]) {
      next = nextRecord(words, next);
    }
    return next;
  }

  /** Whether the record at an index leaps ahead of {@code now}, and no other time follows yet. */
  static boolean isUndecided(long[] words, int at, int size, long now) {
    return words[at] - now >> STEP_BITS > 0 && nextTime(words, at, size) == size;
  }

  /** Whether the record at an index leaps ahead of {@code now}, and that is not to be believed. */
  boolean isWild(long[] words, int at, int size, long now) {
    long step = words[at] - now;
    if (step >> STEP_BITS <= 0) {
      return false;
    }
    int next = nextTime(words, at, size);
    if (next == size) {
      return step > longestPause;
    }
    return step > longestRun || (words[next] - now >= 0 && words[next] - now < step / 2);
  }

  /**
   * Moves the first time of a location to its second, if the second and third agree against it.
   *
   * @return what was wrong with it, if anything
   */
  @Nullable ProblemKind mendFirst(long[] words, int size) {
    int second = nextTime(words, 0, size);
    int third = nextTime(words, second, size);
    if (third == size) {
      return null;
    }
    long first = words[second] - words[0];
    long next = words[third] - words[second];
    boolean isLate = first < -(1L << STEP_BITS);
    if (!(isLate || first > longestPause) || next < 0 || next > Math.abs(first / 2)) {
      return null;
    }
    for (int at = 0; at < second; at = nextRecord(words, at)) {
      words[at] = words[second];
    }
    return isLate ? ProblemKind.TIME_LEAPS_AHEAD : ProblemKind.TIME_STEPS_BACK;
  }
}
