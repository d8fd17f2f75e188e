package io.rankline.formats.clog;

import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.mpe.BlockFile;
import io.rankline.formats.mpe.BlockRecords;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The records of a CLOG file. Each begins with its time, type, length in words, and process. */
final class ClogRecords extends BlockRecords {
  static final int RAW_EVENT = 1;
  static final int MESSAGE = 2;
  static final int EVENT_DEFINITION = 5;
  static final int STATE_DEFINITION = 6;

  /** The offset of a record's body. */
  static final int BODY = 24;

  private static final int LOG_ENDS = -2;
  private static final int BLOCK_ENDS = -1;
  private static final int TYPE = 8;
  private static final int WORDS = 12;
  private static final int PROCESS = 16;
  private static final int SMALL_BLOCK = 1 << 10;
  private static final int LARGE_BLOCK = 1 << 16;
  private static final int CONVINCING_RECORDS = 3;

  /** The length of each type of record in 8-byte words, from type -2 on. There is no type 0. */
  private static final int[] WORDS_OF_TYPE = {3, 3, -1, 7, 6, 6, 5, 6, 10, 9, 4};

  int type;
  int process;

  ClogRecords(BlockFile file, int slice, TraceReader.Output output) throws IOException {
    super(file, slice, BODY, true, output);
  }

  private static boolean isKnown(int type, int words) {
    return type >= LOG_ENDS
        && type < LOG_ENDS + WORDS_OF_TYPE.length
        && words > 0
        && WORDS_OF_TYPE[type - LOG_ENDS] == words;
  }

  /** Whether a file begins with some sound records. CLOG has no header. */
  static boolean begin(byte[] head) {
    ByteBuffer in = ByteBuffer.wrap(head);
    int at = 0;
    for (int count = 0; count < CONVINCING_RECORDS; count++) {
      if (at + BODY > head.length) {
        return count > 1;
      }
      int type = in.getInt(at + TYPE);
      if (!isKnown(type, in.getInt(at + WORDS))) {
        return false;
      }
      if (type < 0) {
        return count > 0;
      }
      at += Long.BYTES * in.getInt(at + WORDS);
    }
    return true;
  }

  /** The size of a file's blocks, which only the place of the first block's end tells. */
  static int blockBytes(Path file) throws IOException {
    ByteBuffer in;
    try (InputStream stream = Files.newInputStream(file)) {
      in = ByteBuffer.wrap(stream.readNBytes(SMALL_BLOCK));
    }
    for (int at = 0; at + BODY <= in.limit(); at += Long.BYTES * in.getInt(at + WORDS)) {
      int type = in.getInt(at + TYPE);
      if (!isKnown(type, in.getInt(at + WORDS))) {
        return Files.size(file) % LARGE_BLOCK == 0 ? LARGE_BLOCK : SMALL_BLOCK;
      }
      if (type < 0) {
        return type == BLOCK_ENDS ? SMALL_BLOCK : LARGE_BLOCK;
      }
    }
    return LARGE_BLOCK;
  }

  @Override
  protected int frame() {
    type = intAt(TYPE);
    process = intAt(PROCESS);
    int words = intAt(WORDS);
    if (type < 0 && isKnown(type, words)) {
      return type == BLOCK_ENDS ? END_OF_BLOCK : END_OF_LOG;
    }
    return isKnown(type, words) ? Long.BYTES * words : DAMAGED;
  }

  /** Whether the time and the process are possible. The next record can be read either way. */
  boolean isSound() {
    return ProcessRows.isProcess(process) && isTime(doubleAt(0));
  }
}
