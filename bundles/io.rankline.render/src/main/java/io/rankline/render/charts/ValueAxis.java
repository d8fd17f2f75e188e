package io.rankline.render.charts;

import io.rankline.render.Box;
import io.rankline.render.Units;
import java.util.ArrayList;
import java.util.List;

/** An upright axis that ends on round values, and the grid that goes with it. */
record ValueAxis(double low, double high, boolean logarithmic, List<Double> ticks) {
  private static final int TICK_DISTANCE = 30;

  /**
   * An even scale that holds 0 and these values.
   *
   * @param leastStep 1 for counts, which have no fractions
   */
  static ValueAxis linear(double least, double most, double leastStep, int height) {
    double low = Math.min(0, least);
    double high = most <= 0 && low == 0 ? 1 : Math.max(0, most);
    double rough = Math.max(leastStep, (high - low) / Math.max(2, height / TICK_DISTANCE));
    double power = Math.pow(10, Math.floor(Math.log10(rough)));
    double digit = rough / power;
    double step = power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
    List<Double> ticks = new ArrayList<>();
    for (long tick = (long) Math.floor(low / step); tick <= Math.ceil(high / step); tick++) {
      ticks.add(tick * step);
    }
    return new ValueAxis(ticks.get(0), ticks.getLast(), false, ticks);
  }

  /** A scale of counts by powers of ten, on which a count of 1 still has a bar. */
  static ValueAxis ofPowers(double most, int height) {
    int top = (int) Math.ceil(Math.log10(most));
    int stride = 1 + top * Pen.LINE / Math.max(1, height);
    List<Double> ticks = new ArrayList<>();
    for (int power = 0; power <= top; power += stride) {
      ticks.add(Math.pow(10, power));
    }
    return new ValueAxis(0.5, Math.pow(10, top), true, ticks);
  }

  int labelWidth(Pen pen) {
    return pen.widest(ticks.stream().map(Units::quantity));
  }

  double y(double value, Box plot) {
    double part =
        logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    return plot.bottom() - part * plot.height();
  }

  void draw(Pen pen, Box plot) {
    for (double tick : ticks) {
      int y = (int) Math.round(y(tick, plot));
      pen.surface().fill(new Box(plot.x(), y, plot.width(), 1), pen.grid());
      pen.labelBefore(Units.quantity(tick), plot.x() - Pen.GAP, y);
    }
  }
}
