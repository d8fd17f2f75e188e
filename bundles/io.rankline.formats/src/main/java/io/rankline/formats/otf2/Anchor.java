package io.rankline.formats.otf2;

import io.rankline.model.TraceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The file that the user opens. It gives the chunk sizes, and by its name the other files. */
record Anchor(
    Path file,
    long eventChunk,
    long definitionChunk,
    String version,
    String machine,
    String creator,
    String description) {

  private static final byte[] MAGIC = {'O', 'T', 'F', '2', 0};
  private static final int MOST_BYTES = 1 << 20;
  private static final long SMALLEST_CHUNK = 64;
  private static final long LARGEST_CHUNK = 1 << 24;

  static boolean begins(byte[] head) {
    return head.length >= 7
        && head[0] == Records.CHUNK_HEADER
        && (head[1] == Records.LITTLE_ENDIAN || head[1] == Records.BIG_ENDIAN)
        && Arrays.equals(head, 2, 7, MAGIC, 0, MAGIC.length);
  }

  /** The file or folder that has the anchor's name with another ending. */
  static Path beside(Path anchor, String ending) {
    String name = String.valueOf(anchor.getFileName());
    int dot = name.lastIndexOf('.');
    return anchor.resolveSibling((dot > 0 ? name.substring(0, dot) : name) + ending);
  }

  /** A file with the folder that holds it, as in "traces/3.evt". */
  static String shortName(Path file) {
    return file.subpath(
            Math.max(0, file.getNameCount() - (file.toString().endsWith(".evt") ? 2 : 1)),
            file.getNameCount())
        .toString();
  }

  static Anchor read(Path file) throws IOException {
    ByteBuffer in;
    try (InputStream stream = Files.newInputStream(file)) {
      in = ByteBuffer.wrap(stream.readNBytes(MOST_BYTES));
    }
    try {
      in.order(
          in.getShort() % 256 == Records.BIG_ENDIAN
              ? ByteOrder.BIG_ENDIAN
              : ByteOrder.LITTLE_ENDIAN);
      in.get(new byte[MAGIC.length + 1]);
      int format = in.get() & 0xff;
      if (format > 2) {
        throw new TraceException(
            file, "OTF2 trace format " + format + " is newer than Rankline reads (2)");
      }
      String version = (in.get() & 0xff) + "." + (in.get() & 0xff) + "." + (in.get() & 0xff);
      long eventChunk = chunkSize(file, in);
      long definitionChunk = chunkSize(file, in);
      if (in.get() == 2) {
        throw new TraceException(
            file,
            "the events are in SION containers, which Rankline cannot read; record the run again"
                + " with SCOREP_TRACING_USE_SION=false");
      }
      if (in.get() > 1) {
        throw new TraceException(file, in.position() - 1L, "an OTF2 archive without compression");
      }
      in.get(new byte[2 * Long.BYTES]);
      return new Anchor(file, eventChunk, definitionChunk, version, text(in), text(in), text(in));
    } catch (BufferUnderflowException cut) {
      throw new TraceException(
          file, "the OTF2 anchor file is cut off after " + in.limit() + " bytes");
    }
  }

  private static long chunkSize(Path file, ByteBuffer in) throws TraceException {
    long size = in.getLong();
    if (size < SMALLEST_CHUNK || size > LARGEST_CHUNK) {
      throw new TraceException(
          file, in.position() - 8L, "a chunk size of at most 16 MiB, not " + size);
    }
    return size;
  }

  /** Reads up to a NUL. These texts are only shown, so a file that ends in one still opens. */
  private static String text(ByteBuffer in) {
    int start = in.position();
    int length = 0;
    while (in.hasRemaining() && in.get() != 0) {
      length++;
    }
    return new String(in.array(), start, length, StandardCharsets.UTF_8);
  }
}
