package io.rankline.store.layout;

import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A file of any size in memory. Its windows overlap by more than any one structure is long, so a
 * structure is read from the window in which it starts.
 */
public final class MappedFile {
  private static final int STRIDE_BITS = 30;
  private static final long OVERLAP = 1 << 29;

  private final ByteBuffer[] windows;

  private MappedFile(ByteBuffer[] windows) {
    this.windows = windows;
  }

  /** Maps a file that must have this size; at size 0 it need not exist. */
  public static MappedFile of(Path file, long size) throws IOException {
    if (size == 0) {
      return new MappedFile(new ByteBuffer[0]);
    }
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() != size) {
        throw new TraceException(file, "has " + channel.size() + " bytes, not " + size);
      }
      ByteBuffer[] windows = new ByteBuffer[(int) ((size - 1) >>> STRIDE_BITS) + 1];
      for (int i = 0; i < windows.length; i++) {
        long start = (long) i << STRIDE_BITS;
        long length = Math.min(size - start, (1L << STRIDE_BITS) + OVERLAP);
        windows[i] =
            channel
                .map(FileChannel.MapMode.READ_ONLY, start, length)
                .order(ByteOrder.LITTLE_ENDIAN);
      }
      return new MappedFile(windows);
    }
  }

  /** The window in which a structure at this offset lies whole. */
  public ByteBuffer window(long offset) {
    return windows[(int) (offset >>> STRIDE_BITS)];
  }

  /** The index of an offset in its window. */
  public static int index(long offset) {
    return (int) offset & ((1 << STRIDE_BITS) - 1);
  }

  /** The eight bytes at an offset. */
  public long fixed(long offset) {
    return window(offset).getLong(index(offset));
  }
}
