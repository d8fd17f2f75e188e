package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import java.util.Arrays;
import java.util.List;

/** The time in which something lasts. */
record Episode(long since, long until) {
  /** A rate below this part of the later one is the time before it. */
  private static final double QUIET = 0.05;

  /** A rate above this part of the later one is no change. */
  private static final double STEP = 0.4;

  /** Some of it, or noise around nothing, in a stretch of time. */
  record Piece(long start, long end, double amount) {}

  /** Finds it in a range from one or more pieces, which are in the order of time. */
  static Episode of(Selection range, List<Piece> pieces) {
    int last = pieces.size() - 1;
    long[] times = pieces.stream().mapToLong(Piece::end).toArray();
    double[] amounts = pieces.stream().mapToDouble(Piece::amount).toArray();
    int first = firstNotable(amounts, onset(range.fromNanos(), times, amounts, last + 1));
    // Its end is its onset when time runs backwards.
    Arrays.setAll(times, i -> -pieces.get(last - i).start());
    Arrays.setAll(amounts, i -> pieces.get(last - i).amount());
    int end =
        last - firstNotable(amounts, onset(-range.toNanos(), times, amounts, last + 1 - first));
    return new Episode(pieces.get(first).start(), pieces.get(Math.max(first, end)).end());
  }

  Episode union(Episode other) {
    return new Episode(Math.min(since, other.since), Math.max(until, other.until));
  }

  private static int firstNotable(double[] amounts, int from) {
    double least = QUIET * Arrays.stream(amounts, from, amounts.length).average().orElse(0);
    int first = from;
    while (first + 1 < amounts.length && amounts[first] < least) {
      first++;
    }
    return first;
  }

  /**
   * Of the first {@code count} amounts, the one at which their sum lags furthest behind an even
   * rate; 0 if the rate is no lower before it. A rate that rises by steps leads back to its first
   * step.
   */
  private static int onset(long origin, long[] times, double[] amounts, int count) {
    double total = Arrays.stream(amounts, 0, count).sum();
    double length = Math.max(1, (double) times[count - 1] - origin);
    int change = 0;
    double before = 0;
    double deepest = Double.NEGATIVE_INFINITY;
    double sum = 0;
    for (int i = 0; i < count; sum += amounts[i++]) {
      double lag = total * (times[i] - origin) / length - sum;
      if (lag > deepest) {
        deepest = lag;
        change = i;
        before = sum;
      }
    }
    double early = Math.max(1, (double) times[Math.max(0, change - 1)] - origin);
    double contrast = before / early / ((total - before) / Math.max(1, length - early));
    if (change == 0 || contrast >= STEP) {
      return 0;
    }
    int earlier = contrast < QUIET ? 0 : onset(origin, times, amounts, change);
    return earlier > 0 ? earlier : change;
  }
}
