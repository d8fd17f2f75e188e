package io.rankline.analysis.diagnosis;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/**
 * The waiting that goes back to the work of each location. Of the single delays it keeps a priority
 * sample, in which each stands for those left out, so that their regions can be looked up at a cost
 * that does not grow with the trace.
 */
final class Blame {
  private static final int SAMPLES = 4096;

  /** A stretch of a location's time. */
  record Stretch(int location, long from, long to) {}

  /**
   * One delay.
   *
   * @param late what the causer did
   * @param early what one did that waited for it
   * @param length by how much the causer's work made it late
   * @param cost all the waiting that followed from it
   */
  record Sample(Stretch late, Stretch early, double length, double cost, double priority) {}

  /** By location. */
  final double[] caused;

  private final PriorityQueue<Sample> kept =
      new PriorityQueue<>(Comparator.comparingDouble(Sample::priority));
  private final SplittableRandom random = new SplittableRandom(1);
  private double threshold;

  Blame(int locations) {
    caused = new double[locations];
  }

  /** Charges a cost, and returns the priority with which to {@link #keep} it; 0 not to. */
  double charge(int location, double cost) {
    caused[location] += cost;
    double priority = cost / (1 - random.nextDouble());
    return priority > threshold ? priority : 0;
  }

  void keep(Sample sample) {
    kept.add(sample);
    if (kept.size() > SAMPLES) {
      threshold = kept.remove().priority();
    }
  }

  /** The samples by time. */
  List<Sample> samples() {
    return kept.stream().sorted(Comparator.comparingLong(sample -> sample.late().to())).toList();
  }

  /** The cost that a sample stands for. */
  double weight(Sample sample) {
    return Math.max(sample.cost(), threshold);
  }
}
