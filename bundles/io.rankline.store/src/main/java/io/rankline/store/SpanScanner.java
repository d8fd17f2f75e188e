package io.rankline.store;

import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.KindTimes;
import io.rankline.store.layout.Pyramid;
import io.rankline.store.layout.Slots;
import io.rankline.store.layout.TreeCursor;

/**
 * Resolves a location's innermost region to about a pixel. It takes the pyramid's entries where
 * they are narrower than that, and decodes the blocks that are wider. Every tick of the range goes
 * into exactly one span, so nothing is sampled and nothing vanishes. It belongs to one thread.
 */
public sealed class SpanScanner permits LensScanner {
  /** Takes spans, which follow each other without gaps. */
  public interface Visitor {
    /** A span. Its region is -1 if none is open, and {@code exact} if it is one stretch. */
    void span(long startTicks, long endTicks, int region, long shares, boolean exact);
  }

  private final Slots slots;
  private final Visitor visitor;
  private final KindTimes kinds = new KindTimes();

  /** By slot: its time in the open span's stretches, and what its summaries say of it. */
  private final long[] times;

  private final long[] summarised;

  /** The slots that have either. */
  private final int[] met;

  private int metCount;
  private long origin;
  private long from;
  private long to;
  private double pixel;
  private long narrow;

  /** The stretch that has not ended yet. */
  private long since;

  private int top;

  /** The span that is being summed up. It has {@code pieces} so far, and ends near the border. */
  private long spanStart;

  private long border;
  private int pieces;

  /** A scanner for the locations of an index. */
  public SpanScanner(Index index, Visitor visitor) {
    this.visitor = visitor;
    slots = index.slots();
    times = new long[slots.count()];
    summarised = new long[slots.count()];
    met = new int[slots.count() + 1];
  }

  /** Hands the spans of a range to the visitor, for pixels that are so many ticks wide. */
  public void scan(Track track, long fromTicks, long toTicks, double ticksPerPixel) {
    origin = track.origin();
    from = Math.max(0, track.relative(fromTicks));
    to = Math.min(track.entry().length(), track.relative(toTicks));
    if (track.isEmpty() || from >= to) {
      return;
    }
    pixel = Math.max(1, ticksPerPixel);
    narrow = (long) pixel;
    TreeCursor entry = track.blockAt(from + 1);
    Decoder in = new Decoder(track.events(), entry.pointer());
    since = entry.get(Pyramid.START);
    top = 0;
    long reached = since;
    for (boolean more = true; more && reached < to; ) {
      long end = entry.get(Pyramid.END);
      if (take(track, entry, reached, end, in)) {
        reached = end;
        more = entry.skip();
      } else {
        entry.descend();
      }
    }
    endStretch(Math.max(since, reached));
    endSpan(since);
  }

  /** Takes an entry whole; false if its children are needed. */
  boolean take(Track track, TreeCursor entry, long start, long end, Decoder in) {
    if (Pyramid.minDepth(entry) == Pyramid.maxDepth(entry)) {
      top = end > start ? Pyramid.dominantSlot(entry) : top; // no call begins or ends in it
    } else if (end - start <= narrow && start >= from && end <= to) {
      summary(entry, start, end);
    } else if (entry.isLeaf()) {
      in.seek(entry.pointer());
      decode(in, start);
    } else {
      return false;
    }
    return true;
  }

  private void summary(TreeCursor entry, long start, long end) {
    if (since < start) {
      endStretch(start);
    }
    if (pieces == 0) {
      beginSpan(start);
    }
    pieces += 2;
    double length = (double) (end - start);
    kinds.addShares(entry.get(Pyramid.SHARES), length);
    long ticks = (long) Math.ceil(length * Pyramid.dominantShare(entry));
    if (ticks > 0) {
      meet(Pyramid.dominantSlot(entry));
      summarised[Pyramid.dominantSlot(entry)] += ticks;
    }
    since = end;
    if (end >= border) {
      endSpan(end);
    }
  }

  private void decode(Decoder in, long start) {
    long prefix = in.nextFixed();
    in.skip(Blocks.bytesToHeads(prefix));
    top = Blocks.topSlot(prefix);
    int slotBits = Blocks.slotBits(prefix);
    long now = start;
    while (true) {
      if (pieces > 1) {
        now = takeInsideSpan(in, slotBits, now);
      }
      int head = in.nextHead();
      if ((head & 2) == 0) {
        now += Blocks.step(head, slotBits);
        endStretch(now);
        top = Blocks.slot(head, slotBits);
      } else if ((head & 3) == Blocks.TAG_OTHER) {
        now += Blocks.step(head, slotBits);
      } else if (head == Blocks.END || head == Blocks.LAST) {
        return;
      } else if (head == Blocks.LEAVE_BELOW || head == Blocks.CLOSE) {
        endStretch(now);
        in.skip(head == Blocks.LEAVE_BELOW ? Integer.BYTES : 0);
        top = in.nextHead();
      } else {
        now += Blocks.waited(head, slotBits, in);
      }
    }
  }

  /**
   * Takes the events that only add to the open span, and returns the time of the last. It calls
   * nothing, so that the JIT keeps its variables in registers.
   */
  private long takeInsideSpan(Decoder in, int slotBits, long start) {
    long limit = Math.min(border, to);
    long now = start;
    long stretchStart = since;
    int slot = top;
    while (true) {
      int head = in.nextHead();
      long next = now + Blocks.step(head, slotBits);
      if ((head & 3) == Blocks.TAG_MARK || next >= limit) {
        break;
      }
      now = next;
      if ((head & 2) == 0 && next > stretchStart) {
        meet(slot);
        times[slot] += next - stretchStart;
        stretchStart = next;
      }
      slot = Blocks.slot(head, slotBits);
    }
    in.skip(-Integer.BYTES);
    since = stretchStart;
    top = slot;
    return now;
  }

  /** Sets the slot of the stretch that has not ended yet. */
  final void goOnIn(int slot) {
    top = slot;
  }

  final void endStretch(long end) {
    long start = since;
    long length = end - start;
    since = end;
    if (length == 0 || end <= from || start >= to) {
      if (start >= to) {
        endSpan(start);
      }
    } else if (length > narrow) {
      endSpan(start);
      visitor.span(
          origin + start, origin + end, top - 1, KindTimes.sharesOf(slots.kind(top)), true);
    } else {
      if (pieces++ == 0) {
        beginSpan(start);
      }
      meet(top);
      times[top] += length;
      if (end >= border) {
        endSpan(end);
      }
    }
  }

  /** Lists a slot unless it is listed. A branch would often be guessed wrong. */
  private void meet(int slot) {
    met[metCount] = slot;
    metCount += (int) ((times[slot] | summarised[slot]) - 1 >>> 63);
  }

  private void beginSpan(long start) {
    spanStart = start;
    border = from + (long) (((long) ((start - from) / pixel) + 1) * pixel);
  }

  private void endSpan(long end) {
    if (pieces > 0) {
      int dominant = 0;
      long most = 0;
      for (int i = 0; i < metCount; i++) {
        int slot = met[i];
        long time = times[slot] + summarised[slot];
        kinds.add(slots.kind(slot), (double) times[slot]);
        times[slot] = 0;
        summarised[slot] = 0;
        long leads = (most - time & -slot) >> 63;
        most += time - most & leads;
        dominant += slot - dominant & (int) leads;
      }
      metCount = 0;
      long shares = kinds.drain((double) Math.max(1, end - spanStart));
      if (end > spanStart) {
        visitor.span(origin + spanStart, origin + end, dominant - 1, shares, pieces == 1);
      }
      pieces = 0;
    }
  }
}
