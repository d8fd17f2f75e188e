package io.rankline.analysis;

/**
 * A call, and where it is.
 *
 * @param level its place on the stack, from 1
 */
public record PlacedCall(int location, int level, Call call) {}
