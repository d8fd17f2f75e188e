package io.rankline.analysis.diagnosis;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Rows of equal width outside the heap, in windows of a million rows. */
final class Cells {
  static final int WINDOW_BITS = 20;
  static final int WINDOW_ROWS = 1 << WINDOW_BITS;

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
    return (rows + WINDOW_ROWS - 1) / WINDOW_ROWS * WINDOW_ROWS;
  }

  /** A long of 0 for each of these rows, in a new file of the folder unless they are few. */
  Cells column(Path folder) throws IOException {
    if (windows.length == 1) {
      int bytes = (windows[0].capacity() >> widthBits) * Long.BYTES;
      return new Cells(
          List.of(ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN)), Long.BYTES);
    }
    Path file = folder.resolve("column");
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      long bytes = (long) windows.length * WINDOW_ROWS * Long.BYTES;
      channel.write(ByteBuffer.allocate(1), Math.max(0, bytes - 1));
    }
    Cells column = map(List.of(file), Long.BYTES, true);
    Files.delete(file);
    return column;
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
