package io.rankline.analysis;

import java.util.Arrays;

/**
 * A strictly rising, piecewise-linear map from a location's recorded time to the time shown, both
 * in nanoseconds. It goes on straight beyond its first and last knot.
 */
public final class Clock {
  /** Shows the times as recorded. */
  public static final Clock RECORDED =
      new Clock(new double[] {0}, new double[] {0}, new double[] {1});

  private final double[] recorded;
  private final double[] shown;
  private final double[] slopes;

  private Clock(double[] recorded, double[] shown, double[] slopes) {
    this.recorded = recorded;
    this.shown = shown;
    this.slopes = slopes;
  }

  /** The clock through two or more knots, which must rise in both times. */
  public static Clock through(long[] recordedNanos, long[] shownNanos) {
    int pieces = recordedNanos.length - 1;
    if (pieces < 1 || shownNanos.length != recordedNanos.length) {
      throw new IllegalArgumentException("a clock needs two or more knots, each with two times");
    }
    Clock clock = new Clock(new double[pieces], new double[pieces], new double[pieces]);
    for (int i = 0; i < pieces; i++) {
      if (recordedNanos[i + 1] <= recordedNanos[i] || shownNanos[i + 1] <= shownNanos[i]) {
        throw new IllegalArgumentException("the knots of a clock must rise");
      }
      clock.recorded[i] = (double) recordedNanos[i];
      clock.shown[i] = (double) shownNanos[i];
      clock.slopes[i] =
          (double) (shownNanos[i + 1] - shownNanos[i])
              / (double) (recordedNanos[i + 1] - recordedNanos[i]);
    }
    return clock;
  }

  /** This clock, with everything shown later by {@code nanos}. */
  public Clock offset(long nanos) {
    return new Clock(recorded, Arrays.stream(shown).map(time -> time + nanos).toArray(), slopes);
  }

  /** This clock, stretched by a positive factor around a shown time that stays where it is. */
  public Clock skew(long fixedNanos, double factor) {
    if (!(factor > 0 && Double.isFinite(factor))) {
      throw new IllegalArgumentException("the factor of a skew must be above 0");
    }
    return new Clock(
        recorded,
        Arrays.stream(shown).map(time -> fixedNanos + (time - fixedNanos) * factor).toArray(),
        Arrays.stream(slopes).map(slope -> slope * factor).toArray());
  }

  /** The time shown for a recorded time. */
  public double shown(double recordedNanos) {
    int piece = pieceOf(recorded, recordedNanos);
    double time = shown[piece] + (recordedNanos - recorded[piece]) * slopes[piece];
    // Rounding must not carry a time past the next knot.
    return piece + 1 < shown.length ? Math.min(time, shown[piece + 1]) : time;
  }

  /** The recorded time that is shown at a time. */
  public double recorded(double shownNanos) {
    int piece = pieceOf(shown, shownNanos);
    return recorded[piece] + (shownNanos - shown[piece]) / slopes[piece];
  }

  /** How much the clock stretches time at a recorded time. */
  double slope(double recordedNanos) {
    return slopes[pieceOf(recorded, recordedNanos)];
  }

  /** The first recorded time after this one at which the slope changes, or infinity. */
  double nextKnot(double recordedNanos) {
    int next = pieceOf(recorded, recordedNanos) + 1;
    return next < recorded.length ? recorded[next] : Double.POSITIVE_INFINITY;
  }

  private static int pieceOf(double[] knots, double time) {
    if (knots.length == 1) {
      return 0;
    }
    int found = Arrays.binarySearch(knots, time);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }
}
