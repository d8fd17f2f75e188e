package io.rankline.store.build;

import io.rankline.model.Progress;
import java.util.concurrent.CancellationException;

/** Turns the work that threads report into one rising fraction, and stops them on request. */
public final class Meter {
  private static final double SMALLEST_STEP = 0.002;

  private final Progress progress;
  private volatile boolean failed;
  private double start;
  private double end;
  private long total = 1;
  private long done;
  private double shown;

  /** A meter at 0. */
  public Meter(Progress progress) {
    this.progress = progress;
  }

  /** Follows the opening of a trace, which takes up to a fraction of the whole if it reports. */
  public Progress opening(double endFraction) {
    return new Progress() {
      @Override
      public void advance(double fraction) {
        phase(endFraction * fraction, 1);
        Meter.this.advance(1);
      }

      @Override
      public boolean cancelled() {
        return progress.cancelled();
      }
    };
  }

  /** Begins a phase of {@code work} units, which ends at a fraction of the whole. */
  public synchronized void phase(double endFraction, long work) {
    start = end;
    end = endFraction;
    total = Math.max(1, work);
    done = 0;
  }

  /** Reports work as done. Throws if the build is cancelled, or has failed on another thread. */
  public synchronized void advance(long work) {
    if (failed || progress.cancelled()) {
      throw new CancellationException();
    }
    done = Math.min(total, done + work);
    double fraction = start + (end - start) * done / total;
    if (fraction >= shown + SMALLEST_STEP) {
      shown = fraction;
      progress.advance(fraction);
    }
  }

  void fail() {
    failed = true;
  }
}
