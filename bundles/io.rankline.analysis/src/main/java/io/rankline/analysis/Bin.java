package io.rankline.analysis;

/**
 * One bar of a histogram. The bins of a histogram follow each other without gaps.
 *
 * @param from its least value, in nanoseconds or bytes
 * @param to the first value past it
 */
public record Bin(long from, long to, long count) {}
