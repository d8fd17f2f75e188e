package io.rankline.analysis;

import io.rankline.model.Definitions;
import io.rankline.store.Index;
import io.rankline.store.Track;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** What every query works from: the index, the clocks to read it by, and a way to be stopped. */
record Source(Index index, Clocks clocks, BooleanSupplier cancelled) {
  Definitions definitions() {
    return index.manifest().definitions();
  }

  TimeBase time(int location) {
    return new TimeBase(index.firstTicks(), definitions().ticksPerSecond(), clocks.of(location));
  }

  /** The index of a location. Queries come here often enough for it to be where they stop. */
  Track track(int location) {
    checkCancelled();
    return index.track(location);
  }

  void checkCancelled() {
    if (cancelled.getAsBoolean()) {
      throw new CancellationException();
    }
  }

  /**
   * Cuts {@code count} items into a few slices for each core, works on them side by side, and
   * returns the results in order.
   */
  static <T> List<T> inSlices(int count, int leastPerSlice, Slice<T> slice) {
    int slices =
        Math.max(
            1, Math.min(count / leastPerSlice, 4 * Runtime.getRuntime().availableProcessors()));
    if (slices == 1) {
      return List.of(slice.work(0, count));
    }
    return IntStream.range(0, slices)
        .parallel()
        .mapToObj(
            i ->
                slice.work(
                    (int) ((long) count * i / slices), (int) ((long) count * (i + 1) / slices)))
        .toList();
  }

  /** The work on the items from one index to before another. */
  interface Slice<T> {
    T work(int from, int to);
  }
}
