package io.rankline.tests.writers;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Writes a SLOG-2 file: nodes as they come, then the tables, and the header last. */
public final class Slog2File implements Closeable {
  public static final int EVENT = 0;
  public static final int STATE = 1;
  public static final int ARROW = 2;

  private static final int HEADER_BYTES = 108;

  /** A category. Each letter is the type of a value, and each text stands before one. */
  public record Category(
      int index, String name, int topology, int rgb, String letters, String... texts) {}

  /** A primitive, with a time and a line for each vertex, or else a composite with members. */
  public record Drawable(int category, byte[] info, long[] vertices, List<Drawable> members) {
    /** A primitive. Its times are microseconds. */
    public static Drawable of(int category, byte[] info, long... vertices) {
      return new Drawable(category, info, vertices, List.of());
    }
  }

  private final FileChannel file;
  private final int revision;
  private final List<Category> categories;
  private final List<String> columns;
  private final List<int[]> lines;
  private final List<byte[]> directory = new ArrayList<>();
  private final ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
  private ByteBuffer node = ByteBuffer.allocate(0);

  /**
   * Starts a file of version 2.0.{@code revision}.
   *
   * @param lines the rows of the first map: a line's id, and its value in each column
   */
  public Slog2File(
      Path path, int revision, List<Category> categories, List<String> columns, List<int[]> lines)
      throws IOException {
    this.revision = revision;
    this.categories = categories;
    this.columns = columns;
    this.lines = lines;
    file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    file.position(HEADER_BYTES);
  }

  /** Writes a node. Garbage stands in for the shadows of an inner one. */
  public void node(int depth, List<Drawable> loose, List<Drawable> nesting) throws IOException {
    int room = 1024 + 256 * (loose.size() + nesting.size());
    node = room > node.capacity() ? ByteBuffer.allocate(room) : node.clear();
    node.putDouble(0).putDouble(0).putShort((short) depth).putInt(directory.size());
    node.putLong(file.position()).putInt(0);
    for (List<Drawable> list : List.of(loose, nesting)) {
      node.putInt(list.size());
      for (Drawable drawable : list) {
        node.put((byte) (drawable.members().isEmpty() ? 0 : 1));
        put(drawable);
      }
    }
    for (int left = depth == 0 ? 1 : 20 + revision; left > 0; left--) {
      node.putInt(depth == 0 ? 0 : BlockOutput.GARBAGE);
    }
    byte[] start = new byte[34];
    node.putInt(30, node.position()).get(0, start);
    directory.add(
        ByteBuffer.allocate(34).put(start, 16, 6).put(start, 0, 16).put(start, 22, 12).array());
    file.write(node.flip());
  }

  private void put(Drawable drawable) {
    node.putInt(drawable.category()).putShort((short) drawable.info().length).put(drawable.info());
    node.putShort((short) (drawable.members().size() + drawable.vertices().length / 2));
    drawable.members().forEach(this::put);
    for (int i = 0; i < drawable.vertices().length; i += 2) {
      node.putDouble(drawable.vertices()[i] / 1e6).putInt((int) drawable.vertices()[i + 1]);
    }
  }

  private interface Table {
    void write(DataOutputStream out) throws IOException;
  }

  private void table(int pointer, Table table) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    table.write(new DataOutputStream(bytes));
    header.putLong(24 + 12 * pointer, file.position()).putInt(32 + 12 * pointer, bytes.size());
    file.write(ByteBuffer.wrap(bytes.toByteArray()));
  }

  private void writeDirectory(DataOutputStream out) throws IOException {
    out.writeInt(directory.size());
    for (byte[] entry : directory) {
      out.write(entry);
    }
  }

  private void writeCategories(DataOutputStream out) throws IOException {
    out.writeInt(categories.size());
    for (Category category : categories) {
      out.writeInt(category.index());
      out.writeUTF(category.name());
      out.writeInt(category.topology());
      out.writeInt(0xff000000 | category.rgb());
      out.writeShort(0x0101);
      out.writeShort(category.texts().length);
      for (String text : category.texts()) {
        out.writeUTF(text);
      }
      out.writeUTF(category.letters());
      out.writeShort(1);
      out.writeInt(1);
      out.write(new byte[revision == 6 ? 16 : 0]);
    }
  }

  private void writeMap(DataOutputStream out) throws IOException {
    out.writeInt(1);
    out.writeUTF("Process View");
    out.writeInt(columns.size());
    for (String column : columns) {
      out.writeUTF(column);
    }
    out.writeInt(lines.size());
    for (int[] line : lines) {
      for (int value : line) {
        out.writeInt(value);
      }
    }
    out.writeShort(0);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      table(4, this::writeDirectory);
      table(0, this::writeCategories);
      table(2, this::writeMap);
      header.putShort((short) 10).put(("SLOG 2.0." + revision).getBytes(StandardCharsets.US_ASCII));
      file.write(header.clear(), 0);
    }
  }
}
