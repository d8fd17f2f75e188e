package io.rankline.store.order;

import io.rankline.store.build.Meter;

/** Reports steps that are too small to tell a meter of each. */
final class Steps {
  private static final int BETWEEN_REPORTS = 1 << 12;

  private final Meter meter;
  private int unreported;

  Steps(Meter meter) {
    this.meter = meter;
  }

  /** Begins a phase of so many steps, which ends at a fraction of the whole. */
  void phase(double endFraction, long steps) {
    meter.phase(endFraction, steps);
    meter.advance(0);
  }

  void take() {
    if (++unreported == BETWEEN_REPORTS) {
      meter.advance(unreported);
      unreported = 0;
    }
  }
}
