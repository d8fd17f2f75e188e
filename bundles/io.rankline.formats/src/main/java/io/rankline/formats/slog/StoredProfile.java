package io.rankline.formats.slog;

import io.rankline.formats.output.ByteOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;

/**
 * A {@link ProfileTable} in a file that is still being written. Its methods leave the channel's
 * position alone, so records can be appended between them. The caller closes the channel.
 */
public final class StoredProfile {
  private static final byte[] BLANK_ROW =
      ProfileRows.row(ProfileEntry.of(Character.MAX_VALUE, Piece.BEGIN, "", "", ""));

  private final ProfileTable table;
  private final FileChannel file;
  private final long start;
  private final long end;
  private long next;
  private int rows;
  private int reserved;

  StoredProfile(ProfileTable table, FileChannel file, int reserved) throws IOException {
    this.table = table;
    this.file = file;
    this.reserved = reserved;
    start = file.position();
    if (start < Header.BYTES || reserved < 0) {
      throw new IllegalArgumentException(
          "a profile stands after the header's 74 bytes, and reserves 0 or more rows");
    }
    store(Long.MAX_VALUE);
    end = next + (long) reserved * BLANK_ROW.length;
    for (long at = next; at < end; at += BLANK_ROW.length) {
      put(ByteBuffer.wrap(BLANK_ROW), at);
    }
    put(ByteBuffer.allocate(Long.BYTES).putLong(0, start), Header.PROFILE_OFFSET);
    file.position(end);
  }

  /** The number of entries that can still be added. */
  public int reserved() {
    return reserved;
  }

  /**
   * Adds an entry to the table, and to the file in place of a blank row.
   *
   * @throws IllegalArgumentException if its key is taken, or it has labels of arguments
   * @throws IllegalStateException if no reserved row is left
   */
  public void add(ProfileEntry entry) throws IOException {
    table.checkIsNew(entry);
    if (!entry.arguments().isEmpty()) {
      throw new IllegalArgumentException("a reserved row has no room for arguments: " + entry);
    }
    if (reserved == 0) {
      throw new IllegalStateException("no reserved row is left for " + entry);
    }
    next = put(ByteBuffer.wrap(ProfileRows.row(entry)), next);
    putCount(rows + 1);
    table.add(entry);
    reserved--;
  }

  /**
   * Writes the table again in its place, as after {@link ProfileTable#compress}. Old bytes after it
   * remain.
   *
   * @throws IllegalStateException if the table has outgrown its place. Nothing is written then.
   */
  public void rewrite() throws IOException {
    store(end);
    reserved = (int) Math.min(reserved, (end - next) / BLANK_ROW.length);
  }

  private void store(long limit) throws IOException {
    List<byte[]> all = table.entries().stream().map(ProfileRows::row).toList();
    if (start + Integer.BYTES + all.stream().mapToLong(row -> row.length).sum() > limit) {
      throw new IllegalStateException("the profile has outgrown its place in the file");
    }
    next = start + Integer.BYTES;
    for (byte[] row : all) {
      next = put(ByteBuffer.wrap(row), next);
    }
    putCount(all.size());
  }

  private void putCount(int count) throws IOException {
    put(ByteBuffer.allocate(Integer.BYTES).putInt(0, count), start);
    rows = count;
  }

  private long put(ByteBuffer bytes, long offset) throws IOException {
    return ByteOutput.write(file, bytes, offset);
  }
}
