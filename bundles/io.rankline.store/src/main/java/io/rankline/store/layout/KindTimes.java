package io.rankline.store.layout;

/** Adds up time by kind of region, and packs it into shares: a byte for each kind. */
public final class KindTimes {
  /** In place of a kind's ordinal: time outside all regions. */
  public static final int OUTSIDE = 7;

  private static final int WHOLE = 255;

  private final double[] times = new double[OUTSIDE + 1];
  private int present;

  /** The shares of a stretch that has one kind alone. */
  public static long sharesOf(int kind) {
    return kind == OUTSIDE ? 0 : (long) WHOLE << 8 * kind;
  }

  /** Adds time to the kind with this ordinal. */
  public void add(int kind, double time) {
    times[kind & OUTSIDE] += time;
    present |= 1 << kind;
  }

  /** Adds a stretch of time that divides as packed shares say. */
  public void addShares(long shares, double time) {
    double step = time * (1.0 / WHOLE);
    for (long rest = shares; rest != 0; ) {
      int shift = Long.numberOfTrailingZeros(rest) & ~7;
      add(shift >>> 3, (int) (rest >>> shift & WHOLE) * step);
      rest &= ~((long) WHOLE << shift);
    }
  }

  /** Packs the times as shares of a length, and starts afresh. No kind rounds away to nothing. */
  public long drain(double length) {
    double scale = WHOLE / length;
    long shares = 0;
    for (int rest = present & ~(1 << OUTSIDE); rest != 0; rest &= rest - 1) {
      int kind = Integer.numberOfTrailingZeros(rest);
      if (times[kind] > 0) {
        shares |=
            (long) Math.max(1, Math.min(WHOLE, (int) (times[kind] * scale + 0.5))) << 8 * kind;
      }
      times[kind] = 0;
    }
    present = 0;
    return shares;
  }
}
