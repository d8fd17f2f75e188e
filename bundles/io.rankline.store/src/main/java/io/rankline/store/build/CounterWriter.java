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
    byte[] bytes = out.reserve((size + 1) * Varints.MAX_BYTES);
    int at = Varints.putShort(bytes, out.index(), size / 2);
    long ticks = samples[0];
    long bits = 0;
    double value = 0;
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < size; i += 2) {
      at = Varints.put(bytes, at, samples[i] - ticks);
      at = Varints.put(bytes, at, Varints.zigzag(samples[i + 1] - bits));
      ticks = samples[i];
      bits = samples[i + 1];
      value = counter.value(bits);
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    out.moveTo(at);
    leaf[CounterTree.FIRST] = samples[0];
    leaf[CounterTree.LAST] = ticks;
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
