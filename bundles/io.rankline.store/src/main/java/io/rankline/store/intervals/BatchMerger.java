package io.rankline.store.intervals;

import io.rankline.model.EventSink;
import io.rankline.store.layout.MappedFile;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Merges the sorted batches of one location into enters, leaves and other events in the order of
 * time. A batch joins the merge only when its first event is due, so the nearly sorted files of
 * real converters have few open at once, and a file in any order needs a cursor for each.
 */
public final class BatchMerger {
  private final List<MappedFile> files = new ArrayList<>();
  private final LongArrayList offsets = new LongArrayList();
  private final LongArrayList firstTicks = new LongArrayList();
  private final PriorityQueue<BatchCursor> open = new PriorityQueue<>();
  private final EventSink sink;
  private final long[] fields;
  private final OpenStates states;

  /** A merger that writes to a sink. {@code fields} has room for those of the longest record. */
  public BatchMerger(EventSink sink, long[] fields) {
    this.sink = sink;
    this.fields = fields;
    states = new OpenStates(sink);
  }

  /** Adds a batch. Between equal events, the order of adding decides. */
  public void add(MappedFile file, long offset) {
    files.add(file);
    offsets.add(offset);
    firstTicks.add(new BatchCursor(file, offset, 0).ticks());
  }

  /** Merges all batches, and runs {@code eachBatch} as it comes to each. */
  public void merge(Runnable eachBatch) {
    int[] order = new int[offsets.size()];
    Arrays.setAll(order, batch -> batch);
    IntArrays.mergeSort(
        order, (a, b) -> Long.compare(firstTicks.getLong(a), firstTicks.getLong(b)));
    for (int batch : order) {
      mergeBefore(firstTicks.getLong(batch));
      open.add(new BatchCursor(files.get(batch), offsets.getLong(batch), batch));
      eachBatch.run();
    }
    mergeBefore(Long.MAX_VALUE);
    states.finish();
  }

  private void mergeBefore(long ticks) {
    while (!open.isEmpty() && open.element().ticks() < ticks) {
      BatchCursor earliest = open.remove();
      if (take(earliest, open.isEmpty() ? ticks : Math.min(ticks, open.element().ticks()))) {
        open.add(earliest);
      }
    }
  }

  /** Takes a cursor's event, and those that follow before a time; false if it has no more. */
  private boolean take(BatchCursor cursor, long before) {
    do {
      cursor.handTo(states, sink, fields);
      if (!cursor.advance()) {
        return false;
      }
    } while (cursor.ticks() < before);
    return true;
  }
}
