package io.rankline.analysis;

import java.util.OptionalLong;

/**
 * The sum of some messages.
 *
 * @param bytes empty if the size of any of them is not recorded
 * @param seconds the time from send to receive, summed; below 0 where clocks disagree
 */
public record Traffic(long messages, OptionalLong bytes, double seconds) {}
