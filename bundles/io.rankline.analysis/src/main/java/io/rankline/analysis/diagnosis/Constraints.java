package io.rankline.analysis.diagnosis;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Bounds on the differences between the offsets of clocks. An edge says that one node's offset is
 * at least another's plus a weight. The nodes after the clocks are the hubs of collectives.
 */
final class Constraints {
  /** In place of an offset: nothing bounds it. */
  private static final long UNBOUNDED = Long.MIN_VALUE / 4;

  /** A search that passes over each edge more often than this has run into a contradiction. */
  private static final int MOST_PASSES = 200;

  private static final long LATENCY_NANOS = 10_000;

  private final int clocks;
  private final IntArrayList sources = new IntArrayList();
  private final IntArrayList targets = new IntArrayList();
  private final LongArrayList weights = new LongArrayList();
  private int nodes;

  Constraints(int clocks) {
    this.clocks = clocks;
    nodes = clocks;
  }

  int addHub() {
    return nodes++;
  }

  void add(int source, int target, long weight) {
    sources.add(source);
    targets.add(target);
    weights.add(weight);
  }

  int size() {
    return weights.size();
  }

  /**
   * Offsets that meet all bounds when these are loosened by some slack; empty if there are none. As
   * many clocks as can keep the offset 0, and each other takes the middle of its valid range.
   */
  Optional<long[]> solve(long slack) {
    Direction up = new Direction(sources, targets, slack);
    Direction down = new Direction(targets, sources, slack);
    long[] raised = zeroWhere(_ -> true);
    long[] lowered = raised.clone();
    if (!up.push(raised) || !down.push(lowered)) {
      return Optional.empty();
    }
    long[] least = moved(raised) <= moved(lowered) ? raised : lowered;
    return middle(up, down, clock -> least[clock] == 0, new long[clocks]);
  }

  /** The same with one clock held at 0, where the others had some offsets before. */
  Optional<long[]> solve(long slack, int anchor, long[] before) {
    return middle(
        new Direction(sources, targets, slack),
        new Direction(targets, sources, slack),
        clock -> clock == anchor,
        before);
  }

  /**
   * The middle of a wide range is no knowledge. So a clock goes no further into its range than it
   * had to go to reach it, or than a message takes; without a second bound, it stays at the edge.
   */
  private static long choose(long low, long high, long before) {
    long edge = Math.max(low, Math.min(high, before));
    if (low == UNBOUNDED || high == -UNBOUNDED) {
      return edge;
    }
    long margin = Math.min((high - low) / 2, Math.max(LATENCY_NANOS, Math.abs(edge - before)));
    return Math.max(low + margin, Math.min(high - margin, before));
  }

  private long moved(long[] offsets) {
    return Arrays.stream(offsets, 0, clocks).filter(offset -> offset != 0).count();
  }

  private long[] zeroWhere(IntPredicate held) {
    long[] offsets = new long[nodes];
    Arrays.setAll(offsets, node -> node < clocks && held.test(node) ? 0 : UNBOUNDED);
    return offsets;
  }

  private Optional<long[]> middle(Direction up, Direction down, IntPredicate held, long[] before) {
    long[] low = zeroWhere(held);
    long[] negatedHigh = low.clone();
    if (!up.push(low) || !down.push(negatedHigh)) {
      return Optional.empty();
    }
    long[] offsets = zeroWhere(held);
    for (int clock = 0; clock < clocks; clock++) {
      offsets[clock] = choose(low[clock], -negatedHigh[clock], before[clock]);
    }
    // The choices must also suit each other: lower those that have an upper bound, then raise all.
    long[] negated = Arrays.stream(offsets).map(at -> at == UNBOUNDED ? at : -at).toArray();
    for (int clock = 0; clock < clocks; clock++) {
      negated[clock] = negatedHigh[clock] == UNBOUNDED ? UNBOUNDED : negated[clock];
    }
    boolean solved = down.push(negated);
    for (int clock = 0; clock < clocks; clock++) {
      offsets[clock] = negated[clock] == UNBOUNDED ? offsets[clock] : -negated[clock];
    }
    return solved && up.push(offsets)
        ? Optional.of(Arrays.copyOf(offsets, clocks))
        : Optional.empty();
  }

  /** The edges by their source. Against their direction, they bound the negated offsets. */
  private final class Direction {
    private final int[] starts = new int[nodes + 2];
    private final int[] edges = new int[size()];
    private final IntArrayList to;
    private final long slack;

    Direction(IntArrayList from, IntArrayList to, long slack) {
      this.to = to;
      this.slack = slack;
      from.forEach(node -> starts[node + 2]++);
      Arrays.parallelPrefix(starts, Integer::sum);
      for (int edge = 0; edge < edges.length; edge++) {
        edges[starts[from.getInt(edge) + 1]++] = edge;
      }
    }

    /** Raises offsets no more than their bounds ask; false if that would never end. */
    boolean push(long[] offsets) {
      IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
      boolean[] queued = new boolean[nodes];
      int[] pushedBy = new int[nodes];
      Arrays.fill(pushedBy, -1);
      for (int node = 0; node < nodes; node++) {
        queued[node] = offsets[node] != UNBOUNDED;
        if (queued[node]) {
          queue.enqueue(node);
        }
      }
      long pass = (long) nodes + edges.length;
      for (long work = 0, nextLook = pass; !queue.isEmpty(); work++) {
        int node = queue.dequeueInt();
        queued[node] = false;
        for (int at = starts[node]; at < starts[node + 1]; at++, work++) {
          int target = to.getInt(edges[at]);
          long least = offsets[node] + weights.getLong(edges[at]) - slack;
          if (least > offsets[target]) {
            offsets[target] = least;
            pushedBy[target] = node;
            if (!queued[target]) {
              queued[target] = true;
              queue.enqueue(target);
            }
          }
        }
        if (work >= nextLook) {
          nextLook += pass;
          if (work > MOST_PASSES * pass || hasCycle(pushedBy)) {
            return false;
          }
        }
      }
      return true;
    }

    private boolean hasCycle(int[] pushedBy) {
      int[] seenFrom = new int[nodes];
      for (int start = 0; start < nodes; start++) {
        int node = start;
        while (node >= 0 && seenFrom[node] == 0) {
          seenFrom[node] = start + 1;
          node = pushedBy[node];
        }
        if (node >= 0 && seenFrom[node] == start + 1) {
          return true;
        }
      }
      return false;
    }
  }
}
