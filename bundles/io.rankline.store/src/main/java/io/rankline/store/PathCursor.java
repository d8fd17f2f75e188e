package io.rankline.store;

import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.TreeCursor;
import java.util.function.Predicate;

/**
 * Moves forward over the records that set a location's call path: its samples, or else its enters
 * and leaves. It decodes only the blocks in which it stops, and belongs to one thread.
 */
public final class PathCursor {
  /** In place of a time: there is no such record. */
  public static final long NONE = Long.MAX_VALUE;

  private final Track track;
  private final boolean sampled;
  private final Predicate<TreeCursor> hasRecords;
  private final RecordCursor records;
  private TreeCursor block;
  private long ticks = NONE;
  private int value;
  private long nextTicks;
  private int nextValue;

  /** A cursor before the first record. The location must not be empty. */
  public PathCursor(Track track) {
    this.track = track;
    sampled = track.paths() != null;
    hasRecords = entry -> sampled || Pyramid.minDepth(entry) != Pyramid.maxDepth(entry);
    block = track.blockAt(0);
    records = new RecordCursor(track, block.pointer(), !sampled);
    readNext();
  }

  /** Moves to the last record before a time, unless it is past that. */
  public void moveBefore(long limit) {
    if (nextTicks < limit && track.relative(limit) > block.get(Pyramid.END)) {
      leap(limit);
    }
    while (nextTicks < limit) {
      ticks = nextTicks;
      value = nextValue;
      readNext();
    }
    lookUpContext();
  }

  /** Most samples are passed over, so until here a value is minus the number of its details. */
  private void lookUpContext() {
    if (sampled && value < 0) {
      value = (int) records.decodeDetails(-value).fields()[0];
    }
  }

  /** Goes to the start of the block that has the last record before a time. */
  private void leap(long limit) {
    long relative = track.relative(limit);
    if (!block.findAtLeast(Pyramid.END, relative)) {
      block = track.blockAt(relative);
    }
    records.seek(block.pointer());
    readNext();
    if (nextTicks >= limit) {
      block = track.blockAt(relative);
      block.skipBack();
      block.findBack(hasRecords);
      records.seek(block.pointer());
      readNext();
    }
  }

  private void readNext() {
    while (true) {
      if (records.nextInBlock()) {
        if (sampled || records.level() > 0) {
          nextTicks = records.ticks();
          nextValue = sampled ? -records.detailNumber() : records.regionAt(records.depth());
          return;
        }
      } else if (block.skip() && block.find(hasRecords)) {
        lookUpContext();
        records.seek(block.pointer());
      } else {
        nextTicks = NONE;
        return;
      }
    }
  }

  /** The time of the record, or {@link #NONE} before the first. */
  public long ticks() {
    return ticks;
  }

  /** The time of the next record, which is a later one, or {@link #NONE} at the last. */
  public long nextTicks() {
    return nextTicks;
  }

  /** The context of a sample, or the innermost region after an enter or leave. */
  public int value() {
    return value;
  }
}
