package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The cost of calls whose partners are not recorded. Such a call is never blamed itself: its cost
 * goes to those who compute more than the others at the same time.
 */
final class UntracedWaits {
  private static final int MOST_BINS = 512;
  private static final int LEAST_BINS = 32;

  /** The locations times the bins that are looked at, unless that leaves too few bins. */
  private static final int CELLS = 1 << 20;

  private final Run run;
  private final CallTable table;
  private final Selection range;
  private final double[] costs;
  private final double binsPerNano;

  UntracedWaits(Run run, CallTable table, Selection range) {
    this.run = run;
    this.table = table;
    this.range = range;
    costs = new double[Math.clamp(CELLS / Math.max(1, table.locations()), LEAST_BINS, MOST_BINS)];
    binsPerNano = costs.length / Math.max(1, (double) range.toNanos() - range.fromNanos());
  }

  void add(long from, long to, double cost) {
    double left = (from - range.fromNanos()) * binsPerNano;
    double right = (to - range.fromNanos()) * binsPerNano;
    for (int bin = (int) Math.max(0, left); bin < Math.min(costs.length, right); bin++) {
      costs[bin] += cost * (Math.min(right, bin + 1) - Math.max(left, bin)) / (right - left);
    }
  }

  void charge(Blame blame) {
    // Threads that never communicate, such as those of a library, keep nobody waiting.
    int[] members =
        IntStream.range(0, table.locations())
            .filter(run::computes)
            .filter(location -> table.waited(table.end(location) - 1) > 0 || isFirst(location))
            .toArray();
    double[] busy = new double[members.length];
    for (int bin = 0; bin < costs.length; bin++) {
      run.check().run();
      if (costs[bin] > 0 && members.length > 1) {
        long from = range.border(bin, costs.length);
        long to = range.border(bin + 1, costs.length);
        Arrays.setAll(busy, i -> busy(members[i], from, to));
        charge(blame, members, busy, costs[bin], from, to);
      }
    }
  }

  private boolean isFirst(int location) {
    return run.location(location).thread() == 0;
  }

  private double busy(int location, long fromNanos, long toNanos) {
    int first = table.first(location);
    // No rank waits for another while that is still starting up.
    int start = table.kind(first + 1) == CallTable.INIT ? first + 1 : first;
    long from = Math.max(fromNanos, table.leave(start));
    long to = Math.min(toNanos, table.enter(table.end(location) - 1));
    return to <= from
        ? 0
        : (double)
            (to - from - table.waitedBefore(location, to) + table.waitedBefore(location, from));
  }

  private static void charge(
      Blame blame, int[] members, double[] busy, double cost, long from, long to) {
    double mean = Arrays.stream(busy).average().orElse(0);
    double excess = 0;
    double most = 0;
    int idlest = 0;
    for (int i = 0; i < busy.length; i++) {
      excess += Math.max(0, busy[i] - mean);
      most = Math.max(most, busy[i]);
      idlest = busy[i] < busy[idlest] ? i : idlest;
    }
    // Time that all spend in the call alike is its own work.
    double blamed = Math.min(cost, (most - mean) * busy.length);
    for (int i = 0; i < busy.length; i++) {
      double share = busy[i] > mean ? blamed * (busy[i] - mean) / excess : 0;
      double priority = blame.charge(members[i], share);
      if (priority > 0) {
        blame.keep(
            new Blame.Sample(
                new Blame.Stretch(members[i], from, to),
                new Blame.Stretch(members[idlest], from, to),
                busy[i] - busy[idlest],
                share,
                priority));
      }
    }
  }
}
