package io.rankline.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A strictly rising, piecewise-linear map from a location's recorded time to the time shown, both
 * in nanoseconds. It goes on straight beyond its first and last knot.
 */
public final class Clock {
  /** Shows the times as recorded. */
  public static final Clock RECORDED =
      new Clock(new double[] {0}, new double[] {0}, new double[] {1});

  /** One nanosecond stretched over all that a long holds. Products of slopes stop here. */
  private static final double STEEPEST = 0x1p64;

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

  /** A straight stretch of a clock, from its knot to that of the next. */
  public record Piece(double recordedNanos, double shownNanos, double slope) {}

  /** The clock with these {@link #pieces}. */
  public static Clock of(List<Piece> pieces) {
    Piece before = new Piece(Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY, 1);
    for (Piece piece : pieces) {
      if (!(piece.recordedNanos > before.recordedNanos
              && piece.shownNanos > before.shownNanos
              && piece.slope > 0)
          || !Double.isFinite(piece.recordedNanos + piece.shownNanos + piece.slope)) {
        throw new IllegalArgumentException("the pieces of a clock must rise");
      }
      before = piece;
    }
    return pieces.isEmpty()
        ? RECORDED
        : new Clock(
            pieces.stream().mapToDouble(Piece::recordedNanos).toArray(),
            pieces.stream().mapToDouble(Piece::shownNanos).toArray(),
            pieces.stream().mapToDouble(Piece::slope).toArray());
  }

  /** All that it takes to make this clock again. */
  public List<Piece> pieces() {
    return IntStream.range(0, slopes.length)
        .mapToObj(i -> new Piece(recorded[i], shown[i], slopes[i]))
        .toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Clock clock && (clock == this || pieces().equals(clock.pieces()));
  }

  @Override
  public int hashCode() {
    return pieces().hashCode();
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

  /** This clock, with the times that it shows passed through another. */
  public Clock then(Clock next) {
    double[] knots =
        DoubleStream.concat(
                Arrays.stream(recorded), Arrays.stream(next.recorded).map(this::recorded))
            .sorted()
            .toArray();
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < knots.length; i++) {
      double length = i + 1 < knots.length ? knots[i + 1] - knots[i] : 1;
      // Knots that only rounding tells apart would not rise.
      if (length > Math.max(1e-3, 64 * Math.ulp(knots[i])) || i + 1 == knots.length) {
        double inside = knots[i] + length / 2;
        double slope = slope(inside) * next.slope(shown(inside));
        slope = Math.clamp(slope, 1 / STEEPEST, STEEPEST);
        Piece piece = new Piece(knots[i], next.shown(shown(knots[i])), slope);
        // Nor would those that are shown far from 0, where rounding is coarser.
        while (!pieces.isEmpty() && pieces.getLast().shownNanos >= piece.shownNanos) {
          pieces.removeLast();
        }
        pieces.add(piece);
      }
    }
    return of(pieces);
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
