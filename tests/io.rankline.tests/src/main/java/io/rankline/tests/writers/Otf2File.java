package io.rankline.tests.writers;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;

/** Writes one file of an OTF2 archive, record by record: {@code begin}, the fields, {@code end}. */
public final class Otf2File implements Closeable {
  private static final Set<Integer> UNFRAMED_EVENTS =
      Set.of(12, 13, 16, 17, 20, 21, 24, 28, 29, 30);
  private static final int HEADER = 18;
  private static final int TIME = 5;
  private static final int ATTRIBUTES = 6;
  private static final int LONGEST_RECORD = 1 << 16;
  private static final int ALL_ONES = 255;

  private final OutputStream out;
  private final boolean holdsEvents;
  private final ByteBuffer chunk;

  /** An event with its attributes, which must stand in one chunk. */
  private final ByteBuffer pending;

  private final ByteBuffer fields;
  private int type;
  private long ticks;
  private long writtenTicks = -1;
  private long events;
  private long firstInChunk = 1;

  Otf2File(Path file, ByteOrder order, int chunkBytes, boolean holdsEvents) throws IOException {
    this.holdsEvents = holdsEvents;
    out = Files.newOutputStream(file);
    chunk = ByteBuffer.allocate(chunkBytes).order(order).position(HEADER);
    pending = ByteBuffer.allocate(LONGEST_RECORD).order(order);
    fields = ByteBuffer.allocate(LONGEST_RECORD).order(order);
  }

  static byte mark(ByteOrder order) {
    return (byte) (order == ByteOrder.BIG_ENDIAN ? 0x23 : 0x42);
  }

  /** Sets the time of the events that follow. */
  public Otf2File at(long time) {
    ticks = time;
    return this;
  }

  /** Begins a record with its first fields, which are compressed integers. */
  public Otf2File begin(int recordType, long... numbers) {
    type = recordType;
    fields.clear();
    return numbers(numbers);
  }

  /** Compressed integers; -1 is undefined. */
  public Otf2File numbers(long... numbers) {
    for (long number : numbers) {
      int length =
          number == -1 ? 0 : (Long.SIZE - Long.numberOfLeadingZeros(number) + 7) / Byte.SIZE;
      fields.put((byte) (number == -1 ? ALL_ONES : length));
      fixed(number, length);
    }
    return this;
  }

  /** Fields of one byte. */
  public Otf2File bytes(int... values) {
    for (int value : values) {
      fields.put((byte) value);
    }
    return this;
  }

  /** An integer of a fixed number of bytes. */
  public Otf2File fixed(long number, int length) {
    for (int i = 0; i < length; i++) {
      fields.put(
          (byte)
              (number
                  >>> Byte.SIZE * (fields.order() == ByteOrder.BIG_ENDIAN ? length - 1 - i : i)));
    }
    return this;
  }

  /** A text. */
  public Otf2File text(String text) {
    fields.put(text.getBytes(StandardCharsets.UTF_8)).put((byte) 0);
    return this;
  }

  /** Ends the record. */
  public void end() throws IOException {
    pending.put((byte) type);
    if (fields.position() >= ALL_ONES) {
      pending.put((byte) ALL_ONES).putLong(fields.position());
    } else if (!holdsEvents || !UNFRAMED_EVENTS.contains(type)) {
      pending.put((byte) fields.position());
    }
    pending.put(fields.flip());
    if (holdsEvents && type == ATTRIBUTES) {
      return;
    }
    if (chunk.remaining() < pending.position() + 1 + Long.BYTES + 2) {
      Arrays.fill(chunk.array(), chunk.position(), chunk.capacity(), (byte) 0);
      writeChunk(chunk.capacity());
    }
    if (holdsEvents && ticks != writtenTicks) {
      chunk.put((byte) TIME).putLong(ticks);
      writtenTicks = ticks;
    }
    chunk.put(pending.flip());
    pending.clear();
    events++;
  }

  /** The number of records so far, without times and attributes. */
  long records() {
    return events;
  }

  private void writeChunk(int length) throws IOException {
    chunk.clear().put((byte) 3).put(mark(chunk.order()));
    chunk.putLong(holdsEvents ? firstInChunk : 1).putLong(holdsEvents ? events : 0);
    out.write(chunk.array(), 0, length);
    firstInChunk = events + 1;
    writtenTicks = -1;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      writeChunk(chunk.put((byte) 2).put((byte) 1).position());
    }
  }
}
