package io.rankline.formats.clog2;

import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.input.Slice;
import io.rankline.formats.mpe.BlockFile;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * The first kilobyte of a CLOG-2 file: the version, then keys with their values, each ended by NUL.
 */
record Preamble(Path file, List<String> words) {
  static final int BYTES = 1 << 10;

  private static final String MAGIC = "CLOG-02.";
  private static final String FIRST_WITH_COMMUNICATORS = "CLOG-02.30";
  private static final int SMALLEST_BLOCK = 1 << 7;
  private static final int LARGEST_BLOCK = 1 << 30;

  static boolean begins(byte[] head) {
    return new String(head, 0, Math.min(head.length, MAGIC.length()), StandardCharsets.ISO_8859_1)
        .equals(MAGIC);
  }

  static Preamble read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(BYTES);
      if (bytes.length < BYTES) {
        throw new TraceException(
            file, "the CLOG-2 preamble is cut off after " + bytes.length + " bytes");
      }
      String text = new String(bytes, StandardCharsets.ISO_8859_1);
      return new Preamble(file, Arrays.stream(text.split("\0", -1)).map(String::strip).toList());
    }
  }

  String version() {
    return words.get(0);
  }

  /** Whether records name a communicator and a thread, and count ranks in that communicator. */
  boolean hasCommunicators() {
    return version().compareTo(FIRST_WITH_COMMUNICATORS) >= 0;
  }

  boolean isBigEndian() throws TraceException {
    String value = value("is_big_endian=", 0);
    if (!value.equals("TRUE") && !value.equals("FALSE")) {
      throw new TraceException(file, "the CLOG-2 preamble does not give the byte order");
    }
    return value.equals("TRUE");
  }

  /** False for the file of one process, whose clock is not yet corrected. */
  boolean isMerged() {
    return !value("is_finalzed=", 0).equals("FALSE"); // spelt so by MPE
  }

  int processes() {
    long count = number("max_comm_world_size=", 0);
    return count <= ProcessRows.MOST_PROCESSES ? (int) Math.max(count, 0) : ProcessRows.UNSTATED;
  }

  /** The blocks, which end where the table of communicators begins. */
  BlockFile blocks() throws IOException {
    long blockBytes = number("block_size=", 0);
    if (blockBytes < SMALLEST_BLOCK || blockBytes > LARGEST_BLOCK) {
      throw new TraceException(
          file, "the CLOG-2 preamble gives no block size from 128 bytes to 1 GiB");
    }
    String key = "commtable_fptr=";
    long table = number(key, 0) * number(key, 1) + number(key, 2);
    long size = Files.size(file);
    boolean endsFile = table > BYTES && table < size && (table - BYTES) % blockBytes == 0;
    return new BlockFile(new Slice(file, BYTES, endsFile ? table : size), (int) blockBytes);
  }

  /** The start type of the state that a type belongs to by the stated ranges, if there is one. */
  OptionalInt startOfState(int type) {
    for (String owner : List.of("known", "user")) {
      long offset = type - number(owner + "_eventID_start=", 0);
      if (offset >= 0 && offset / 2 < number(owner + "_stateID_count=", 0)) {
        return OptionalInt.of(type - (int) (offset % 2));
      }
    }
    return OptionalInt.empty();
  }

  private String value(String key, int index) {
    int at = words.indexOf(key);
    return at > 0 && at + 1 + index < words.size() ? words.get(at + 1 + index) : "";
  }

  /** A value as a number; 0 if this version lacks it. */
  private long number(String key, int index) {
    String value = value(key, index);
    return value.matches("-?[0-9]{1,18}") ? Long.parseLong(value) : 0;
  }
}
