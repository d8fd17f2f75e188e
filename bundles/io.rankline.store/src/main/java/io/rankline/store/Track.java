package io.rankline.store;

import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.Slots;
import io.rankline.store.layout.TreeCursor;
import io.rankline.store.samples.CallPaths;
import org.jspecify.annotations.Nullable;

/**
 * The index of one location.
 *
 * @param paths null unless the trace is sampled
 */
public record Track(
    LocationEntry entry,
    MappedFile events,
    MappedFile summaries,
    Slots slots,
    @Nullable CallPaths paths) {
  /** Whether the location has no records. */
  public boolean isEmpty() {
    return entry.pyramid() == 0;
  }

  /** The time of its first record, from which its blocks count. */
  public long origin() {
    return entry.origin();
  }

  /** A time as its blocks count it, brought to within a tick of its first and last record. */
  long relative(long ticks) {
    return ticks < origin()
        ? -1
        : ticks > origin() + entry.length() ? entry.length() + 1 : ticks - origin();
  }

  TreeCursor pyramid() {
    return new TreeCursor(summaries, entry.pyramid(), Pyramid.WIDTH);
  }

  /** The block that holds the first record at or after a relative time, or else the last block. */
  TreeCursor blockAt(long relative) {
    TreeCursor block = pyramid();
    if (!block.findAtLeast(Pyramid.END, relative)) {
      block.forward();
      block.findBack(_ -> true);
    }
    return block;
  }

  /** The number of events before a time. */
  public long eventsBefore(long ticks) {
    long relative = relative(ticks);
    if (isEmpty() || relative <= 0 || relative > entry.length()) {
      return relative <= 0 ? 0 : entry.events();
    }
    TreeCursor block = blockAt(relative);
    long count = block.get(Pyramid.EVENTS);
    RecordCursor records = new RecordCursor(this, block.pointer(), false);
    while (records.nextInBlock()) {
      count -= records.isEvent() && records.ticks() >= ticks ? 1 : 0;
    }
    return count;
  }

  /**
   * For each of some rising times, the innermost region after all records before it, or -1. What is
   * never left stays open. The location must have records.
   */
  public int[] innermostBefore(long[] ticks) {
    int[] regions = new int[ticks.length];
    TreeCursor block = pyramid();
    for (int i = 0; i < ticks.length; i++) {
      long relative = relative(ticks[i]);
      if (relative > entry.length() || !block.findAtLeast(Pyramid.END, relative)) {
        block = blockAt(relative);
      }
      regions[i] = innermostIn(block.pointer(), relative);
    }
    return regions;
  }

  private int innermostIn(long block, long relative) {
    Decoder in = new Decoder(events, block);
    long prefix = in.nextFixed();
    int slotBits = Blocks.slotBits(prefix);
    int slot = Blocks.topSlot(prefix);
    long now = in.next();
    in.seek(block + Long.BYTES + Blocks.bytesToHeads(prefix));
    while (true) {
      int head = in.nextHead();
      boolean isMark = (head & 3) == Blocks.TAG_MARK;
      now += isMark ? Blocks.waited(head, slotBits, in) : Blocks.step(head, slotBits);
      if (now >= relative || head == Blocks.END || head == Blocks.LAST || head == Blocks.CLOSE) {
        return slot - 1;
      } else if (!isMark) {
        slot = Blocks.slot(head, slotBits);
      } else if (head == Blocks.LEAVE_BELOW) {
        in.nextHead();
        slot = in.nextHead();
      }
    }
  }

  /** A cursor before the first record at or after a time. The location must have records. */
  public RecordCursor recordsFrom(long ticks) {
    RecordCursor records = new RecordCursor(this, blockAt(relative(ticks)).pointer(), true);
    records.skipTo(ticks);
    return records;
  }
}
