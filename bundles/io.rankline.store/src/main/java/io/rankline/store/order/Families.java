package io.rankline.store.order;

import io.rankline.model.TraceException;
import io.rankline.store.layout.MappedFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * For each state with children, its own index and that of its first child. States are written as
 * they end, before one of the two is known, so they name a family, which is filled in later.
 */
final class Families implements Closeable {
  static final int PARENT = 0;
  static final int FIRST_CHILD = Long.BYTES;
  static final int BYTES = 2 * Long.BYTES;

  /** Most families are complete before this many more have begun. */
  private static final int RECENT = 1 << 16;

  private final Path file;
  private final FileChannel channel;
  private final ByteBuffer recent = buffer(RECENT * BYTES);
  private long written;

  Families(Path file) throws IOException {
    this.file = file;
    channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  /** The state that is a member of a family; {@link Order#NONE} if either is lacking. */
  static long get(MappedFile families, long family, int member) {
    return family == Order.NONE ? Order.NONE : families.fixed(family * BYTES + member);
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The number of a new family. */
  long begin() {
    if (!recent.hasRemaining()) {
      flush();
    }
    recent.putLong(Order.NONE).putLong(Order.NONE);
    return (written + recent.position()) / BYTES - 1;
  }

  void set(long family, int member, long state) {
    long offset = family * BYTES + member;
    if (offset >= written) {
      recent.putLong((int) (offset - written), state);
    } else {
      write(buffer(Long.BYTES).putLong(0, state), offset);
    }
  }

  /** Writes out what is in memory, and returns the size of the file. */
  long flush() {
    write(recent.flip(), written);
    written += recent.limit();
    recent.clear();
    return written;
  }

  private void write(ByteBuffer bytes, long offset) {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes, offset + bytes.position());
      }
    } catch (IOException fault) {
      throw new UncheckedIOException(TraceException.from(file, fault));
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
