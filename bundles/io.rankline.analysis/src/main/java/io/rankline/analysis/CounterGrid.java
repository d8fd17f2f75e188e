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

  CounterGrid(int width, boolean rate, List<List<Integer>> rows, double[] means, double[] peaks) {
    this.width = width;
    this.rate = rate;
    this.rows = rows;
    this.means = means;
    this.peaks = peaks;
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

  /** The lowest {@link #value}, or NaN if there is none. */
  public double least() {
    return Arrays.stream(means).filter(Double::isFinite).min().orElse(Double.NaN);
  }

  /** The highest {@link #peak}, or NaN if there is none. */
  public double most() {
    return Arrays.stream(peaks).filter(Double::isFinite).max().orElse(Double.NaN);
  }
}
