package io.rankline.analysis;

import java.util.OptionalInt;

/**
 * A record that sets a location's call path: a sample, or in a trace of calls an enter or a leave.
 * It holds until the next. {@link Trace#callStack} at its start gives the whole path.
 *
 * @param endNanos the time of the next such record; at the last, the same as its start
 * @param region the innermost, or {@link Trace#NO_REGION}
 * @param context the index in {@code Definitions.contexts}; empty in a trace of calls
 */
public record Sample(long startNanos, long endNanos, int region, OptionalInt context) {}
