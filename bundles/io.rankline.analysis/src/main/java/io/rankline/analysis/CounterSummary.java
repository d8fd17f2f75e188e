package io.rankline.analysis;

import java.util.OptionalDouble;

/**
 * A counter on one location over a range. For a counter that accumulates, the least, mean and most
 * are rates in its unit per second.
 *
 * @param mean over the time that samples speak of
 * @param increase how much a counter that accumulates grows in the range
 */
public record CounterSummary(
    int location, double least, double mean, double most, OptionalDouble increase) {}
