package io.rankline.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Shares the work of a query among the cores. Results come in the order of the work. */
final class Cores {
  private static final int SLICES_PER_CORE = 4;

  /** The work on one of so many shares. */
  interface Share<T> {
    T work(int share, int shares);
  }

  /** The work on the items from one index to before another. */
  interface Slice<T> {
    T work(int from, int to);
  }

  private Cores() {}

  /** Works on slices of some locations. */
  static <T> List<T> byLocations(
      Source source, List<Integer> locations, Function<List<Integer>, T> work) {
    return inSlices(
        locations, 1, source::events, (from, to) -> work.apply(locations.subList(from, to)));
  }

  /** Works on slices of some rows, each of which is a list of locations. */
  static <T> List<T> byRows(
      Source source, List<List<Integer>> rows, int leastPerSlice, Slice<T> slice) {
    return inSlices(
        rows, leastPerSlice, row -> row.stream().mapToLong(source::events).sum(), slice);
  }

  /**
   * Some queries cost the same for each location and others for each event, and a master may have
   * most of the events. So no slice gets much more than its part of either.
   */
  private static <I, T> List<T> inSlices(
      List<I> items, int leastPerSlice, ToLongFunction<I> events, Slice<T> slice) {
    int count = items.size();
    int slices = Math.min(count / leastPerSlice, SLICES_PER_CORE * available());
    if (slices <= 1) {
      return List.of(slice.work(0, count));
    }
    long[] before = new long[count + 1];
    for (int i = 0; i < count; i++) {
      before[i + 1] = before[i] + 1 + events.applyAsLong(items.get(i));
    }
    int[] sliceOf = new int[count];
    Arrays.setAll(
        sliceOf,
        i -> (int) (((double) i / count + (double) before[i] / before[count]) / 2 * slices));
    int[] borders =
        IntStream.rangeClosed(0, count)
            .filter(i -> i == 0 || i == count || sliceOf[i] != sliceOf[i - 1])
            .toArray();
    return sideBySide(borders.length - 1, i -> slice.work(borders[i], borders[i + 1]));
  }

  /**
   * A parallel stream would tie neighbours together, and the dearest slices often are neighbours.
   */
  private static <T> List<T> sideBySide(int count, IntFunction<T> work) {
    List<ForkJoinTask<T>> tasks =
        IntStream.range(0, count).mapToObj(i -> ForkJoinTask.adapt(() -> work.apply(i))).toList();
    return ForkJoinTask.invokeAll(tasks).stream().map(ForkJoinTask::join).toList();
  }

  /** Gives each core one share of a job, but makes no more than {@code most} shares. */
  static <T> List<T> inShares(int most, Share<T> share) {
    int shares = Math.clamp(most, 1, available());
    return sideBySide(shares, i -> share.work(i, shares));
  }

  static int available() {
    return Runtime.getRuntime().availableProcessors();
  }
}
