package io.rankline.store.layout;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Integers of 1 to 9 bytes whose three lowest bits give the length, so that one load or store of
 * eight bytes moves them, without a branch on their size.
 */
public final class Varints {
  /** The most bytes of one number. Writing touches that many. */
  static final int MAX_BYTES = 9;

  static final int LONG_FORM = 7;

  private static final int SHORT_BITS = 53;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Varints() {}

  /**
   * Writes numbers, and returns the index after them. All writers gather their numbers and come
   * here, as one small loop is compiled in a fraction of the time that many inlined copies take.
   */
  static int put(byte[] bytes, int from, long[] values, int count) {
    int at = from;
    for (int i = 0; i < count; i++) {
      long value = values[i];
      int more = (66 - Long.numberOfLeadingZeros(value)) >>> 3;
      long word = value << 3 | more;
      if (value >>> SHORT_BITS != 0) {
        bytes[at++] = LONG_FORM;
        word = value;
        more = LONG_FORM;
      }
      LONGS.set(bytes, at, word);
      at += 1 + more;
    }
    return at;
  }

  /** Writes eight bytes for each number, and returns the index after them. */
  static int putFixed(byte[] bytes, int from, long[] values, int count) {
    for (int i = 0; i < count; i++) {
      putFixed(bytes, from + i * Long.BYTES, values[i]);
    }
    return from + count * Long.BYTES;
  }

  /** Writes four bytes for each number, and returns the index after them. */
  static int putFixed(byte[] bytes, int from, int[] values, int count) {
    ByteBuffer.wrap(bytes, from, count * Integer.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer()
        .put(values, 0, count);
    return from + count * Integer.BYTES;
  }

  static void putFixed(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  /** Makes numbers near zero small, whatever their sign. */
  public static long zigzag(long value) {
    return value << 1 ^ value >> 63;
  }

  /** The reverse of {@link #zigzag}. */
  public static long unzigzag(long value) {
    return value >>> 1 ^ -(value & 1);
  }
}
