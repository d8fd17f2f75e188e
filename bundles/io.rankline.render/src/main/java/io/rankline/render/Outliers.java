package io.rankline.render;

import io.rankline.analysis.Errand;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Shares;
import io.rankline.analysis.Thumbnail;
import io.rankline.analysis.Trace;
import io.rankline.model.RegionKind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the locations that behave unlike the rest, which thin or shared rows would hide. */
record Outliers(Selection selection, int limit) implements Errand<List<Integer>> {
  private static final RegionKind[] KINDS = RegionKind.values();
  private static final int STRETCHES = 64;

  /** Less than a tenth of one stretch spent differently is not worth a row. */
  private static final double LEAST_DISTANCE = 0.1;

  /** In median absolute deviations; chance alone hardly ever puts a location this far out. */
  private static final double LEAST_DEVIATIONS = 8;

  /** More than one location in so many are a group, and no outliers. */
  private static final int CROWD = 10;

  /** Up to {@code limit} of the selection's locations, the farthest out first. */
  @Override
  public List<Integer> runOn(Trace trace) {
    double[] distances =
        distancesFromMean(trace.thumbnail(selection, STRETCHES, selection.locations().size()));
    // Many that differ alike, such as all main threads, show as they are. The search goes on in
    // them.
    double threshold = threshold(distances);
    double[] beyond = above(distances, threshold);
    while (beyond.length > distances.length / CROWD) {
      threshold = threshold(beyond);
      beyond = above(beyond, threshold);
    }
    double least = threshold;
    return IntStream.range(0, distances.length)
        .filter(row -> distances[row] > least)
        .boxed()
        .sorted(Comparator.comparingDouble(row -> -distances[row]))
        .limit(limit)
        .map(selection.locations()::get)
        .toList();
  }

  private static double threshold(double[] distances) {
    double usual = median(distances);
    double spread = median(Arrays.stream(distances).map(d -> Math.abs(d - usual)).toArray());
    return usual + Math.max(LEAST_DISTANCE, LEAST_DEVIATIONS * spread);
  }

  private static double[] above(double[] distances, double threshold) {
    return Arrays.stream(distances).filter(distance -> distance > threshold).toArray();
  }

  /** For each row, the Euclidean distance of its shares from those of the mean row. */
  private static double[] distancesFromMean(Thumbnail cells) {
    double[] squares = new double[cells.height()];
    long[] column = new long[cells.height()];
    for (int pixel = 0; pixel < cells.width(); pixel++) {
      for (int row = 0; row < column.length; row++) {
        column[row] = cells.shares(row, pixel);
      }
      for (RegionKind kind : KINDS) {
        double sum = 0;
        for (long shares : column) {
          sum += Shares.of(shares, kind);
        }
        double mean = sum / column.length;
        for (int row = 0; row < column.length && sum > 0; row++) {
          double difference = Shares.of(column[row], kind) - mean;
          squares[row] += difference * difference;
        }
      }
    }
    return Arrays.stream(squares).map(Math::sqrt).toArray();
  }

  private static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return sorted[sorted.length / 2];
  }
}
