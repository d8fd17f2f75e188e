package io.rankline.analysis.diagnosis;

import io.rankline.store.Annex;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows of equal width outside the heap, in windows of a million rows. */
final class Cells {
  static final int WINDOW_BITS = 20;
  static final int WINDOW_ROWS = 1 << WINDOW_BITS;

  /** The rows that are worth one {@link #fetch}. */
  static final int RUN = 64;

  private static final int CACHE_LINE_BYTES = 64;
  private static final int COLUMNS_PER_HEAP = 5;

  private final ByteBuffer[] windows;
  private final int widthBits;

  private Cells(List<ByteBuffer> windows, int rowBytes) {
    this.windows = windows.toArray(new ByteBuffer[0]);
    widthBits = Integer.numberOfTrailingZeros(rowBytes);
  }

  /** The rows of several files. Those of each begin with a new window. */
  static Cells map(List<Path> files, int rowBytes, boolean writable) throws IOException {
    List<ByteBuffer> windows = new ArrayList<>();
    for (Path file : files) {
      try (FileChannel channel =
          writable
              ? FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)
              : FileChannel.open(file)) {
        long stride = (long) WINDOW_ROWS * rowBytes;
        for (long start = 0; start < channel.size(); start += stride) {
          windows.add(
              channel
                  .map(
                      writable ? FileChannel.MapMode.READ_WRITE : FileChannel.MapMode.READ_ONLY,
                      start,
                      Math.min(stride, channel.size() - start))
                  .order(ByteOrder.LITTLE_ENDIAN));
        }
      }
    }
    return new Cells(windows, rowBytes);
  }

  /** The rows that a file of so many takes up, with the unused end of its last window. */
  static long rounded(long rows) {
    return Math.ceilDiv(rows, WINDOW_ROWS) * WINDOW_ROWS;
  }

  /**
   * A long of 0 for each of these rows: in memory if that is small beside the heap, else on disk.
   */
  Cells column(Annex annex) throws IOException {
    long rows = Arrays.stream(windows).mapToLong(window -> window.capacity() >> widthBits).sum();
    if (rows * Long.BYTES < Runtime.getRuntime().maxMemory() / COLUMNS_PER_HEAP) {
      return new Cells(
          Arrays.stream(windows)
              .map(window ->
                  ByteBuffer.allocateDirect((window.capacity() >> widthBits) * Long.BYTES))
              .map(window -> window.order(ByteOrder.LITTLE_ENDIAN))
              .toList(),
          Long.BYTES);
    }
    try (Annex.Workspace draft = annex.draft()) {
      Path file = draft.folder().resolve("column");
      try (LongWriter out = new LongWriter(file)) {
        for (long left = (long) windows.length * WINDOW_ROWS; left > 0; left--) {
          out.put(0);
        }
      }
      return map(List.of(file), Long.BYTES, true);
    }
  }

  /**
   * Loads a run of rows into the processor's cache, which does not foresee a walk that takes a few
   * rows of each of many locations in turn. The result must be kept, or the loads are left out.
   */
  int fetch(int from, int to) {
    int sum = 0;
    for (int row = from; row < to; row += CACHE_LINE_BYTES >> widthBits) {
      sum += getInt(row, 0);
    }
    return sum;
  }

  /** Sets a column back to 0, from one row to before another. */
  void clear(int from, int to) {
    for (int row = from; row < to; row++) {
      putLong(row, 0, 0);
    }
  }

  private int index(int row, int field) {
    return ((row & WINDOW_ROWS - 1) << widthBits) + field;
  }

  long getLong(int row, int field) {
    return windows[row >>> WINDOW_BITS].getLong(index(row, field));
  }

  int getInt(int row, int field) {
    return windows[row >>> WINDOW_BITS].getInt(index(row, field));
  }

  void putLong(int row, int field, long value) {
    windows[row >>> WINDOW_BITS].putLong(index(row, field), value);
  }

  void putInt(int row, int field, int value) {
    windows[row >>> WINDOW_BITS].putInt(index(row, field), value);
  }
}
