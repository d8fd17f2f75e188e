package io.rankline.formats.slog;

import io.rankline.formats.input.BinaryInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** The start of a file: its version, the size of a frame, and the offsets of the tables. */
record Header(
    int major,
    int minor,
    long frameBytes,
    long profile,
    long threads,
    long recordTypes,
    long directory) {
  static final int BYTES = 74;
  static final int PROFILE_OFFSET = 42;

  private static final int OLDEST = 7;
  static final int NEWEST = 9;

  /** Offsets past this would be in a file of a petabyte. */
  private static final long FAR = 1L << 50;

  /** There is no magic, so this asks for a version, one order, and offsets that can be true. */
  static boolean begins(byte[] head) {
    if (head.length < BYTES) {
      return false;
    }
    ByteBuffer in = ByteBuffer.wrap(head);
    Header header = of(in);
    return header.hasKnownVersion()
        && (in.getInt(20) == 1 || in.getInt(20) == 1 << Short.SIZE)
        && isOffset(header.profile)
        && isOffset(header.threads)
        && isOffset(header.recordTypes)
        && isOffset(header.directory);
  }

  private static boolean isOffset(long offset) {
    return offset >= BYTES && offset < FAR;
  }

  static Header read(Path file, long size) throws IOException {
    return BinaryInput.table(
        file,
        0,
        size,
        "the header",
        in -> {
          int at = in.take(BYTES);
          return of(ByteBuffer.wrap(in.bytes(), at, BYTES).slice());
        });
  }

  private static Header of(ByteBuffer in) {
    return new Header(
        in.getInt(0),
        in.getInt(4),
        Integer.toUnsignedLong(in.getInt(8)),
        in.getLong(PROFILE_OFFSET),
        in.getLong(50),
        in.getLong(58),
        in.getLong(66));
  }

  boolean hasKnownVersion() {
    return major == 0 && minor >= OLDEST && minor <= NEWEST;
  }

  /** Whether the file is from MPICH 1.2.0. */
  boolean isOld() {
    return minor == OLDEST;
  }
}
