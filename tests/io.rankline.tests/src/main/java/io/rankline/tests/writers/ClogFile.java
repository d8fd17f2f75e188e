package io.rankline.tests.writers;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the records of a CLOG file. */
public final class ClogFile implements Closeable {
  private static final int HEADER = 24;

  private final BlockOutput blocks;

  /** Starts a file. */
  public ClogFile(Path file, int blockBytes) throws IOException {
    blocks =
        new BlockOutput(
            Files.newOutputStream(file),
            blockBytes,
            ByteOrder.BIG_ENDIAN,
            HEADER,
            block -> header(block, 0, -1, 3, 0));
  }

  private static void header(ByteBuffer into, double seconds, int type, int words, int process) {
    BlockOutput.putInts(into.putDouble(seconds), type, words, process, BlockOutput.GARBAGE);
  }

  /** Begins a record with its first fields, and returns where to put the others. */
  private ByteBuffer begin(double seconds, int type, int words, int process, int... fields)
      throws IOException {
    ByteBuffer into = blocks.room(Long.BYTES * words);
    header(into, seconds, type, words, process);
    BlockOutput.putInts(into, fields);
    return into;
  }

  /** The record by which a process announces itself. */
  public void init(double seconds, int process) throws IOException {
    begin(seconds, 4, 5, process, 101, -1, 91, 0);
  }

  /** A raw event. */
  public void event(double seconds, int process, int type, int data, String text)
      throws IOException {
    BlockOutput.putText(
        begin(seconds, 1, 7, process, type, data, 0, BlockOutput.GARBAGE), text, 16);
  }

  /** One end of a message, in a record of its own kind. */
  public void message(double seconds, int process, int type, int partner, int tag, int bytes)
      throws IOException {
    begin(seconds, 2, 6, process, type, tag, partner, 91, bytes, 0);
  }

  /** Names a lone event. */
  public void defineEvent(int type, String name) throws IOException {
    BlockOutput.putText(begin(0, 5, 6, 0, type, BlockOutput.GARBAGE), name, 16);
  }

  /** Defines a state. MPICH 1.1.0 has the pad after the texts. */
  public void defineState(int start, String style, String name, boolean padAfterTexts)
      throws IOException {
    ByteBuffer into = begin(0, 6, 10, 0, start, start, start + 1);
    BlockOutput.putText(into, "", padAfterTexts ? 0 : Integer.BYTES);
    BlockOutput.putText(into, style, 24);
    BlockOutput.putText(into, name, 16);
    BlockOutput.putText(into, "", padAfterTexts ? Integer.BYTES : 0);
  }

  @Override
  public void close() throws IOException {
    try (blocks) {
      begin(1e6, -2, 3, 0);
    }
  }
}
