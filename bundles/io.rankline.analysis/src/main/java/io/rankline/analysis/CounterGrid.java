package io.rankline.analysis;

import java.util.Arrays;
import java.util.List;

/**
 * A counter over time and locations: a line for each row, or a heat map. A counter that accumulates
 * is given as a rate, in its unit per second. A cell holds the mean over its time, or NaN where no
 * sample speaks of that time.
 */
public final class CounterGrid {
  private final int width;
  private final boolean rate;
  private final List<List<Integer>> rows;
  private final double[] means;
  private final double[] peaks;
  private final double[] troughs;

  /** For each cell, the locations whose samples speak of its time. */
  private final int[] known;

  /** A grid that {@link #add} and {@link #finish} fill before anyone else sees it. */
  CounterGrid(int width, boolean rate, List<List<Integer>> rows) {
    this.width = width;
    this.rate = rate;
    this.rows = rows;
    means = new double[Math.multiplyExact(width, rows.size())];
    known = new int[means.length];
    peaks = isFolded() ? new double[means.length] : means;
    troughs = isFolded() ? new double[means.length] : means;
  }

  /** Takes the value of one of a row's locations. */
  void add(int row, int pixel, double value) {
    int cell = row * width + pixel;
    boolean first = known[cell]++ == 0;
    means[cell] += value;
    if (first || value > peaks[cell]) {
      peaks[cell] = value;
    }
    if (first || value < troughs[cell]) {
      troughs[cell] = value;
    }
  }

  /** Comes after the last value of a row. */
  void finish(int row) {
    for (int cell = row * width; cell < (row + 1) * width; cell++) {
      means[cell] /= known[cell];
      if (known[cell] == 0) {
        peaks[cell] = Double.NaN;
        troughs[cell] = Double.NaN;
      }
    }
  }

  /** Whether some locations share a row. */
  public boolean isFolded() {
    return rows.stream().anyMatch(row -> row.size() > 1);
  }

  /** The number of cells in a row. */
  public int width() {
    return width;
  }

  /** The number of rows; 0 if no selected location records the counter. */
  public int height() {
    return rows.size();
  }

  /** Whether the values are rates. */
  public boolean isRate() {
    return rate;
  }

  /** The locations that a row stands for. */
  public List<Integer> locations(int row) {
    return rows.get(row);
  }

  /** The mean over the row's locations. */
  public double value(int row, int pixel) {
    return means[row * width + pixel];
  }

  /** The value of the row's highest location, which shows an outlier among many. */
  public double peak(int row, int pixel) {
    return peaks[row * width + pixel];
  }

  /** The value of the row's lowest location. */
  public double trough(int row, int pixel) {
    return troughs[row * width + pixel];
  }

  /** The mean over the locations of all rows. */
  public double meanOfAll(int pixel) {
    double sum = 0;
    int locations = 0;
    for (int cell = pixel; cell < means.length; cell += width) {
      sum += known[cell] == 0 ? 0 : known[cell] * means[cell];
      locations += known[cell];
    }
    return sum / locations;
  }

  /** The value of the lowest location of all rows. */
  public double leastOfAll(int pixel) {
    return extreme(troughs, pixel, -1);
  }

  /** The value of the highest location of all rows. */
  public double mostOfAll(int pixel) {
    return extreme(peaks, pixel, 1);
  }

  private double extreme(double[] values, int pixel, int sign) {
    double found = Double.NaN;
    for (int cell = pixel; cell < values.length; cell += width) {
      found = Double.isNaN(found) || sign * values[cell] > sign * found ? values[cell] : found;
    }
    return found;
  }

  /** The lowest {@link #value}, or NaN if there is none. */
  public double least() {
    return Arrays.stream(means).filter(Double::isFinite).min().orElse(Double.NaN);
  }

  /** The highest {@link #peak}, or NaN if there is none. */
  public double most() {
    return Arrays.stream(peaks).filter(Double::isFinite).max().orElse(Double.NaN);
  }
}
