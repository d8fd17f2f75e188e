package io.rankline.formats.input;

import io.rankline.model.TraceReader;
import java.io.Closeable;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * A window that slides over a source. Decoders work on its array directly, and may read eight bytes
 * at a time: {@link #SLACK} bytes after the limit are always in the array.
 */
public final class ByteWindow implements Closeable {
  /** Small enough to stay in a core's cache between reading and decoding. */
  public static final int SIZE = 1 << 17;

  /** The room after the limit, whose content means nothing. */
  public static final int SLACK = 32;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final ByteSource source;
  private byte[] bytes;
  private int limit;
  private long start;
  private boolean ended;

  /** An empty window at the start of the source. */
  public ByteWindow(ByteSource source, TraceReader.Output output) {
    this.source = source;
    bytes = output.buffer(SIZE);
  }

  /** The eight bytes at an index, the first lowest. */
  public static long littleEndian(byte[] bytes, int index) {
    return (long) LONGS.get(bytes, index);
  }

  /** The array, which {@link #slide} may replace. */
  public byte[] bytes() {
    return bytes;
  }

  /** The index after the last valid byte. */
  public int limit() {
    return limit;
  }

  /** The offset in the source of an index. */
  public long offset(int index) {
    return start + index;
  }

  /** Whether the limit is the end of the source. */
  public boolean ended() {
    return ended;
  }

  /** Whether the source is known to end before its writer had finished. */
  public boolean isCutOff() {
    return source.isCutOff();
  }

  /**
   * Moves the window so that index {@code from}, which may lie past the limit, becomes index 0, and
   * fills it, with at least {@code wanted} bytes if the source has them.
   */
  public void slide(long from, int wanted) throws IOException {
    long toDrop = from;
    while (toDrop > limit && !ended) {
      toDrop -= limit;
      start += limit;
      limit = 0;
      fill();
    }
    int dropped = (int) Math.min(toDrop, limit);
    byte[] target = wanted > bytes.length - SLACK ? new byte[wanted + SLACK] : bytes;
    System.arraycopy(bytes, dropped, target, 0, limit - dropped);
    bytes = target;
    start += dropped;
    limit -= dropped;
    fill();
  }

  private void fill() throws IOException {
    while (!ended && limit < bytes.length - SLACK) {
      int count = source.read(bytes, limit, bytes.length - SLACK - limit);
      ended = count < 0;
      limit += Math.max(count, 0);
    }
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
