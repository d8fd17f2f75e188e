package io.rankline.formats.output;

import io.rankline.model.Loss;
import io.rankline.model.Losses;

/** Turns ticks into whole units of another clock. It counts the times that it has to round. */
public final class Timescale {
  /** The units of a second, for nanoseconds. */
  public static final long NANOS = 1_000_000_000;

  private final long originTicks;
  private final long unitsPerTick;
  private final double rate;
  private final Losses losses;

  /** A scale whose 0 is at {@code originTicks}. */
  public Timescale(long ticksPerSecond, long originTicks, long unitsPerSecond, Losses losses) {
    this.originTicks = originTicks;
    this.losses = losses;
    unitsPerTick = unitsPerSecond % ticksPerSecond == 0 ? unitsPerSecond / ticksPerSecond : 0;
    rate = (double) unitsPerSecond / (double) ticksPerSecond;
  }

  /** The nearest unit. It never falls as the ticks rise. */
  public long nearest(long ticks) {
    long since = ticks - originTicks;
    return unitsPerTick != 0 ? since * unitsPerTick : (long) ((double) since * rate + 0.5);
  }

  /** The same for the time of an event, which is counted if it moves. */
  public long timeOf(long ticks) {
    long units = nearest(ticks);
    if (unitsPerTick == 0 && Math.abs((double) (ticks - originTicks) * rate - units) > rate / 2) {
      losses.add(Loss.Kind.ROUNDED_TIMES, 1);
    }
    return units;
  }
}
