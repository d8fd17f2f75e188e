package io.rankline.store;

import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.TreeCursor;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** Finds the frames that are open at an instant, and when each ends. */
public final class OpenFrames {
  /** One call. */
  public record Frame(int region, long startTicks, long endTicks) {}

  private OpenFrames() {}

  /** The frames that are open after all records before a time, the outermost first. */
  public static List<Frame> before(Track track, long ticks) {
    if (track.isEmpty()) {
      return List.of();
    }
    TreeCursor block = track.blockAt(track.relative(ticks));
    RecordCursor records = new RecordCursor(track, block.pointer(), true);
    records.skipTo(ticks);
    List<Frame> frames = new ArrayList<>();
    // The frames still open stay at the bottom of the stack, in their order.
    IntArrayList open = new IntArrayList();
    for (int level = 1; level <= records.depth(); level++) {
      frames.add(new Frame(records.regionAt(level), records.startAt(level), 0));
      open.add(level - 1);
    }
    while (!open.isEmpty()) {
      if (!records.nextInBlock()) {
        block.skip();
        block.find(entry -> Pyramid.minDepth(entry) < open.size());
        records.seek(block.pointer());
      } else if (records.level() != 0 && records.level() <= open.size()) {
        int ended = open.removeInt(records.level() - 1);
        frames.set(
            ended, new Frame(records.region(), frames.get(ended).startTicks(), records.ticks()));
      }
    }
    return frames;
  }
}
