package io.rankline.store.layout;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Reads what an {@link Appender} wrote, from any offset on. It belongs to one thread. */
public final class Decoder {
  private final MappedFile file;
  private ByteBuffer window;
  private long base;
  private int index;

  /** A decoder at an offset. */
  public Decoder(MappedFile file, long offset) {
    this.file = file;
    window = file.window(offset);
    index = MappedFile.index(offset);
    base = offset - index;
  }

  /** Moves to the start of a structure. */
  public void seek(long offset) {
    window = file.window(offset);
    index = MappedFile.index(offset);
    base = offset - index;
  }

  /** The offset of the next byte. */
  public long offset() {
    return base + index;
  }

  /** Reads a number. */
  public long next() {
    long word = window.getLong(index);
    int more = (int) word & 7;
    index += 1 + more;
    return more == Varints.LONG_FORM ? longForm() : (word & ~(-256L << 8 * more)) >>> 3;
  }

  private long longForm() {
    return window.getLong(index++ - 7);
  }

  /** Reads a number that fits an int. */
  public int nextInt() {
    return (int) next();
  }

  /** Reads a number that was written with {@link Varints#zigzag}. */
  public long nextSigned() {
    return Varints.unzigzag(next());
  }

  /** Reads four bytes. */
  public int nextHead() {
    index += Integer.BYTES;
    return window.getInt(index - Integer.BYTES);
  }

  /** The four bytes after so many times four, without moving. */
  public int headAhead(int heads) {
    return window.getInt(index + heads * Integer.BYTES);
  }

  /** Reads eight bytes. */
  public long nextFixed() {
    index += Long.BYTES;
    return window.getLong(index - Long.BYTES);
  }

  /** Reads a text. */
  public String nextText() {
    byte[] utf8 = new byte[nextInt()];
    window.get(index, utf8);
    index += utf8.length;
    return new String(utf8, StandardCharsets.UTF_8);
  }

  /** Moves on by some bytes within a structure. */
  public void skip(int count) {
    index += count;
  }
}
