package io.rankline.tests;

import io.rankline.model.Progress;
import java.util.List;

/** Notes each fraction of some work, and cancels it once there are so many. */
public record Impatient(List<Double> fractions, int most) implements Progress {
  @Override
  public void advance(double fraction) {
    fractions.add(fraction);
  }

  @Override
  public boolean cancelled() {
    return fractions.size() >= most;
  }
}
