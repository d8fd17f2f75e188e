package io.rankline.formats.input;

/** Reads the lower-case hexadecimal digits among eight bytes at once, the first byte lowest. */
public final class HexWord {
  private static final long ONES = 0x0101010101010101L;

  private HexWord() {}

  /** The value that each byte has if it is a digit. */
  public static long nibbles(long word) {
    return (word & 15 * ONES) + (word >>> 6 & ONES) * 9 & 15 * ONES;
  }

  /** The number of digits that a word begins with: those bytes that its nibbles spell again. */
  public static int digits(long word, long nibbles) {
    long spelt = nibbles + '0' * ONES + (nibbles + 6 * ONES >>> 4 & ONES) * ('a' - '0' - 10);
    return Long.numberOfTrailingZeros(spelt ^ word) >>> 3;
  }

  /** The number that the first 0 to 8 nibbles form. */
  public static long value(long nibbles, int digits) {
    long all = Long.reverseBytes(nibbles);
    all = (all | all >>> 4) & 0x00ff00ff00ff00ffL;
    all = (all | all >>> 8) & 0x0000ffff0000ffffL;
    return ((all | all >>> 16) & 0xffffffffL) >>> Integer.SIZE - 4 * digits;
  }
}
