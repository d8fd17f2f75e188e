package io.rankline.store.order;

import io.rankline.store.RecordCursor;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the states as they end, and links each to its parent and its first child. */
final class StateOrder implements Closeable {
  private static final class Open {
    private final int region;
    private final long startTicks;
    private final int level;
    private @Nullable Open parent;
    private int slot;
    private long family = Order.NONE;
    private boolean hasEndedChild;

    Open(int region, long startTicks, @Nullable Open parent) {
      this.region = region;
      this.startTicks = startTicks;
      this.parent = parent;
      level = parent == null ? 0 : parent.level + 1;
    }
  }

  private final Path folder;
  private final boolean tiesBySlot;
  private final long[] instances;
  private final RowFile.Writer states;
  private final Families families;

  /**
   * Upshot gives each open state the lowest free slot of a table. With {@code tiesBySlot}, the
   * lowest slot wins among states that began at the same time; without, the innermost does.
   */
  StateOrder(Path folder, int regions, boolean tiesBySlot) throws IOException {
    this.folder = folder;
    this.tiesBySlot = tiesBySlot;
    instances = new long[regions];
    states = Order.Table.STATES.create(folder);
    families = new Families(Order.familiesIn(folder));
  }

  /** The open states of one location. */
  final class Stack {
    private final int location;
    private final List<Open> open = new ArrayList<>();
    private final BitSet slots = new BitSet();

    Stack(int location) {
      this.location = location;
    }

    void begin(RecordCursor enter) {
      Open parent = open.isEmpty() ? null : open.get(winner(open.size() - 1, false));
      if (parent != null && parent.family == Order.NONE) {
        parent.family = families.begin();
      }
      Open state = new Open(enter.region(), enter.ticks(), parent);
      if (tiesBySlot) {
        state.slot = slots.nextClearBit(0);
        slots.set(state.slot);
      }
      open.add(state);
    }

    void end(RecordCursor leave) {
      int at = leave.level() - 1;
      Open state = open.set(winner(at, true), open.get(at));
      open.remove(at);
      if (tiesBySlot) {
        slots.clear(state.slot);
      }
      add(state, location, leave.ticks());
    }

    /** Which of the states that began with the one at a position, up to that one, is meant. */
    private int winner(int position, boolean ofSameRegion) {
      Open latest = open.get(position);
      int winner = position;
      for (int at = position - 1;
          tiesBySlot && at >= 0 && open.get(at).startTicks == latest.startTicks;
          at--) {
        if (open.get(at).slot < open.get(winner).slot
            && (!ofSameRegion || open.get(at).region == latest.region)) {
          winner = at;
        }
      }
      return winner;
    }
  }

  private void add(Open state, int location, long endTicks) {
    Open parent = state.parent;
    // States that outlive one another would otherwise hold all earlier ones in memory.
    state.parent = null;
    if (parent != null && !parent.hasEndedChild) {
      parent.hasEndedChild = true;
      families.set(parent.family, Families.FIRST_CHILD, states.count());
    }
    if (state.family != Order.NONE) {
      families.set(state.family, Families.PARENT, states.count());
    }
    instances[state.region]++;
    states.add(
        state.region,
        location,
        state.startTicks,
        endTicks,
        state.level,
        parent == null ? Order.NONE : parent.family,
        state.family);
  }

  void finish() throws IOException {
    states.finish();
    try (RowFile.Writer totals = Order.Table.TOTALS.create(folder)) {
      totals.add(families.flush());
      for (long count : instances) {
        totals.add(count);
      }
      totals.finish();
    }
  }

  @Override
  public void close() throws IOException {
    try (states) {
      families.close();
    }
  }
}
