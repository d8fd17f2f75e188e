package io.rankline.formats.picl;

import io.rankline.formats.input.ProcessRows;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.Problems;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** The nodes of a PICL file: what a survey finds of them, and then their rows. */
final class Nodes {
  private final IntOpenHashSet numbers = new IntOpenHashSet();
  private final IntOpenHashSet started = new IntOpenHashSet();
  private final IntOpenHashSet ended = new IntOpenHashSet();
  private boolean hasFractions;

  /** The rows of the nodes. A host with records comes first, and moves the others up by one. */
  record Rows(ProcessRows processes, boolean hasHost, boolean ticksAreNanos) {
    private long process(long node) {
      if (node == PiclLines.HOST) {
        return hasHost ? 0 : ProcessRows.STRANGER;
      }
      return hasHost && node >= 0 ? node + 1 : node;
    }

    long ticks(long nanos) {
      return ticksAreNanos ? nanos : nanos / 1000;
    }

    EventSink sink(long node, TraceReader.Output output) {
      return output.sink(processes.location(process(node), 0));
    }

    void message(EventSink sink, long ticks, boolean sends, long partner, long tag, long bytes) {
      processes.message(
          sink,
          ticks,
          sends,
          process(partner),
          EventSink.UNKNOWN,
          tag,
          Math.max(bytes, EventSink.UNKNOWN));
    }
  }

  void note(PiclLines line) {
    int node = (int) line.node;
    numbers.add(node);
    hasFractions |= line.nanos % 1000 != 0;
    if (line.startsTrace()) {
      started.add(node);
    } else if (line.endsTrace()) {
      ended.add(node);
    }
  }

  void addAll(Nodes later) {
    numbers.addAll(later.numbers);
    started.addAll(later.started);
    ended.addAll(later.ended);
    hasFractions |= later.hasFractions;
  }

  /** Whether tracing began on a node and never ended. */
  boolean moreWereDue() {
    return !ended.containsAll(started);
  }

  Rows define(DefinitionsBuilder definitions, Problems problems) {
    definitions.ticksPerSecond(hasFractions ? 1_000_000_000 : 1_000_000);
    int first = numbers.contains(PiclLines.HOST) ? 1 : 0;
    LongArrayList keys = new LongArrayList();
    numbers.forEach(
        (int node) -> keys.add(ProcessRows.key(node == PiclLines.HOST ? 0 : node + first, 0)));
    ProcessRows rows =
        new ProcessRows(
            ProcessRows.UNSTATED,
            keys,
            row -> row < first ? "Host" : "Node " + (row - first),
            definitions,
            problems);
    return new Rows(rows, first == 1, hasFractions);
  }
}
