package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A region in which a location spends more time than its peers, and the delays that fall to it. */
final class Suspect {
  /** A rate of cost below this part of the later one is the time before the excess. */
  private static final double QUIET = 0.05;

  /** One above this part of it is no change. */
  private static final double STEP = 0.4;

  /** The longest stretch of work in a delay is looked for among so many rows. */
  private static final int REACH = 1024;

  /**
   * A part of a delay.
   *
   * @param gap the row that ends the longest stretch of work in it
   */
  private record Share(Blame.Sample sample, double cost, int gap) {}

  final int location;
  final int region;
  final Peers peers;
  private final CallTable table;
  private final List<Share> shares = new ArrayList<>();
  private double cost;

  Suspect(CallTable table, int location, int region, Peers peers) {
    this.table = table;
    this.location = location;
    this.region = region;
    this.peers = peers;
  }

  /** Adds its part of a delay. They must come in the order of time. */
  void add(Blame.Sample sample, double part) {
    shares.add(new Share(sample, part, longestGap(table, sample.late())));
    cost += part;
  }

  /** The row that ends the gap between calls which has the most of a stretch. */
  static int longestGap(CallTable table, Blame.Stretch stretch) {
    int first = table.first(stretch.location()) + 1;
    int last = table.rowFrom(stretch.location(), stretch.to());
    last = Math.max(first, Math.min(last, table.end(stretch.location()) - 1));
    int longest = last;
    long most = 0;
    for (int row = last; row >= Math.max(first, last - REACH); row--) {
      long length =
          Math.min(stretch.to(), table.enter(row)) - Math.max(stretch.from(), table.leave(row - 1));
      longest = length > most ? row : longest;
      most = Math.max(most, length);
      if (table.enter(row) < stretch.from()) {
        break;
      }
    }
    return longest;
  }

  double cost() {
    return cost;
  }

  /** Corrects the sum of the sampled costs. */
  void setCost(double nanos) {
    cost = nanos;
  }

  double excess() {
    return peers.excess(location, region);
  }

  /** The calls around the gap that a row ends, as one number. */
  static long around(CallTable table, int row) {
    return (long) table.region(row - 1) << 32 | Integer.toUnsignedLong(table.region(row));
  }

  /** The calls {@link #around} the gaps that bear the most cost. */
  long usualGap() {
    Long2DoubleOpenHashMap votes = new Long2DoubleOpenHashMap();
    shares.forEach(share -> votes.addTo(around(table, share.gap()), share.cost()));
    return Collections.max(
            votes.long2DoubleEntrySet(),
            Comparator.comparingDouble(Long2DoubleMap.Entry::getDoubleValue))
        .getLongKey();
  }

  /** The costliest delay, from the start of its work. */
  Selection example() {
    Share worst =
        Collections.max(shares, Comparator.comparingDouble(share -> share.sample().cost()));
    Blame.Sample sample = worst.sample();
    List<Integer> both = Stream.of(location, sample.early().location()).distinct().toList();
    return new Selection(
        Math.min(start(worst), sample.early().to()),
        Math.max(sample.late().to(), table.enter(worst.gap())) + 1,
        both);
  }

  private long start(Share share) {
    return Math.min(share.sample().late().to(), table.leave(share.gap() - 1));
  }

  /** The start of the work with which the cost sets in. */
  long since(long fromNanos) {
    long[] times = shares.stream().mapToLong(share -> share.sample().late().to()).toArray();
    double[] costs = shares.stream().mapToDouble(Share::cost).toArray();
    return start(shares.get(firstNotable(costs, onset(fromNanos, times, costs, times.length))));
  }

  /** The end of the work with which it stops. */
  long until(long toNanos) {
    int last = shares.size() - 1;
    long[] times = new long[last + 1];
    double[] costs = new double[last + 1];
    Arrays.setAll(times, i -> -start(shares.get(last - i)));
    Arrays.setAll(costs, i -> shares.get(last - i).cost());
    Share share =
        shares.get(last - firstNotable(costs, onset(-toNanos, times, costs, times.length)));
    return Math.max(share.sample().late().to(), table.enter(share.gap()));
  }

  private static int firstNotable(double[] costs, int from) {
    double least = QUIET * Arrays.stream(costs, from, costs.length).average().orElse(0);
    int first = from;
    while (costs[first] < least) {
      first++;
    }
    return first;
  }

  /**
   * Of the first {@code count} costs, the one at which their sum lags furthest behind an even rate;
   * 0 if the rate is no lower before it. A rate that rises by steps leads back to its first step.
   */
  private static int onset(long origin, long[] times, double[] costs, int count) {
    double total = Arrays.stream(costs, 0, count).sum();
    double length = Math.max(1, (double) times[count - 1] - origin);
    int change = 0;
    double before = 0;
    double deepest = Double.NEGATIVE_INFINITY;
    double sum = 0;
    for (int i = 0; i < count; sum += costs[i++]) {
      double lag = total * (times[i] - origin) / length - sum;
      if (lag > deepest) {
        deepest = lag;
        change = i;
        before = sum;
      }
    }
    double early = Math.max(1, (double) times[Math.max(0, change - 1)] - origin);
    double contrast = before / early / ((total - before) / Math.max(1, length - early));
    if (change == 0 || contrast >= STEP) {
      return 0;
    }
    int earlier = contrast < QUIET ? 0 : onset(origin, times, costs, change);
    return earlier > 0 ? earlier : change;
  }
}
