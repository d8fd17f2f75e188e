package io.rankline.formats.output;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * Writes a new file through a buffer, with numbers in text or binary. It belongs to one thread, and
 * its faults are {@link UncheckedIOException}s.
 */
public final class ByteOutput implements Closeable {
  private static final VarHandle BIG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int BUFFER_BYTES = 1 << 17;
  private static final long LONG_FILE = 1 << 25;
  private static final int LONG_FILE_BUFFER = 1 << 20;
  private static final long ZEROS = 0x3030303030303030L;
  private static final long EIGHT_DIGITS = 100_000_000;

  private final FileChannel channel;

  /** Has room for one more word past its nominal end, so each number is a single store. */
  private byte[] bytes = new byte[BUFFER_BYTES + Long.BYTES];

  /** The buffer before, which another core may still be writing out. */
  private byte[] earlier = new byte[0];

  private @Nullable ForkJoinTask<?> writing;
  private int capacity = BUFFER_BYTES;

  private int size;
  private long flushed;

  /** Creates the file. */
  public ByteOutput(Path file) throws IOException {
    channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  /** The offset of the next byte. */
  public long offset() {
    return flushed + size;
  }

  /** Appends the low byte of a number. */
  public ByteOutput put(int value) {
    if (size >= capacity) {
      flush();
    }
    bytes[size++] = (byte) value;
    return this;
  }

  /** Appends bytes. */
  public ByteOutput put(byte[] more) {
    if (size + more.length > capacity) {
      flush();
    }
    if (more.length > capacity) {
      write(ByteBuffer.wrap(more), flushed);
      flushed += more.length;
    } else {
      System.arraycopy(more, 0, bytes, size, more.length);
      size += more.length;
    }
    return this;
  }

  /** Appends a text in UTF-8. */
  public ByteOutput text(String text) {
    return put(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Appends the {@code count} high bytes of a word, the highest first. */
  private ByteOutput high(long word, int count) {
    if (size >= capacity) {
      flush();
    }
    BIG.set(bytes, size, word);
    size += count;
    return this;
  }

  /** Appends the 1 to 8 low bytes of a number, the highest first. */
  public ByteOutput bigEndian(long value, int count) {
    return high(value << Long.SIZE - Byte.SIZE * count, count);
  }

  /** Appends the bits of a double likewise. */
  public ByteOutput bigEndian(double value) {
    return high(Double.doubleToRawLongBits(value), Double.BYTES);
  }

  /** Appends the 0 to 8 low bytes of a number, the lowest first. */
  public ByteOutput littleEndian(long value, int count) {
    return high(Long.reverseBytes(value), count);
  }

  /** Appends a number in decimal digits. */
  public ByteOutput decimal(long value) {
    if (value < 0) {
      return text(Long.toString(value));
    }
    if (value < EIGHT_DIGITS) {
      return withoutLeadingZeros(decimalDigits(value));
    }
    long upper = value / EIGHT_DIGITS;
    if (upper < EIGHT_DIGITS) {
      withoutLeadingZeros(decimalDigits(upper));
    } else {
      decimal(upper);
    }
    return high(decimalDigits(value - upper * EIGHT_DIGITS) + ZEROS, Long.BYTES);
  }

  /** Appends the last 1 to 8 decimal digits of a number from 0 to 99,999,999. */
  public ByteOutput decimal(long value, int digits) {
    return bigEndian(decimalDigits(value) + ZEROS, digits);
  }

  /** A digit in each byte: all halves, quarters and eighths are divided at once. */
  private static long decimalDigits(long value) {
    long upper = value / 10_000;
    long fours = upper << 32 | value - upper * 10_000;
    long hundreds = fours * 10_486 >>> 20 & 0x0000007f0000007fL;
    long twos = hundreds << 16 | fours - hundreds * 100;
    long tens = twos * 103 >>> 10 & 0x000f000f000f000fL;
    return tens << 8 | twos - tens * 10;
  }

  /** Appends a number without a sign in lower-case hexadecimal digits. */
  public ByteOutput hex(long value) {
    if (value >>> 32 == 0) {
      return withoutLeadingZeros(hexDigits(value));
    }
    return withoutLeadingZeros(hexDigits(value >>> 32))
        .high(hexDigits(value & 0xffffffffL) + ZEROS, Long.BYTES);
  }

  /** Each byte is the distance of a digit's character from '0'. */
  private static long hexDigits(long value) {
    long spread = (value | value << 16) & 0x0000ffff0000ffffL;
    spread = (spread | spread << 8) & 0x00ff00ff00ff00ffL;
    spread = (spread | spread << 4) & 0x0f0f0f0f0f0f0f0fL;
    long letters = spread + 0x0606060606060606L >>> 4 & 0x0101010101010101L;
    return spread + letters * ('a' - '0' - 10);
  }

  private ByteOutput withoutLeadingZeros(long digits) {
    return bigEndian(digits + ZEROS, Long.BYTES - (Long.numberOfLeadingZeros(digits | 1) >>> 3));
  }

  /** Moves on to an offset. What is skipped reads as zeros once something follows it. */
  public void skipTo(long offset) {
    flush();
    flushed = offset;
  }

  /** Overwrites one byte that has been appended. */
  public void patch(long offset, int value) {
    if (offset >= flushed) {
      bytes[(int) (offset - flushed)] = (byte) value;
    } else {
      patch(offset, new byte[] {(byte) value});
    }
  }

  /** Overwrites bytes that have been appended or skipped. */
  public void patch(long offset, byte[] others) {
    if (offset >= flushed) {
      System.arraycopy(others, 0, bytes, (int) (offset - flushed), others.length);
      return;
    }
    if (offset + others.length > flushed) {
      flush();
    }
    write(ByteBuffer.wrap(others), offset);
  }

  /**
   * Filling the page cache costs nearly as much as making the bytes, so a long file overlaps both.
   */
  private void flush() {
    ByteBuffer full = ByteBuffer.wrap(bytes, 0, size);
    long offset = flushed;
    flushed += size;
    size = 0;
    if (offset < LONG_FILE) {
      write(full, offset);
      return;
    }
    awaitWriting();
    writing = ForkJoinTask.adapt(() -> writeNow(full, offset)).fork();
    capacity = LONG_FILE_BUFFER;
    bytes = earlier.length > capacity ? earlier : new byte[capacity + Long.BYTES];
    earlier = full.array();
  }

  private void awaitWriting() {
    ForkJoinTask<?> pending = writing;
    writing = null;
    if (pending != null) {
      pending.join();
    }
  }

  private void write(ByteBuffer rest, long offset) {
    awaitWriting();
    writeNow(rest, offset);
  }

  private void writeNow(ByteBuffer rest, long offset) {
    try {
      write(channel, rest, offset);
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  /** Writes all that remains of a buffer at an offset, and returns the offset after it. */
  public static long write(FileChannel file, ByteBuffer rest, long offset) throws IOException {
    long at = offset;
    while (rest.hasRemaining()) {
      at += file.write(rest, at);
    }
    return at;
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      flush();
      awaitWriting();
    }
  }
}
