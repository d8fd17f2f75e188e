package io.rankline.analysis;

import java.util.List;
import java.util.Optional;

/**
 * How long the calls of one region take. Each counts from its true start to its true end.
 *
 * @param bins in nanoseconds, from the shortest call to the longest; none without calls
 * @param logarithmic whether the bins grow by a factor, as they do where the calls differ widely,
 *     or else have about the same width
 * @param seconds the sum of all durations
 * @param longest the first of the longest calls
 */
public record Durations(
    List<Bin> bins,
    boolean logarithmic,
    long calls,
    double seconds,
    Optional<PlacedCall> longest) {}
