package io.rankline.store.order;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Numbers the tags as they first occur. It works on disk, since some programs give each message a
 * tag of its own.
 */
final class TagOrder implements Closeable {
  private static final int MOST_REMEMBERED = 1 << 14;

  private final Path spills;
  private final LongOpenHashSet seen = new LongOpenHashSet();
  private final RowSorter uses;
  private long count;

  TagOrder(Path spills) {
    this.spills = spills;
    uses = new RowSorter(spills.resolve("tag-uses"), 2);
  }

  void add(long tag) {
    if (seen.size() == MOST_REMEMBERED) {
      seen.clear();
    }
    if (seen.add(tag)) {
      uses.add(tag, count++);
    }
  }

  void finish(Path folder, Steps steps) throws IOException {
    steps.phase(0.99, 3 * count);
    try (RowSorter byFirstUse = new RowSorter(spills.resolve("tags-by-use"), 2);
        RowSorter byValue = new RowSorter(spills.resolve("tags-by-value"), 2);
        RowFile.Writer tags = Order.Table.TAGS.create(folder);
        RowFile.Writer positions = Order.Table.TAG_POSITIONS.create(folder)) {
      for (uses.sort(); uses.hasRow(); ) {
        long tag = uses.row()[0];
        byFirstUse.add(uses.row()[1], tag);
        for (; uses.hasRow() && uses.row()[0] == tag; uses.advance()) {
          steps.take();
        }
      }
      for (byFirstUse.sort(); byFirstUse.hasRow(); byFirstUse.advance()) {
        byValue.add(byFirstUse.row()[1], tags.count());
        tags.add(byFirstUse.row()[1]);
        steps.take();
      }
      for (byValue.sort(); byValue.hasRow(); byValue.advance()) {
        positions.add(byValue.row());
        steps.take();
      }
      tags.finish();
      positions.finish();
    }
  }

  @Override
  public void close() throws IOException {
    uses.close();
  }
}
