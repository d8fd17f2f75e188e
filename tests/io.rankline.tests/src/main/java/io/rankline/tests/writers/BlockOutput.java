package io.rankline.tests.writers;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/** Fills the blocks of a CLOG or CLOG-2 file. What no field covers is garbage, as in real files. */
final class BlockOutput implements Closeable {
  static final int GARBAGE = 0x5a5a5a5a;

  private final OutputStream out;
  private final ByteBuffer block;
  private final int markBytes;
  private final Consumer<ByteBuffer> endOfBlock;

  BlockOutput(
      OutputStream out,
      int blockBytes,
      ByteOrder order,
      int markBytes,
      Consumer<ByteBuffer> endOfBlock) {
    this.out = out;
    this.markBytes = markBytes;
    this.endOfBlock = endOfBlock;
    block = ByteBuffer.allocate(blockBytes).order(order);
  }

  /** The block to put a record of this length into, which leaves room for an end mark. */
  ByteBuffer room(int length) throws IOException {
    if (block.remaining() < length + markBytes) {
      endOfBlock.accept(block);
      writeBlock();
    }
    return block;
  }

  private void writeBlock() throws IOException {
    Arrays.fill(block.array(), block.position(), block.capacity(), (byte) GARBAGE);
    out.write(block.array());
    block.clear();
  }

  static void putInts(ByteBuffer into, int... fields) {
    for (int field : fields) {
      into.putInt(field);
    }
  }

  static void putText(ByteBuffer into, String text, int size) {
    byte[] bytes = (text + "\0" + "Z".repeat(size)).getBytes(StandardCharsets.UTF_8);
    into.put(bytes, 0, size);
  }

  /** Writes the last block, into which the caller has put the end of the log. */
  @Override
  public void close() throws IOException {
    try (out) {
      writeBlock();
    }
  }
}
