package io.rankline.tests.writers;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes the records of a CLOG-2 file. */
public final class Clog2File implements Closeable {
  /** The version of every MPE since 2006. */
  public static final String CURRENT = "CLOG-02.44";

  private static final Place FIRST = new Place(0, 0, 0);
  private static final int PAD = BlockOutput.GARBAGE;

  /** Who logs a record: a thread of a rank in a communicator. */
  public record Place(int communicator, int rank, int thread) {}

  private final BlockOutput blocks;
  private final boolean early;

  /**
   * Starts a file.
   *
   * @param moreKeys further keys of the preamble, each followed by its value
   */
  public Clog2File(Path file, String version, ByteOrder order, int blockBytes, String... moreKeys)
      throws IOException {
    early = version.compareTo("CLOG-02.30") < 0;
    List<String> words =
        new ArrayList<>(
            List.of(version, "is_big_endian=", order == ByteOrder.BIG_ENDIAN ? "TRUE " : "FALSE"));
    words.addAll(
        List.of("block_size=", Integer.toString(blockBytes), "num_buffered_blocks=", "128"));
    words.addAll(List.of(moreKeys));
    OutputStream out = Files.newOutputStream(file);
    out.write(Arrays.copyOf(String.join("\0", words).getBytes(StandardCharsets.US_ASCII), 1024));
    blocks = new BlockOutput(out, blockBytes, order, 24, block -> header(block, 1, FIRST, 1));
  }

  private void header(ByteBuffer into, double seconds, Place place, int type) {
    into.putDouble(seconds);
    if (early) {
      into.putInt(type).putInt(place.rank());
    } else {
      BlockOutput.putInts(into, place.communicator(), place.rank(), place.thread(), type);
    }
  }

  private ByteBuffer begin(double seconds, Place place, int type, int bodyBytes, int... fields)
      throws IOException {
    ByteBuffer into = blocks.room(24 + bodyBytes);
    header(into, seconds, place, type);
    BlockOutput.putInts(into, fields);
    return into;
  }

  /** Whether this version counts ranks in communicators. */
  boolean hasCommunicators() {
    return !early;
  }

  /** Says which rank of the world a rank of a communicator is. */
  public void communicator(int kind, int communicator, int rank, int worldRank) throws IOException {
    Place place = new Place(0, worldRank, 0);
    if (early) {
      begin(0, place, 9, 16, 101, -1, PAD, 0);
    } else {
      BlockOutput.putText(begin(0, place, 9, 48, kind, communicator, rank, worldRank), "", 32);
    }
  }

  /** An event without cargo. */
  public void event(double seconds, Place place, int type) throws IOException {
    begin(seconds, place, 5, 8, type, PAD);
  }

  /** An event with up to 32 bytes of cargo. */
  public void event(double seconds, Place place, int type, byte[] cargo) throws IOException {
    begin(seconds, place, 6, 40, type, PAD).put(Arrays.copyOf(cargo, 32));
  }

  /** One end of a message. */
  public void message(double seconds, Place place, boolean sends, Place partner, int tag, int bytes)
      throws IOException {
    int type = sends ? -101 : -102;
    if (early) {
      begin(seconds, place, 7, 24, type, tag, partner.rank(), 0, bytes, PAD);
    } else {
      begin(seconds, place, 7, 24, type, partner.communicator(), partner.rank(), tag, bytes, PAD);
    }
  }

  /** A correction of the clock from here on. */
  public void shift(double seconds) throws IOException {
    begin(0, FIRST, 11, 8).putDouble(seconds);
  }

  /** Defines a constant. */
  public void constant(String name, int value) throws IOException {
    BlockOutput.putText(begin(0, FIRST, 4, 40, -201, value), name, 32);
  }

  /** Defines the state that a type begins and the next one ends. */
  public void defineState(int start, String color, String name, String format) throws IOException {
    describe(begin(0, FIRST, 2, 112, start / 2, start, start + 1, PAD), color, name, format);
  }

  /** Defines a lone event. */
  public void defineEvent(int type, String color, String name, String format) throws IOException {
    describe(begin(0, FIRST, 3, 104, type, PAD), color, name, format);
  }

  private static void describe(ByteBuffer into, String color, String name, String format) {
    BlockOutput.putText(into, color, 24);
    BlockOutput.putText(into, name, 32);
    BlockOutput.putText(into, format, 40);
  }

  @Override
  public void close() throws IOException {
    try (blocks) {
      begin(1e8, FIRST, 0, 0);
    }
  }
}
