package io.rankline.store.build;

import io.rankline.model.Counter;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.CounterTree;
import io.rankline.store.layout.TreeWriter;
import io.rankline.store.layout.Varints;

/** Files the samples of one counter on one location in a {@link CounterTree}. */
final class CounterWriter {
  private final int index;
  private final Counter counter;
  private final Appender out;
  private final TreeWriter tree;
  private final long[] samples = new long[2 * CounterTree.SAMPLES];
  private final long[] leaf = new long[CounterTree.WIDTH];
  private int size;

  CounterWriter(int index, Counter counter, Appender out) {
    this.index = index;
    this.counter = counter;
    this.out = out;
    tree = new TreeWriter(out, CounterTree.WIDTH, CounterTree::merge);
  }

  int index() {
    return index;
  }

  void add(long ticks, long bits) {
    samples[size] = ticks;
    samples[size + 1] = bits;
    size += 2;
    if (size == samples.length) {
      endLeaf();
    }
  }

  private void endLeaf() {
    leaf[0] = out.offset();
    leaf[CounterTree.FIRST] = samples[0];
    leaf[CounterTree.LAST] = samples[size - 2];
    double value = 0;
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    long ticks = samples[0];
    long bits = 0;
    for (int i = 0; i < size; i += 2) {
      samples[i] -= ticks;
      ticks += samples[i];
      long change = samples[i + 1] - bits;
      samples[i + 1] = Varints.zigzag(change);
      bits += change;
      value = counter.value(bits);
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    out.put(size / 2);
    out.put(samples, size);
    leaf[CounterTree.VALUE] = Double.doubleToRawLongBits(value);
    leaf[CounterTree.LEAST] = Double.doubleToRawLongBits(least);
    leaf[CounterTree.MOST] = Double.doubleToRawLongBits(most);
    tree.add(leaf);
    size = 0;
  }

  long finish() {
    if (size > 0) {
      endLeaf();
    }
    return tree.finish();
  }
}
