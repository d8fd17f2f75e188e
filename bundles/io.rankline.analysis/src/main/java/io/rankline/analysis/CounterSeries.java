package io.rankline.analysis;

import java.util.List;
import java.util.Optional;

/**
 * A counter on one location, with one step for each pixel that holds samples.
 *
 * @param before the last sample before the range, if there is one
 * @param after the first sample after the range, if there is one
 */
public record CounterSeries(
    int location, Optional<CounterSample> before, List<Step> steps, Optional<CounterSample> after) {

  /** The samples of about one pixel: the last of them, and the extremes of all. */
  public record Step(CounterSample last, double least, double most) {}
}
