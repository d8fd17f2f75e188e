package io.rankline.analysis;

/**
 * A stretch in which one level of a call stack does not change.
 *
 * @param startNanos {@code Long.MIN_VALUE} before the first change
 * @param endNanos left out of the interval; {@code Long.MAX_VALUE} after the last change
 * @param region {@link Trace#NO_REGION} while the level is empty
 * @param level that of the region, from 1; 0 while there is none. For {@link Trace#INNERMOST} this
 *     is the depth of the stack.
 */
public record StackInterval(long startNanos, long endNanos, int region, int level) {}
