package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * Follows all waits of a selection back to work, from the last wait to the first. A wait costs its
 * own length and all that it has led to. Its causer's work is blamed for a part of that, and the
 * rest moves on to the causer's own waits.
 */
final class Causes {
  /** In a table with more rows, about so many waits are followed, and more with many locations. */
  private static final int FOLLOWED = 250_000;

  private static final int FOLLOWED_PER_LOCATION = 100;

  private final Run run;
  private final CallTable table;
  private final Selection selection;
  private final BitSet selected = new BitSet();
  private final Blame blame;
  private final UntracedWaits untraced;
  private final Delay delay;

  /** A cheaper wait is followed by chance, and then stands for those that are not. */
  private final double leastFollowed;

  private final SplittableRandom random = new SplittableRandom(2);

  /**
   * Cost is passed to a run of waits in proportion to their length. So each row holds a change of
   * that rate, and a location's changes are summed as the walk passes them.
   */
  private final Cells changes;

  private final double[] rates;

  /** By location: the first row that the walk has passed, the wait that is next, and its end. */
  private final int[] passed;

  private final int[] next;
  private final long[] ends;

  @SuppressWarnings("unused") // see Cells.fetch
  private int fetched;

  private Causes(Run run, CallTable table, Selection selection, Cells column) {
    this.run = run;
    this.table = table;
    this.selection = selection;
    selection.locations().forEach(selected::set);
    changes = column;
    blame = new Blame(table.locations());
    untraced = new UntracedWaits(run, table, selection);
    delay = new Delay(table);
    rates = new double[table.locations()];
    passed = new int[rates.length];
    next = new int[rates.length];
    ends = new long[rates.length];
    long rows = 0;
    double waited = 0;
    for (int location : selection.locations()) {
      rows +=
          table.rowFrom(location, selection.toNanos())
              - table.rowFrom(location, selection.fromNanos());
      waited +=
          table.waitedBefore(location, selection.toNanos())
              - table.waitedBefore(location, selection.fromNanos());
    }
    long followed = Math.max(FOLLOWED, (long) FOLLOWED_PER_LOCATION * rates.length);
    leastFollowed = Math.max(0.5, rows > 4 * followed ? waited / followed : 0);
  }

  /** The blame for the waiting in a selection. */
  static Blame follow(Run run, CallTable table, Selection selection) {
    Causes causes;
    try {
      causes = new Causes(run, table, selection, table.cells().column(run.index().annex()));
    } catch (IOException fault) {
      // A forked task would turn a checked fault, such as a full disk, into an internal error.
      throw new UncheckedIOException(fault);
    }
    causes.walk();
    causes.untraced.charge(causes.blame);
    return causes.blame;
  }

  private void walk() {
    IntHeapPriorityQueue latest =
        new IntHeapPriorityQueue((a, b) -> Long.compare(ends[b], ends[a]));
    for (int location = 0; location < rates.length; location++) {
      passed[location] = table.rowFrom(location, selection.toNanos());
      if (findWait(location)) {
        latest.enqueue(location);
      }
    }
    // The causes of a range's first waits lie before it.
    double horizon = 2.0 * selection.fromNanos() - selection.toNanos();
    for (long steps = 0; !latest.isEmpty() && ends[latest.firstInt()] > horizon; steps++) {
      if (steps % 4096 == 0) {
        run.check().run();
      }
      int location = latest.firstInt();
      take(location, next[location]);
      if (findWait(location)) {
        latest.changed();
      } else {
        latest.dequeueInt();
      }
    }
  }

  private boolean findWait(int location) {
    int row = passed[location] - 1;
    if (row <= table.first(location)) {
      return false;
    }
    long waited = table.waited(row);
    if (waited == 0) {
      return false;
    }
    while (table.waited(row - 1) == waited) {
      row--;
    }
    next[location] = row;
    ends[location] = table.enter(row) + table.waitOf(row);
    return true;
  }

  private void take(int location, int row) {
    double rate = rates[location];
    for (int at = passed[location] - 1; at >= row; at--) {
      rate += Double.longBitsToDouble(changes.getLong(at, 0));
    }
    rates[location] = rate;
    if (row / Cells.RUN != passed[location] / Cells.RUN) {
      int to = Math.max(table.first(location), row - row % Cells.RUN);
      int from = Math.max(table.first(location), to - Cells.RUN);
      fetched += table.cells().fetch(from, to) + changes.fetch(from, to);
    }
    passed[location] = row;
    long enter = table.enter(row);
    long wait = table.waitOf(row);
    long own = Math.min(enter + wait, selection.toNanos()) - Math.max(enter, selection.fromNanos());
    double cost = rate * wait + (selected.get(location) ? Math.max(0, own) : 0);
    if (cost < leastFollowed) {
      if (cost < 0.5 || random.nextDouble() * leastFollowed > cost) {
        return; // below 0.5, it is what rounding has left of a rate
      }
      cost = leastFollowed;
    }
    if (!delay.explain(location, row)) {
      untraced.add(enter, enter + wait, cost);
      return;
    }
    if (delay.passedNanos > 0) {
      passOn(cost * delay.passedShare / delay.passedNanos);
    }
    double direct = 1 - delay.passedShare;
    double priority = blame.charge(delay.causer, cost * direct);
    if (priority > 0) {
      blame.keep(
          new Blame.Sample(
              new Blame.Stretch(delay.causer, delay.causerFrom, table.enter(delay.cause)),
              new Blame.Stretch(location, delay.waiterFrom, enter),
              wait * direct,
              cost * direct,
              priority));
    }
  }

  private void passOn(double rate) {
    int first = delay.firstPassed();
    // Only where clocks disagree has the walk passed a wait that comes before this one.
    int last = Math.min(delay.cause, passed[delay.causer]) - 1;
    if (first <= last) {
      long later = table.waited(delay.cause - 1) - table.waited(first);
      double part = (double) (delay.passedNanos - later) / (double) table.waitOf(first);
      change(last, rate);
      change(first, rate * (part - 1));
      change(first - 1, -rate * part);
    }
  }

  private void change(int row, double by) {
    double sum = Double.longBitsToDouble(changes.getLong(row, 0)) + by;
    changes.putLong(row, 0, Double.doubleToRawLongBits(sum));
  }
}
