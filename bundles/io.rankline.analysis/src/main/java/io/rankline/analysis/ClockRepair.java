package io.rankline.analysis;

import java.util.List;

/**
 * Clocks by which no message arrives before it is sent, and no collective ends before those whom it
 * needs have begun it.
 *
 * @param clocks for {@link Trace#withClocks}; those of the asked trace if it is sound
 * @param violationsBefore the receives and the ends of collectives that came too early
 * @param violationsAfter those that still do
 * @param ranks those that move against the others by more than a twentieth of the largest shift
 * @param sentence what was done, for people; empty if there were no violations
 */
public record ClockRepair(
    Clocks clocks,
    Method method,
    long violationsBefore,
    long violationsAfter,
    long largestShiftNanos,
    List<Integer> ranks,
    String sentence) {

  /** How hard to look for violations. Once one is found, the repair is the same. */
  public enum Check {
    /** All messages, and the collectives at both ends of the run. It does not read a long trace. */
    QUICK,
    /** All messages and collectives. A diagnosis then reuses what was read. */
    THOROUGH
  }

  /** The strongest means that it took. */
  public enum Method {
    /** The clocks are as they were. */
    NONE,
    /** One constant for each rank, which keeps all durations. */
    OFFSETS,
    /** Offsets that change evenly over time. */
    DRIFT,
    /** The controlled logical clock, which stretches the time before single receives. */
    LOGICAL_CLOCK
  }

  /** Whether the clocks differ from those that were asked about. */
  public boolean changed() {
    return method != Method.NONE;
  }
}
