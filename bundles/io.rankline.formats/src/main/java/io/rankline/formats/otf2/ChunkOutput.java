package io.rankline.formats.otf2;

import io.rankline.formats.output.ByteOutput;
import io.rankline.model.EventSink;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Writes the chunks and records of one OTF2 file. */
final class ChunkOutput implements Closeable {
  private static final int ALL_ONES = 255;
  private static final int LONGEST_NUMBER = 9;

  /** A time, the frames of an attribute list and an event, and the end marks. */
  private static final int OVERHEAD = 40;

  private final ByteOutput out;
  private final int chunkBytes;
  private long chunkStart;
  private long events;
  private long eventsBeforeChunk;
  private long records;
  private long ticks = -1;
  private long fieldsStart;
  private boolean isLong;

  ChunkOutput(Path file, int chunkBytes) throws IOException {
    out = new ByteOutput(file);
    this.chunkBytes = chunkBytes;
    beginChunk();
  }

  private void beginChunk() {
    chunkStart = out.offset();
    eventsBeforeChunk = events;
    ticks = -1;
    out.put(Records.CHUNK_HEADER).put(Records.LITTLE_ENDIAN);
    out.littleEndian(events + 1, Long.BYTES).littleEndian(events, Long.BYTES);
  }

  private void endChunk() {
    if (events > eventsBeforeChunk) {
      out.patch(chunkStart + 2 + Long.BYTES, littleEndian(events));
    }
  }

  private static byte[] littleEndian(long value) {
    return ByteBuffer.allocate(Long.BYTES).putLong(Long.reverseBytes(value)).array();
  }

  private void makeRoom(int numbers) {
    if (out.offset() - chunkStart + OVERHEAD + LONGEST_NUMBER * numbers > chunkBytes) {
      endChunk();
      out.skipTo(chunkStart + chunkBytes);
      beginChunk();
    }
  }

  /** Begins an event, which with its attributes takes the room of at most so many numbers. */
  void event(long time, int numbers) {
    makeRoom(numbers);
    events++;
    if (time != ticks) {
      ticks = time;
      out.put(Records.TIME).littleEndian(time, Long.BYTES);
    }
  }

  /** Begins a definition likewise, up to its fields. */
  ChunkOutput definition(int type, int numbers) {
    makeRoom(numbers);
    records++;
    return begin(type, numbers);
  }

  /** Begins a record with a length. */
  ChunkOutput begin(int type, int numbers) {
    isLong = LONGEST_NUMBER * numbers >= ALL_ONES;
    out.put(type).put(ALL_ONES).littleEndian(0, isLong ? Long.BYTES : 0);
    fieldsStart = out.offset();
    return this;
  }

  /** Ends it. */
  void end() {
    long length = out.offset() - fieldsStart;
    if (isLong) {
      out.patch(fieldsStart - Long.BYTES, littleEndian(length));
    } else {
      out.patch(fieldsStart - 1, (int) length);
    }
  }

  ChunkOutput u8(int value) {
    out.put(value);
    return this;
  }

  ChunkOutput u64(long value) {
    out.littleEndian(value, Long.BYTES);
    return this;
  }

  /** A compressed integer; {@link EventSink#UNKNOWN} is "undefined". */
  ChunkOutput number(long value) {
    int length = Long.BYTES - (Long.numberOfLeadingZeros(value) >>> 3);
    if (length < Long.BYTES) {
      out.littleEndian(value << Byte.SIZE | length, length + 1);
      return this;
    }
    return value == EventSink.UNKNOWN ? u8(ALL_ONES) : u8(Long.BYTES).u64(value);
  }

  /** A compressed integer with a sign, which is never undefined. */
  ChunkOutput signed(long value) {
    return value < 0 ? u8(Long.BYTES).u64(value) : number(value);
  }

  ChunkOutput text(byte[] utf8) {
    out.put(utf8).put(0);
    return this;
  }

  long events() {
    return events;
  }

  /** The number of definitions. */
  long records() {
    return records;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      endChunk();
      out.put(2).put(1);
    }
  }
}
