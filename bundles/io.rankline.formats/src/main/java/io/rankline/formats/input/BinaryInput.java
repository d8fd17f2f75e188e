package io.rankline.formats.input;

import io.rankline.model.Problems;
import io.rankline.model.TraceException;
import io.rankline.model.TraceReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Reads big-endian fields from a slice of a file, one after another, up to a movable fence. */
public final class BinaryInput implements Closeable {
  private final Slice slice;
  private final ByteWindow window;
  private byte[] bytes;
  private int position;
  private int limit;
  private long fence;

  /** A field reaches past the fence or the file's end, or cannot be what it should. */
  public static final class Damaged extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** Reads one structure. */
  public interface Parser<T> {
    /** Reads from the start of the structure. */
    T parse(BinaryInput in) throws IOException;
  }

  /** Stands at the start of a slice, with the fence at its end. */
  public BinaryInput(Slice slice, TraceReader.Output output) throws IOException {
    this.slice = slice;
    window = new ByteWindow(ByteSource.of(slice, output), output);
    bytes = window.bytes();
    fence = slice.to();
  }

  /** Reads a structure that the trace cannot do without. {@code name} is as in "the header". */
  public static <T> T table(Path file, long from, long to, String name, Parser<T> parser)
      throws IOException {
    if (from < 0) {
      throw new TraceException(file, "the offset of " + name + " is damaged");
    }
    try (BinaryInput in =
        new BinaryInput(new Slice(file, from, to), new PlainOutput(new Problems()))) {
      return parser.parse(in);
    } catch (Damaged fault) {
      throw new TraceException(file, from, name + ", which is cut off or damaged");
    }
  }

  /** Refuses the structure that is being read, unless something holds of it. */
  public static void check(boolean holds) throws Damaged {
    if (!holds) {
      throw new Damaged();
    }
  }

  /** The offset in the file of the next byte. */
  public long offset() {
    return slice.from() + window.offset(position);
  }

  /** Lets reading go up to an offset, and no further. */
  public void fence(long offset) {
    fence = offset;
    limit = (int) Math.max(0, Math.min(window.limit(), fence - slice.from() - window.offset(0)));
  }

  /** Moves on to an offset, which must not lie past the fence. */
  public void moveTo(long offset) throws IOException {
    check(offset >= offset() && offset <= fence);
    long index = offset - slice.from() - window.offset(0);
    if (index <= window.limit()) {
      position = (int) index;
    } else {
      slide(index, 0);
    }
  }

  private void slide(long from, int wanted) throws IOException {
    window.slide(from, wanted);
    bytes = window.bytes();
    position = 0;
    fence(fence);
  }

  /** Moves past up to 65,535 bytes, and returns their index in {@link #bytes}. */
  public int take(int count) throws IOException {
    if (position + count > limit) {
      check(offset() + count <= fence);
      slide(position, count);
      check(count <= limit);
    }
    position += count;
    return position - count;
  }

  /** The array that holds what was taken last. */
  public byte[] bytes() {
    return bytes;
  }

  /** The eight bytes at an index that {@link #take} has given. */
  public long longAt(int index) {
    return Long.reverseBytes(ByteWindow.littleEndian(bytes, index));
  }

  /** The same for four bytes. */
  public int intAt(int index) {
    return Integer.reverseBytes((int) ByteWindow.littleEndian(bytes, index));
  }

  /** The same for two bytes, without a sign. */
  public int shortAt(int index) {
    return intAt(index) >>> Short.SIZE;
  }

  /** The same for a double. */
  public double doubleAt(int index) {
    return Double.longBitsToDouble(longAt(index));
  }

  /** Reads one byte, without a sign. */
  public int nextByte() throws IOException {
    int index = take(1);
    return bytes[index] & 0xff;
  }

  /** Reads two bytes, without a sign. */
  public int nextShort() throws IOException {
    return shortAt(take(Short.BYTES));
  }

  /** Reads four bytes. */
  public int nextInt() throws IOException {
    return intAt(take(Integer.BYTES));
  }

  /** Reads eight bytes. */
  public long nextLong() throws IOException {
    return longAt(take(Long.BYTES));
  }

  /** Reads the number of the items that follow, each of at least some bytes. */
  public int nextCount(int leastBytes) throws IOException {
    int count = nextInt();
    check(count >= 0 && (long) count * leastBytes <= fence - offset());
    return count;
  }

  /** Reads a text of so many bytes, which a NUL may end early. */
  public String nextText(int size) throws IOException {
    int index = take(size);
    String text = new String(bytes, index, size, StandardCharsets.UTF_8);
    return text.indexOf(0) < 0 ? text : text.substring(0, text.indexOf(0));
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
