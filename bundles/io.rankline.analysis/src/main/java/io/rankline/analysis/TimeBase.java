package io.rankline.analysis;

import io.rankline.analysis.diagnosis.Run;
import io.rankline.store.SpanScanner;
import io.rankline.store.Track;

/** Turns one location's ticks into the nanoseconds that queries speak in, and back. */
final class TimeBase implements Run.Scale {
  /** Ticks further than this from the trace's first are taken as "never" or "always". */
  private static final double FAR = 0x1p62;

  /** A bound this near to a tick is that tick, as times are rounded to nanoseconds. */
  private static final double ROUNDING_NANOS = 0.5;

  private final long firstTicks;

  private final double nanosPerTick;
  private final Clock clock;

  TimeBase(long firstTicks, long ticksPerSecond, Clock clock) {
    this.firstTicks = firstTicks;

    this.clock = clock;
    nanosPerTick = 1e9 / (double) ticksPerSecond;
  }

  /** The nearest nanosecond. It never falls as the ticks rise. */
  @Override
  public long nanos(long ticks) {
    return Math.round(exactNanos(ticks));
  }

  /** The same, not rounded. */
  double exactNanos(long ticks) {
    return clock.shown(recordedNanos(ticks));
  }

  private double recordedNanos(long ticks) {
    return (double) (ticks - firstTicks) * nanosPerTick;
  }

  /** The first tick whose {@link #nanos} are at least these. */
  @Override
  public long ticks(long nanos) {
    double guess = clock.recorded(nanos - 0.5) / nanosPerTick;
    if (Math.abs(guess) >= FAR) {
      return guess < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    long likely = saturatedSum(firstTicks, (long) Math.ceil(guess));
    if (nanos(likely) >= nanos && nanos(likely - 1) < nanos) {
      return likely;
    }
    // The guess is off by rounding alone, so a few steps of bisection around it settle the tick.
    long slack =
        2
            + (long)
                (8
                    * (Math.ulp(guess)
                        + Math.ulp((double) nanos)
                            / clock.slope(guess * nanosPerTick)
                            / nanosPerTick));
    long low = (long) guess - slack;
    long high = (long) guess + slack;
    while (low < high) {
      long middle = low + (high - low) / 2;
      if (nanos(firstTicks + middle) < nanos) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return saturatedSum(firstTicks, low);
  }

  /** The first tick whose {@link #nanos} are above these. */
  long ticksAfter(long nanos) {
    return ticks(saturatedSum(nanos, 1));
  }

  private static long saturatedSum(long a, long b) {
    long sum = a + b;
    return ((a ^ sum) & (b ^ sum)) >= 0 ? sum : a < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
  }

  /** The ticks in one of so many pixels over a range. */
  double ticksPerPixel(Selection selection, int pixels) {
    double recorded =
        clock.recorded((double) selection.toNanos())
            - clock.recorded((double) selection.fromNanos());
    return recorded / nanosPerTick / pixels;
  }

  /** Scans the spans that a range of so many pixels shows. */
  void scan(SpanScanner scanner, Track track, Selection selection, int pixels) {
    scan(scanner, track, selection, ticksPerPixel(selection, pixels));
  }

  /** Scans all spans of a range, however short. */
  void scanEachTick(SpanScanner scanner, Track track, Selection selection) {
    scan(scanner, track, selection, 1.0);
  }

  private void scan(SpanScanner scanner, Track track, Selection selection, double ticksPerPixel) {
    // A tick may be longer than a pixel, and the one in which the range begins is part of it.
    long from =
        Math.min(ticks(selection.fromNanos()), saturatedSum(ticksAfter(selection.fromNanos()), -1));
    scanner.scan(track, from, ticks(selection.toNanos()), ticksPerPixel);
  }

  /**
   * Cuts a location's part of a range into pieces in which all ticks are equally long. A tick that
   * a bound or a knot of the clock falls into is a piece of its own, as long as its part in the
   * range.
   */
  void divide(Track track, Selection selection, Pieces pieces) {
    if (track.isEmpty()) {
      return;
    }
    double fromNanos = (double) selection.fromNanos();
    double toNanos = (double) selection.toNanos();
    long past = track.origin() + track.entry().length() + 1;
    long first = Math.max(track.origin(), ticks(selection.fromNanos()));
    long end = Math.min(past, ticks(selection.toNanos()));
    if (first > track.origin() && first < past) {
      double lead = Math.min(exactNanos(first), toNanos) - fromNanos;
      if (lead > ROUNDING_NANOS) {
        pieces.piece(first - 1, first, lead / nanosPerTick, false);
      }
    }
    for (long from = first; from < end; ) {
      long to = Math.min(end, nextKnot(from));
      double last = Math.min(exactNanos(to), toNanos) - exactNanos(to - 1);
      boolean isWhole = Math.abs(last - pace(from) * nanosPerTick) <= ROUNDING_NANOS;
      if (isWhole || to - 1 > from) {
        pieces.piece(from, isWhole ? to : to - 1, pace(from), true);
      }
      if (!isWhole) {
        pieces.piece(to - 1, to, last / nanosPerTick, true);
      }
      from = to;
    }
  }

  /** Takes the pieces of a range. */
  interface Pieces {
    /**
     * One piece.
     *
     * @param pace how many ticks each of its ticks counts for
     * @param countsCalls false if its records lie before the range
     */
    void piece(long fromTicks, long toTicks, double pace, boolean countsCalls);
  }

  /** How much the clock stretches time, from a tick to {@link #nextKnot}. */
  private double pace(long ticks) {
    return clock.slope(recordedNanos(ticks));
  }

  /** The first tick after this one at which the clock runs at another pace. */
  private long nextKnot(long ticks) {
    double knot = Math.ceil(clock.nextKnot(recordedNanos(ticks)) / nanosPerTick);
    return knot >= FAR
        ? Long.MAX_VALUE
        : Math.max(ticks + 1, saturatedSum(firstTicks, (long) knot));
  }
}
