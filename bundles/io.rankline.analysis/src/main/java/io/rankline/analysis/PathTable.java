package io.rankline.analysis;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Sums by call path, for a bounded number of paths. When it is full it <i>seals</i> the nodes with
 * the least time: their callees are dropped for good, and count as the node's omitted time. So the
 * sums of each node that remains are exact. Node 0 is the root, and a node follows its parent.
 *
 * <p>A <i>place</i> is a node, or its complement for any path below that sealed node.
 */
final class PathTable {
  private final int capacity;
  private int size = 1;
  private int[] buckets = new int[512];
  private long[] keys = new long[128];
  private long[] calls = new long[keys.length];

  /** For each node, its exclusive and its omitted ticks. */
  private double[] ticks = new double[2 * keys.length];

  private BitSet sealed = new BitSet();

  /** The capacity must be well above the number of regions, as the root is never sealed. */
  PathTable(int capacity) {
    this.capacity = capacity;
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return size >= capacity;
  }

  boolean hasSealed() {
    return !sealed.isEmpty();
  }

  int parent(int node) {
    return (int) (keys[node] >>> 32);
  }

  int region(int node) {
    return (int) keys[node];
  }

  long calls(int node) {
    return calls[node];
  }

  double exclusive(int node) {
    return ticks[2 * node];
  }

  double omitted(int node) {
    return ticks[2 * node + 1];
  }

  /** The place of a call from another place. It is made if it is new. */
  int child(int place, int region) {
    if (place < 0) {
      return place;
    }
    long key = (long) place << 32 | region;
    int mask = buckets.length - 1;
    for (int at = hash(key) & mask; buckets[at] != 0; at = at + 1 & mask) {
      if (keys[buckets[at]] == key) {
        return buckets[at];
      }
    }
    return sealed.get(place) ? ~place : append(key);
  }

  private static int hash(long key) {
    return (int) (key * 0x9e3779b97f4a7c15L >>> 37);
  }

  private int append(long key) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      calls = Arrays.copyOf(calls, 2 * size);
      ticks = Arrays.copyOf(ticks, 4 * size);
      buckets = new int[8 * size];
      for (int node = 1; node < size; node++) {
        file(node);
      }
    }
    keys[size] = key;
    file(size);
    return size++;
  }

  private void file(int node) {
    int at = hash(keys[node]) & buckets.length - 1;
    while (buckets[at] != 0) {
      at = at + 1 & buckets.length - 1;
    }
    buckets[at] = node;
  }

  void count(int place, long more) {
    calls[Math.max(0, place)] += more;
  }

  void charge(int place, double more) {
    ticks[place >= 0 ? 2 * place : 2 * ~place + 1] += more;
  }

  /** The inclusive ticks of each node. Time outside all calls is not the root's. */
  double[] inclusive() {
    double[] inclusive = new double[size];
    for (int node = size - 1; node > 0; node--) {
      inclusive[node] += exclusive(node) + omitted(node);
      inclusive[parent(node)] += inclusive[node];
    }
    return inclusive;
  }

  /** A table with the same sums in at most half the capacity. */
  PathTable pruned() {
    double[] inclusive = inclusive();
    inclusive[0] = Double.POSITIVE_INFINITY;
    double[] ofParents = new double[size];
    Arrays.setAll(ofParents, node -> inclusive[parent(node)]);
    Arrays.sort(ofParents);
    double threshold = ofParents[size - capacity / 2];
    for (int node = 1; node < size; node++) {
      if (inclusive[parent(node)] <= threshold) {
        sealed.set(parent(node));
      }
    }
    return copy();
  }

  /** The sums of both tables. What is sealed in either is sealed in the result. */
  PathTable plus(PathTable other) {
    add(other);
    PathTable sum = copy();
    return sum.isFull() ? sum.pruned() : sum;
  }

  private PathTable copy() {
    PathTable copy = new PathTable(capacity);
    copy.add(this);
    return copy;
  }

  private void add(PathTable other) {
    int[] places = new int[other.size];
    for (int node = 1; node < other.size; node++) {
      int place = child(places[other.parent(node)], other.region(node));
      places[node] = place;
      count(place, other.calls[node]);
      charge(place, other.exclusive(node));
      charge(place < 0 ? place : ~place, other.omitted(node));
      if (place > 0 && other.sealed.get(node)) {
        sealed.set(place);
      }
    }
  }
}
