package io.rankline.analysis;

import java.util.List;

/** The timeline on a grid of pixels, where each cell sums up all the time that it covers. */
public final class Thumbnail {
  private final int width;
  private final List<List<Integer>> rows;
  private final int[] regions;
  private final long[] shares;

  /** Takes over the arrays, which hold one row after another. */
  public Thumbnail(int width, List<List<Integer>> rows, int[] regions, long[] shares) {
    this.width = width;
    this.rows = rows;
    this.regions = regions;
    this.shares = shares;
  }

  /** The number of cells in a row. */
  public int width() {
    return width;
  }

  /** The number of rows. */
  public int height() {
    return rows.size();
  }

  /** The locations that a row stands for. */
  public List<Integer> locations(int row) {
    return rows.get(row);
  }

  /** The region with the most time in a cell, or {@link Trace#NO_REGION} if none is open in it. */
  public int region(int row, int pixel) {
    return regions[row * width + pixel];
  }

  /** How a cell divides among the kinds: see {@link Shares}. */
  public long shares(int row, int pixel) {
    return shares[row * width + pixel];
  }
}
