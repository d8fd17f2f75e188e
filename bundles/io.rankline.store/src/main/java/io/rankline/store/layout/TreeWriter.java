package io.rankline.store.layout;

import java.util.ArrayList;
import java.util.List;

/**
 * Builds a summary tree from the bottom up, in a heap that grows with its height alone. An entry is
 * a fixed number of longs. The low bits of the first point to a leaf's data or to a page of
 * children; a page is one long with its height and size, and then its entries.
 */
public final class TreeWriter {
  /** The bits of an entry's first long that are the pointer. */
  public static final int POINTER_BITS = 40;

  static final int FAN_OUT = 16;
  static final int MAX_HEIGHT = 12;

  /** Sums up entries. */
  public interface Merger {
    /** Fills {@code parent}, which is all zeros, from the first {@code count} entries of a page. */
    void merge(long[] page, int count, long[] parent);
  }

  private final Appender out;
  private final int width;
  private final Merger merger;
  private final List<long[]> pages = new ArrayList<>();
  private final int[] counts = new int[MAX_HEIGHT];

  /** A writer of entries that have {@code width} longs. */
  public TreeWriter(Appender out, int width, Merger merger) {
    this.out = out;
    this.width = width;
    this.merger = merger;
  }

  /** Adds the next leaf. */
  public void add(long[] leaf) {
    long[] entry = leaf;
    for (int height = 0; append(height, entry) == FAN_OUT; height++) {
      entry = closePage(height);
    }
  }

  private int append(int height, long[] entry) {
    if (height == pages.size()) {
      pages.add(new long[FAN_OUT * width]);
    }
    System.arraycopy(entry, 0, pages.get(height), counts[height] * width, width);
    return ++counts[height];
  }

  private long[] closePage(int height) {
    long[] parent = new long[width];
    merger.merge(pages.get(height), counts[height], parent);
    parent[0] |= writePage(height);
    return parent;
  }

  private long writePage(int height) {
    long offset = out.offset();
    out.putFixed(height << 8 | counts[height]);
    out.putFixed(pages.get(height), counts[height] * width);
    counts[height] = 0;
    return offset;
  }

  /** Ends the tree, and returns the offset of its top page, or 0. The next tree may follow. */
  public long finish() {
    int top = pages.size() - 1;
    while (top >= 0 && counts[top] == 0) {
      top--;
    }
    for (int height = 0; height < top; height++) {
      if (counts[height] > 0) {
        append(height + 1, closePage(height));
      }
    }
    return top < 0 ? 0 : writePage(top);
  }
}
