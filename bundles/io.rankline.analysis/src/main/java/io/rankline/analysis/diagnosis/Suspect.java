package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A region in which a location spends more time than its peers, and the delays that fall to it. */
final class Suspect {

  private static final double NOTABLE = 0.05;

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
  private boolean isPooled;

  Suspect(CallTable table, int location, int region, Peers peers) {
    this.table = table;
    this.location = location;
    this.region = region;
    this.peers = peers;
  }

  /** Adds its part of a delay. They must come in the order of time. */
  void add(Blame.Sample sample, double part) {
    shares.add(new Share(sample, part, Gaps.longest(table, sample.late())));
    cost += part;
  }

  double cost() {
    return cost;
  }

  /** Corrects the sum of the sampled costs. */
  void setCost(double nanos) {
    cost = nanos;
  }

  /** Makes it a worker of a {@link TaskPool}, whose cost is its excess. */
  void sharesOut(double lostNanos) {
    isPooled = true;
    cost = lostNanos;
  }

  boolean isPooled() {
    return isPooled;
  }

  double excess() {
    return isPooled ? cost : peers.excess(location, region);
  }

  /**
   * The calls {@link Gaps#around} the gaps that bear a notable part of the cost, the most first.
   */
  long[] usualGaps() {
    Long2DoubleOpenHashMap votes = new Long2DoubleOpenHashMap();
    shares.forEach(share -> votes.addTo(Gaps.around(table, share.gap()), Math.abs(share.cost())));
    double least = NOTABLE * votes.values().doubleStream().max().orElse(0);
    long[] gaps = votes.keySet().longStream().filter(gap -> votes.get(gap) >= least).toArray();
    LongArrays.mergeSort(gaps, (a, b) -> Double.compare(votes.get(b), votes.get(a)));
    return gaps;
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

  /** When it costs. */
  Episode episode(Selection range) {
    return Episode.of(range, pieces());
  }

  /** The same within another episode. It is that one if none of its delays lies there. */
  Episode episode(Episode within) {
    List<Episode.Piece> inside =
        pieces().stream()
            .filter(piece -> piece.end() > within.since() && piece.start() < within.until())
            .toList();
    return inside.isEmpty()
        ? within
        : Episode.of(new Selection(within.since(), within.until(), List.of()), inside);
  }

  private List<Episode.Piece> pieces() {
    return shares.stream()
        .map(share ->
            new Episode.Piece(
                start(share),
                Math.max(share.sample().late().to(), table.enter(share.gap())),
                share.cost()))
        .toList();
  }
}
