package io.rankline.tmf.core;

import io.rankline.analysis.Selection;

/**
 * Converts between Trace Compass's times and those of the queries, which differ by the trace's time
 * offset. The offset is kept apart from the clocks, whose doubles would round one that reaches from
 * 1970 to today.
 *
 * @param everything the whole trace, in the times of the queries
 */
public record TimeBase(long offsetNanos, Selection everything) {
  /** Trace Compass's time of the first record. */
  public long start() {
    return toTmf(everything.fromNanos());
  }

  /** Trace Compass's time of the last record. */
  public long end() {
    return Math.max(start(), toTmf(everything.toNanos() - 1));
  }

  /** Trace Compass's time for a time of the queries. */
  public long toTmf(long nanos) {
    return nanos + offsetNanos;
  }

  /** The queries' time for one of Trace Compass's, moved to the trace's border if it is outside. */
  public long toQuery(long tmfNanos) {
    return Math.max(start(), Math.min(tmfNanos, end() + 1)) - offsetNanos;
  }

  /** The queries' time just after one of Trace Compass's, whose ranges include their end. */
  public long justAfter(long tmfNanos) {
    return toQuery(Math.min(tmfNanos, end()) + 1);
  }

  /**
   * All locations between two of Trace Compass's times, in either order. The later one is left out,
   * so that a range lasts as long as the time axis says, unless it is the end of the trace.
   */
  public Selection between(long one, long other) {
    long last = Math.max(one, other);
    return everything.between(
        toQuery(Math.min(one, other)), last >= end() ? justAfter(last) : toQuery(last));
  }
}
