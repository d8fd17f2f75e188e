package io.rankline.store.layout;

import java.nio.ByteBuffer;
import java.util.function.Predicate;

/** A position on an entry of a summary tree. Searches are loops of skipping and descending. */
public final class TreeCursor {
  private final MappedFile file;
  private final long root;
  private final int entryBytes;
  private final int top;
  private final long[] pages;
  private final int[] positions;
  private final int[] counts;
  private int height;
  private ByteBuffer window;
  private int index;

  /** A cursor on the first entry of the top page. The tree must not be empty. */
  public TreeCursor(MappedFile file, long root, int width) {
    this.file = file;
    this.root = root;
    entryBytes = width * Long.BYTES;
    top = (int) file.fixed(root) >>> 8;
    pages = new long[top + 1];
    positions = new int[top + 1];
    counts = new int[top + 1];
    window = file.window(root);
    rewind();
  }

  /** Moves to the first entry of the top page. */
  public void rewind() {
    height = top;
    enter(root, false);
  }

  /** Moves to the last entry of the top page. */
  public void forward() {
    height = top;
    enter(root, true);
  }

  private void enter(long page, boolean atLast) {
    pages[height] = page;
    counts[height] = (int) file.fixed(page) & 0xff;
    moveTo(atLast ? counts[height] - 1 : 0);
  }

  private void moveTo(int position) {
    positions[height] = position;
    window = file.window(pages[height]);
    index = MappedFile.index(pages[height]) + Long.BYTES + position * entryBytes;
  }

  /** One of the entry's longs. */
  public long get(int field) {
    return window.getLong(index + field * Long.BYTES);
  }

  /** The offset of a leaf's data. */
  public long pointer() {
    return get(0) & ((1L << TreeWriter.POINTER_BITS) - 1);
  }

  /** Whether the entry points to data, not to more entries. */
  public boolean isLeaf() {
    return height == 0;
  }

  /** Moves to the entry's first child. */
  public void descend() {
    long page = pointer();
    height--;
    enter(page, false);
  }

  /** Moves past the entry and all below it; false, without moving, if nothing follows. */
  public boolean skip() {
    if (positions[height] + 1 < counts[height]) {
      positions[height]++;
      index += entryBytes;
      return true;
    }
    return step(1);
  }

  /** Moves to what stands before the entry; false, without moving, if nothing does. */
  public boolean skipBack() {
    return step(-1);
  }

  private boolean step(int direction) {
    for (int up = height; up <= top; up++) {
      int position = positions[up] + direction;
      if (position >= 0 && position < counts[up]) {
        height = up;
        moveTo(position);
        return true;
      }
    }
    return false;
  }

  /**
   * Moves to the first leaf, from this entry on, whose rising field is at least {@code value};
   * false if there is none.
   */
  public boolean findAtLeast(int field, long value) {
    return find(entry -> entry.get(field) >= value);
  }

  /** Moves to the first leaf, from this entry on, that passes a test which its parents pass too. */
  public boolean find(Predicate<TreeCursor> test) {
    while (true) {
      if (!test.test(this)) {
        if (!skip()) {
          return false;
        }
      } else if (isLeaf()) {
        return true;
      } else {
        descend();
      }
    }
  }

  /** The same as {@link #find}, backwards. */
  public boolean findBack(Predicate<TreeCursor> test) {
    while (true) {
      if (!test.test(this)) {
        if (!skipBack()) {
          return false;
        }
      } else if (isLeaf()) {
        return true;
      } else {
        long page = pointer();
        height--;
        enter(page, true);
      }
    }
  }
}
