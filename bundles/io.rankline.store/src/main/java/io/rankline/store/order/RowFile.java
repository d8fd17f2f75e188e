package io.rankline.store.order;

import io.rankline.model.TraceException;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.Varints;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/**
 * Rows of numbers on disk, found by their index. Within a small block, each is stored as its
 * difference from the row before. A second file lists the blocks, the number of rows, and the size
 * of the first.
 */
final class RowFile {
  private static final int BLOCK_ROWS = 32;

  /** The words of the directory beside the blocks: two numbers, and the appender's two. */
  private static final int DIRECTORY_EXTRA = 4;

  private record Block(long number, long[] values) {}

  private final int width;
  private final long count;
  private final MappedFile directory;
  private final MappedFile data;
  private volatile Block recent = new Block(-1, new long[0]);

  RowFile(Path file, int width) throws IOException {
    this.width = width;
    long size = Files.size(directoryOf(file));
    directory = MappedFile.of(directoryOf(file), size);
    count = size < DIRECTORY_EXTRA * Long.BYTES ? 0 : directory.fixed(size - 3 * Long.BYTES);
    if (size != (Math.ceilDiv(count, BLOCK_ROWS) + DIRECTORY_EXTRA) * Long.BYTES) {
      throw new TraceException(directoryOf(file), "is cut off");
    }
    data = MappedFile.of(file, directory.fixed(size - 2 * Long.BYTES));
  }

  private static Path directoryOf(Path file) {
    return file.resolveSibling(file.getFileName() + ".blocks");
  }

  long count() {
    return count;
  }

  /** Any thread may ask. Neighbouring rows cost no further decoding. */
  long[] row(long index) {
    long number = Objects.checkIndex(index, count) / BLOCK_ROWS;
    Block block = recent;
    if (block.number != number) {
      block = new Block(number, new long[BLOCK_ROWS * width]);
      Cursor rows = new Cursor(number * BLOCK_ROWS, Math.min(count, (number + 1) * BLOCK_ROWS));
      for (int at = 0; rows.next(); at += width) {
        System.arraycopy(rows.row, 0, block.values, at, width);
      }
      recent = block;
    }
    int at = (int) (index % BLOCK_ROWS) * width;
    return Arrays.copyOfRange(block.values, at, at + width);
  }

  /** Steps through one or more rows, from the first of a block. */
  final class Cursor {
    final long[] row = new long[width];
    private final Decoder in = new Decoder(data, 0);
    private final long end;
    private long index;

    Cursor(long first, long end) {
      this.end = end;
      index = first;
    }

    boolean next() {
      if (index == end) {
        return false;
      }
      if (index % BLOCK_ROWS == 0) {
        in.seek(directory.fixed((1 + index / BLOCK_ROWS) * Long.BYTES));
        Arrays.fill(row, 0);
      }
      for (int column = 0; column < row.length; column++) {
        row[column] += in.nextSigned();
      }
      index++;
      return true;
    }
  }

  /** Writes rows one after another. */
  static final class Writer implements Closeable {
    private final Path file;
    private final Appender data;
    private final Appender directory;
    private final long[] previous;
    private final long[] differences;
    private long count;

    Writer(Path file, int width) {
      this.file = file;
      data = new Appender(file);
      directory = new Appender(directoryOf(file));
      previous = new long[width];
      differences = new long[width];
    }

    long count() {
      return count;
    }

    void add(long... row) {
      add(row, 0);
    }

    void add(long[] rows, int at) {
      if (count++ % BLOCK_ROWS == 0) {
        directory.putFixed(data.offset());
        Arrays.fill(previous, 0);
      }
      for (int column = 0; column < previous.length; column++) {
        differences[column] = Varints.zigzag(rows[at + column] - previous[column]);
        previous[column] = rows[at + column];
      }
      data.put(differences, differences.length);
    }

    RowFile finish() throws IOException {
      directory.putFixed(count);
      directory.putFixed(data.finish());
      directory.finish();
      return new RowFile(file, previous.length);
    }

    @Override
    public void close() throws IOException {
      try (directory) {
        data.close();
      }
    }
  }
}
