package io.rankline.store.order;

import io.rankline.store.Index;
import io.rankline.store.MessagePair;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Numbers the messages that the index has matched by the time of their second half. Where it is
 * told of the halves in the order of a file, that order settles ties.
 */
final class MessageOrder implements Closeable {
  /** Rows are sorted by the time of the second half first. */
  private static final int COMPLETE = 0;

  private static final int WIDTH = 7;

  /** The columns from here on are those of {@link Order.Table#MESSAGES}. */
  private static final int SENDER = 1;

  private static final int RECEIVER = 2;
  private static final int SENT = 3;
  private static final int RECEIVED = 4;
  private static final int TAG = 5;
  private static final int BYTES = 6;

  private record End(boolean sends, long location, long peer, long tag) {}

  private static final class Due {
    private final long[] row;
    private int missingHalves;

    Due(long[] row) {
      this.row = row;
    }
  }

  private final Path folder;
  private final Steps steps;
  private final RowSorter sorted;
  private final RowFile.Writer messages;
  private final TagOrder tags;

  /** The messages that become whole in the present tick, under the ends that they have in it. */
  private final Map<End, ArrayDeque<Due>> due = new LinkedHashMap<>();

  private long now = Long.MIN_VALUE;

  MessageOrder(Path folder, Path spills, Steps steps) {
    this.folder = folder;
    this.steps = steps;
    sorted = new RowSorter(spills.resolve("messages"), WIDTH);
    messages = Order.Table.MESSAGES.create(folder);
    tags = new TagOrder(spills);
  }

  void collect(Index index) throws IOException {
    MessagePair.Instant start = MessagePair.Instant.ALWAYS;
    MessagePair.Instant end = new MessagePair.Instant(Long.MAX_VALUE, Long.MAX_VALUE);
    MessagePair.Window all = new MessagePair.Window(start, start, end, Set.of());
    index.forEachPair(
        (_, _) -> true,
        pair ->
            pair.scan(
                all,
                message -> {
                  sorted.add(
                      Math.max(message.sendTicks(), message.receiveTicks()),
                      pair.sender(),
                      pair.receiver(),
                      message.sendTicks(),
                      message.receiveTicks(),
                      message.tag(),
                      message.bytes());
                  steps.take();
                  return true;
                }));
    sorted.sort();
  }

  /** The file's next send or receive, whose fields are peer, communicator, tag and size. */
  void half(boolean sends, int location, long ticks, long[] fields) {
    if (ticks > now) {
      moveTo(ticks);
    }
    ArrayDeque<Due> waiting = due.get(new End(sends, location, fields[0], fields[2]));
    Due message = waiting == null || ticks < now ? null : waiting.poll();
    if (message != null && --message.missingHalves == 0) {
      message.row[BYTES] = fields[3];
      add(message.row);
    }
  }

  private void moveTo(long ticks) {
    // Messages are left over, or passed by, only in a file that is not sorted by time.
    for (ArrayDeque<Due> waiting : due.values()) {
      for (Due message : waiting) {
        if (--message.missingHalves == 0) {
          add(message.row);
        }
      }
    }
    due.clear();
    now = ticks;
    for (; sorted.hasRow() && sorted.row()[COMPLETE] <= ticks; sorted.advance()) {
      if (sorted.row()[COMPLETE] < ticks || ticks == Long.MAX_VALUE) {
        add(sorted.row());
      } else {
        await(new Due(sorted.row().clone()));
      }
    }
  }

  private void await(Due message) {
    long[] row = message.row;
    if (row[SENT] == now) {
      await(message, new End(true, row[SENDER], row[RECEIVER], row[TAG]));
    }
    if (row[RECEIVED] == now) {
      await(message, new End(false, row[RECEIVER], row[SENDER], row[TAG]));
    }
  }

  private void await(Due message, End end) {
    message.missingHalves++;
    due.computeIfAbsent(end, _ -> new ArrayDeque<>(1)).add(message);
  }

  private void add(long[] row) {
    messages.add(row, SENDER);
    tags.add(row[TAG]);
    steps.take();
  }

  void finish() throws IOException {
    moveTo(Long.MAX_VALUE);
    messages.finish();
    tags.finish(folder, steps);
  }

  @Override
  public void close() throws IOException {
    try (sorted;
        tags) {
      messages.close();
    }
  }
}
