package io.rankline.analysis.diagnosis;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a new file of longs, for {@link Cells} to map. A full disk shows here, not in the map. */
final class LongWriter implements Closeable {
  private static final int LONGS = 1 << 14;

  private final FileChannel channel;
  private final ByteBuffer bytes =
      ByteBuffer.allocateDirect(LONGS * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private final long[] longs = new long[LONGS];
  private int size;

  LongWriter(Path file) throws IOException {
    channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  void put(long value) throws IOException {
    longs[size++] = value;
    if (size == LONGS) {
      flush();
    }
  }

  private void flush() throws IOException {
    bytes.clear().asLongBuffer().put(longs, 0, size);
    bytes.limit(size * Long.BYTES);
    size = 0;
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      flush();
    }
  }
}
