package io.rankline.formats.hpctoolkit;

import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A stretch of a file in which structures point to each other. Every offset is checked. */
record Section(Path file, String name, long start, ByteBuffer bytes) {
  private static final int TABLE = 16;
  private static final int VERSION = 14;
  private static final int MAJOR = 4;

  /** Maps a stretch, which must lie in the file. {@code name} is as in "the tree". */
  static Section of(Path file, String name, long start, long size, ByteOrder order)
      throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      if (start < 0 || size < 0 || start > channel.size() - size) {
        throw new TraceException(file, start, name + ", but the file is cut off or damaged");
      }
      if (size > Integer.MAX_VALUE) {
        throw new TraceException(file, name + " has more than 2 GB, which is Rankline's limit");
      }
      ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, start, size).order(order);
      return new Section(file, name, start, bytes);
    }
  }

  /** The section with an index in a file of version 4. */
  static Section numbered(Path file, int index, String name) throws IOException {
    int entry = TABLE + 2 * Long.BYTES * index;
    Section header = of(file, "the header", 0, entry + 2L * Long.BYTES, ByteOrder.LITTLE_ENDIAN);
    if (header.u8(VERSION) != MAJOR) {
      throw new TraceException(file, VERSION, "version 4, not " + header.u8(VERSION));
    }
    return of(
        file, name, header.u64(entry + Long.BYTES), header.u64(entry), ByteOrder.LITTLE_ENDIAN);
  }

  /** Refuses an array that does not lie in this section, or whose items are too short. */
  void checkArray(long offset, long count, int stride, int leastStride) throws TraceException {
    if (count > 0) {
      index(stride < leastStride ? -1 : offset, count * stride);
    }
  }

  private int index(long offset, long size) throws TraceException {
    if (offset < start || size < 0 || offset - start > bytes.limit() - size) {
      throw new TraceException(
          file,
          "a pointer leads out of "
              + name
              + ": the file is damaged, or from a pre-release of 2022; run hpcprof again");
    }
    return (int) (offset - start);
  }

  int u8(long offset) throws TraceException {
    return bytes.get(index(offset, 1)) & 0xff;
  }

  int u16(long offset) throws TraceException {
    return bytes.getChar(index(offset, Short.BYTES));
  }

  long u32(long offset) throws TraceException {
    return Integer.toUnsignedLong(bytes.getInt(index(offset, Integer.BYTES)));
  }

  long u64(long offset) throws TraceException {
    return bytes.getLong(index(offset, Long.BYTES));
  }

  /** The text at an offset, which a NUL ends. */
  String text(long offset) throws TraceException {
    int length = 0;
    while (u8(offset + length) != 0) {
      length++;
    }
    byte[] utf8 = new byte[length];
    bytes.get(index(offset, length), utf8);
    return new String(utf8, StandardCharsets.UTF_8);
  }
}
