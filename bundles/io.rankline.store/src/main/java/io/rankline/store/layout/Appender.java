package io.rankline.store.layout;

import io.rankline.model.TraceException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Appends to a file through a buffer that callers fill directly. It belongs to one thread. */
public final class Appender implements Closeable {
  private static final int BUFFER_BYTES = 1 << 18;

  private final Path file;
  private final long[] one = new long[1];
  private @Nullable FileChannel channel;
  private byte[] bytes = new byte[BUFFER_BYTES];
  private int size;
  private long written;
  private long cachedBytes;
  private @Nullable DiskStream direct;

  /** The file is created when there is something to write. Offset 0 is kept to mean "none". */
  public Appender(Path file) {
    this(file, Long.MAX_VALUE);
  }

  /** The same for a file that is seldom read whole: past some bytes, it may bypass the cache. */
  public Appender(Path file, long cachedBytes) {
    this.file = file;
    this.cachedBytes = cachedBytes;
    size = Long.BYTES;
  }

  /** The offset of the next byte. */
  public long offset() {
    return written + size;
  }

  /** Makes sure that the next {@code count} numbers stay in the buffer, for {@link #patch}. */
  public void hold(int count) {
    reserve(count * Varints.MAX_BYTES);
  }

  /** Appends four bytes for each of the first {@code count} of some numbers. */
  public void putHeads(int[] heads, int count) {
    reserve(count * Integer.BYTES);
    size = Varints.putFixed(bytes, size, heads, count);
  }

  /** Overwrites eight bytes that are held. */
  public void patch(long offset, long value) {
    Varints.putFixed(bytes, (int) (offset - written), value);
  }

  /** Appends a number as {@link Varints} codes it. */
  public void put(long value) {
    one[0] = value;
    put(one, 1);
  }

  /** Appends the first {@code count} of some numbers likewise. */
  public void put(long[] values, int count) {
    reserve(count * Varints.MAX_BYTES);
    size = Varints.put(bytes, size, values, count);
  }

  /** Appends eight bytes. */
  public void putFixed(long value) {
    one[0] = value;
    putFixed(one, 1);
  }

  /** Appends eight bytes for each of the first {@code count} of some numbers. */
  public void putFixed(long[] values, int count) {
    reserve(count * Long.BYTES);
    size = Varints.putFixed(bytes, size, values, count);
  }

  /** Appends a text. */
  public void put(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    put(utf8.length);
    reserve(utf8.length);
    System.arraycopy(utf8, 0, bytes, size, utf8.length);
    size += utf8.length;
  }

  private void reserve(int count) {
    if (size + count > bytes.length) {
      makeRoom(count);
    }
  }

  private void makeRoom(int count) {
    try {
      flush(size - size % DiskStream.ALIGNMENT);
    } catch (IOException fault) {
      throw new UncheckedIOException(TraceException.from(file, fault));
    }
    if (size + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, size + count);
    }
  }

  private void flush(int count) throws IOException {
    if (written >= cachedBytes) {
      cachedBytes = Long.MAX_VALUE;
      direct = DiskStream.open(file, written);
    }
    DiskStream stream = direct;
    if (stream == null) {
      writeToCache(count);
    } else if (!stream.write(bytes, count)) {
      endDirect();
    }
    written += count;
    size -= count;
    System.arraycopy(bytes, count, bytes, 0, size);
  }

  private void writeToCache(int count) throws IOException {
    FileChannel out = channel;
    if (out == null) {
      out = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      channel = out;
    }
    for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, count); rest.hasRemaining(); ) {
      out.write(rest, written + rest.position());
    }
  }

  private void endDirect() throws IOException {
    cachedBytes = Long.MAX_VALUE;
    try (DiskStream stream = direct) {
      direct = null;
      if (stream != null) {
        stream.finish();
      }
    }
  }

  /** Writes out what is left and closes the file. Returns its size: 0 if there is no file. */
  public long finish() throws TraceException {
    if (offset() == Long.BYTES) {
      return 0;
    }
    putFixed(0); // readers load eight bytes at a time
    try {
      endDirect();
      flush(size);
      close();
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
    return written;
  }

  /** Finishes the file and maps it. */
  public MappedFile finishAndMap() throws IOException {
    return MappedFile.of(file, finish());
  }

  @Override
  public void close() throws IOException {
    if (direct != null) {
      direct.close();
    }
    if (channel != null) {
      channel.close();
    }
  }
}
