package io.rankline.analysis;

import java.util.Map;

/**
 * A point in a drawn timeline.
 *
 * @param y in pixels
 * @param rows by location, the y at which its arrows begin and end
 * @param reach how many pixels away something may be
 */
public record Pointer(
    long nanos, double y, double nanosPerPixel, Map<Integer, Double> rows, double reach) {}
