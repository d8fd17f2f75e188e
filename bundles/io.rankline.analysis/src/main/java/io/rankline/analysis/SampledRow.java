package io.rankline.analysis;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What {@link Trace#sample} finds on one location.
 *
 * @param samples by rising time, each once
 */
public record SampledRow(int location, List<Sample> samples) {
  /** Keeps a copy of the list. */
  public SampledRow {
    samples = List.copyOf(samples);
  }

  /** The one among these samples that holds at an instant, if any does. */
  public Optional<Sample> at(long nanos) {
    int found =
        Collections.binarySearch(
            samples,
            new Sample(nanos, nanos, Trace.NO_REGION, OptionalInt.empty()),
            (sample, _) -> sample.startNanos() > nanos ? 1 : sample.endNanos() > nanos ? 0 : -1);
    return found < 0 ? Optional.empty() : Optional.of(samples.get(found));
  }
}
