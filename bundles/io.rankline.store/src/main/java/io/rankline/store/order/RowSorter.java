package io.rankline.store.order;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectHeapPriorityQueue;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Sorts any number of rows by their columns from left to right, through runs on disk. */
final class RowSorter implements Closeable {
  /** A whole number of a {@link RowFile}'s blocks. */
  private static final int RUN_ROWS = 1 << 16;

  private final int width;
  private final LongArrayList waiting = new LongArrayList();
  private final RowFile.Writer runs;
  private final ObjectHeapPriorityQueue<RowFile.Cursor> heads =
      new ObjectHeapPriorityQueue<>((a, b) -> compare(a.row, 0, b.row, 0));

  RowSorter(Path spill, int width) {
    this.width = width;
    runs = new RowFile.Writer(spill, width);
  }

  void add(long... row) {
    waiting.addElements(waiting.size(), row);
    if (waiting.size() == RUN_ROWS * width) {
      spill();
    }
  }

  private void spill() {
    long[] rows = waiting.elements();
    int[] starts = new int[waiting.size() / width];
    Arrays.setAll(starts, row -> row * width);
    IntArrays.mergeSort(starts, (a, b) -> compare(rows, a, rows, b));
    for (int start : starts) {
      runs.add(rows, start);
    }
    waiting.clear();
  }

  private int compare(long[] some, int at, long[] others, int otherAt) {
    int column = 0;
    while (column < width - 1 && some[at + column] == others[otherAt + column]) {
      column++;
    }
    return Long.compare(some[at + column], others[otherAt + column]);
  }

  /** Ends the adding, and stands at the lowest row. */
  void sort() throws IOException {
    spill();
    RowFile file = runs.finish();
    for (long first = 0; first < file.count(); first += RUN_ROWS) {
      RowFile.Cursor run = file.new Cursor(first, Math.min(file.count(), first + RUN_ROWS));
      run.next();
      heads.enqueue(run);
    }
  }

  boolean hasRow() {
    return !heads.isEmpty();
  }

  /** The lowest row that is left. It changes with the next {@link #advance}. */
  long[] row() {
    return heads.first().row;
  }

  void advance() {
    if (heads.first().next()) {
      heads.changed();
    } else {
      heads.dequeue();
    }
  }

  @Override
  public void close() throws IOException {
    runs.close();
  }
}
