package io.rankline.analysis.diagnosis;

import io.rankline.analysis.PathSegment;
import io.rankline.analysis.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The chain of work that the end of the run has waited for, as a file of stretches from the last to
 * the first. Each row holds an end and a location, and the row after it holds its start.
 */
record CriticalPath(Cells cells, int stretches) {
  private static final int ROW_BYTES = 2 * Long.BYTES;

  /** Takes stretches of the path, in the order of time. */
  interface Visitor {
    void stretch(int location, long start, long end);
  }

  static CriticalPath map(Path file) throws IOException {
    int rows = (int) (Files.size(file) / ROW_BYTES);
    return new CriticalPath(Cells.map(List.of(file), ROW_BYTES, false), Math.max(0, rows - 1));
  }

  /** Walks back from the end, and moves to the cause wherever a call has waited. */
  static void write(Run run, CallTable table, Path file) throws IOException {
    try (LongWriter out = new LongWriter(file)) {
      int row = lastRow(run, table);
      if (row == CallTable.NONE) {
        return;
      }
      int location = table.owner(row);
      long end = table.enter(row);
      // Calls that end in the same tick, or clocks that disagree, can lead round in a circle.
      int idleJumps = 0;
      for (row--; row > table.first(location) && table.kind(row) != CallTable.INIT; ) {
        int cause = idleJumps > table.locations() ? CallTable.NONE : cause(table, row);
        boolean forked = table.kind(row) == CallTable.FORKED && idleJumps <= table.locations();
        int master = forked ? run.location(location).endpoint() : location;
        if (cause == CallTable.NONE && (master == location || !table.has(master))) {
          row--;
          continue;
        }
        long since = Math.min(table.leave(row), table.enter(forked ? row : cause));
        if (since < end) {
          run.check().run();
          out.put(end);
          out.put(location);
          end = since;
          idleJumps = 0;
        } else {
          idleJumps++;
        }
        location = forked ? master : table.owner(cause);
        row = (forked ? table.rowFrom(location, end) : table.rowFrom(location, end, cause)) - 1;
        row = Math.max(row, table.first(location));
      }
      if (table.leave(row) < end) {
        out.put(end);
        out.put(location);
        end = table.leave(row);
      }
      out.put(end);
      out.put(location);
    }
  }

  /** The last enter of MPI_Finalize, or else the last record of a thread. */
  private static int lastRow(Run run, CallTable table) {
    int finalize = CallTable.NONE;
    int last = CallTable.NONE;
    for (int location = 0; location < table.locations(); location++) {
      if (table.has(location) && run.computes(location)) {
        int row = table.end(location) - 1;
        last = last < 0 || table.enter(row) > table.enter(last) ? row : last;
        if (table.kind(--row) == CallTable.FINALIZE) {
          finalize = finalize < 0 || table.enter(row) > table.enter(finalize) ? row : finalize;
        }
      }
    }
    return finalize != CallTable.NONE ? finalize : last;
  }

  /** The root of a reduction cannot go on before the last arrival, whatever counts as its wait. */
  private static int cause(CallTable table, int row) {
    if (table.peer(row) < 0 || table.pattern(row) == CallTable.NO_PATTERN) {
      return CallTable.NONE;
    }
    int latest = table.latestNeeded(row);
    boolean held =
        table.kind(row) == CallTable.GATHER
            ? table.enter(latest) > table.enter(row)
            : table.waitOf(row) > 0;
    return held ? latest : CallTable.NONE;
  }

  /** Hands on the part of the path that lies in a range. */
  void visit(long fromNanos, long toNanos, Visitor visitor) {
    for (int at = holding(fromNanos); at >= 0 && startOf(at) < toNanos; at--) {
      visitor.stretch(
          locationOf(at), Math.max(fromNanos, startOf(at)), Math.min(toNanos, endOf(at)));
    }
  }

  /** The path on the selected locations. Stretches that share a pixel become one. */
  List<PathSegment> segments(Selection selection, int pixels) {
    BitSet selected = new BitSet();
    selection.locations().forEach(selected::set);
    long pixel = Math.max(1, selection.border(1, pixels) - selection.fromNanos());
    List<PathSegment> segments = new ArrayList<>();
    for (int at = holding(selection.fromNanos()); at >= 0 && startOf(at) < selection.toNanos(); ) {
      long start = startOf(at);
      int last = endOf(at) - start >= pixel ? at : Math.min(at, holding(start + pixel) + 1);
      int location = locationOf(last == at ? at : holding(start + (endOf(last) - start) / 2));
      if (selected.get(location)) {
        segments.add(new PathSegment(location, start, endOf(last), last == at));
      }
      at = last - 1;
    }
    return List.copyOf(segments);
  }

  /** The first stretch that ends after a time, or -1. */
  private int holding(long nanos) {
    int low = 0;
    for (int high = stretches; low < high; ) {
      int middle = (low + high) >>> 1;
      if (endOf(middle) > nanos) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  private long startOf(int stretch) {
    return endOf(stretch + 1);
  }

  private long endOf(int stretch) {
    return cells.getLong(stretch, 0);
  }

  private int locationOf(int stretch) {
    return (int) cells.getLong(stretch, Long.BYTES);
  }
}
