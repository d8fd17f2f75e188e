package io.rankline.store;

import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.TreeCursor;

/**
 * Walks the records that change one level of a location's stack. The pyramid's depths let it skip
 * all blocks that hold none.
 */
public final class StackChanges {
  private final Track track;
  private final int level;
  private final TreeCursor block;
  private final RecordCursor records;
  private boolean waiting;
  private boolean ended;
  private boolean changed;
  private long ticks;
  private int region = -1;
  private int depth;

  /**
   * Stands at the last change before a time, if {@link #hasChanged}. The location must have
   * records.
   *
   * @param level from 1, or 0 for the changes of all levels
   */
  public StackChanges(Track track, int level, long beforeTicks) {
    this.track = track;
    this.level = level;
    long relative = track.relative(beforeTicks);
    block = track.blockAt(relative);
    records = new RecordCursor(track, block.pointer(), true);
    while (records.nextInBlock()) {
      if (changes(records)) {
        waiting = records.ticks() >= beforeTicks;
        if (waiting) {
          break;
        }
        take(records);
      }
    }
    ended = !waiting && !nextBlock();
    if (!changed) {
      searchBack(track.blockAt(relative));
    }
  }

  private void searchBack(TreeCursor earlier) {
    if (earlier.skipBack() && earlier.findBack(this::mayChange)) {
      for (RecordCursor scan = new RecordCursor(track, earlier.pointer(), true);
          scan.nextInBlock(); ) {
        if (changes(scan)) {
          take(scan);
        }
      }
    }
  }

  private boolean mayChange(TreeCursor entry) {
    int least = Pyramid.minDepth(entry);
    int most = Pyramid.maxDepth(entry);
    return level == 0 ? least < most : least < level && level <= most;
  }

  /** A leave below the top moves all the frames above it down. */
  private boolean changes(RecordCursor record) {
    int highest = record.enters() ? record.depth() : record.depth() + 1;
    return record.level() != 0 && (level == 0 || (record.level() <= level && level <= highest));
  }

  private void take(RecordCursor record) {
    changed = true;
    ticks = record.ticks();
    depth = record.depth();
    region = level > depth ? -1 : record.regionAt(level == 0 ? depth : level);
  }

  private boolean nextBlock() {
    boolean found = block.skip() && block.find(this::mayChange);
    if (found) {
      records.seek(block.pointer());
    }
    return found;
  }

  /** Moves to the next change; false if there is none. */
  public boolean next() {
    while (!waiting && !ended) {
      if (records.nextInBlock()) {
        waiting = changes(records);
      } else {
        ended = !nextBlock();
      }
    }
    if (waiting) {
      take(records);
    }
    boolean found = waiting;
    waiting = false;
    return found;
  }

  /** Whether it stands at a change, not before the first. */
  public boolean hasChanged() {
    return changed;
  }

  /** The time of the change. */
  public long ticks() {
    return ticks;
  }

  /** What the level holds after the change, or for level 0 the innermost region; -1 for none. */
  public int region() {
    return region;
  }

  /** The depth of the stack after the change. */
  public int depth() {
    return depth;
  }
}
