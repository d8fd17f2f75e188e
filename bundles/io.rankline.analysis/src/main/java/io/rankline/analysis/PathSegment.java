package io.rankline.analysis;

/**
 * A stretch of the critical path. Where one ends, the path moves to the location of the next.
 *
 * @param exact false if the path changes location within it, which is then one pixel wide
 */
public record PathSegment(int location, long startNanos, long endNanos, boolean exact) {}
