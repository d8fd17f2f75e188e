package io.rankline.store.layout;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Integers of 1 to 9 bytes whose three lowest bits give the length, so that one load or store of
 * eight bytes moves them, without a branch on their size.
 */
public final class Varints {
  /** The most bytes of one number. Writing touches that many. */
  public static final int MAX_BYTES = 9;

  /** Numbers of up to this many bits take the short form. */
  public static final int SHORT_BITS = 53;

  static final int LONG_FORM = 7;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Varints() {}

  /** Writes any 64 bits, and returns the index after them. */
  public static int put(byte[] bytes, int at, long value) {
    return value >>> SHORT_BITS == 0 ? putShort(bytes, at, value) : putLong(bytes, at, value);
  }

  /** Writes a number of at most {@link #SHORT_BITS} bits, and returns the index after it. */
  public static int putShort(byte[] bytes, int at, long value) {
    int more = (66 - Long.numberOfLeadingZeros(value)) >>> 3;
    LONGS.set(bytes, at, value << 3 | more);
    return at + 1 + more;
  }

  private static int putLong(byte[] bytes, int at, long value) {
    bytes[at] = LONG_FORM;
    return putFixed(bytes, at + 1, value);
  }

  /** Writes eight bytes, and returns the index after them. */
  public static int putFixed(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
    return at + Long.BYTES;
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
