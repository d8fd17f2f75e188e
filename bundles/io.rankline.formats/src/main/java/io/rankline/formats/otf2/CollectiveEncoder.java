package io.rankline.formats.otf2;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.MpiOperation;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;

/** Writes one location's collectives. OTF2 wants their details at the end. */
final class CollectiveEncoder {
  private static final int OPERATION = 0;
  private static final int REQUEST = 5;
  private static final int DURATION = 6;
  private static final int MOST_OPEN = 1 << 16;
  private static final long NEVER = Long.MAX_VALUE;

  /** OTF2's operation of creating a handle, which is how the reader gets to "other". */
  private static final int OTHER_OPERATION = 17;

  private record Begun(long[] details, boolean blocks) {}

  private final Topology topology;
  private final int location;
  private final EventOutput out;

  /** Those that told their details at the begin, by the id that pairs them with their end. */
  private final Long2ObjectLinkedOpenHashMap<Begun> open = new Long2ObjectLinkedOpenHashMap<>();

  /** A collective that came in one record, and when it ends. */
  private long[] whole = new long[0];

  private long wholeEnd = NEVER;

  CollectiveEncoder(Topology topology, int location, EventOutput out) {
    this.topology = topology;
    this.location = location;
    this.out = out;
  }

  void write(EventKind kind, long ticks, long[] fields) {
    long request = fields[REQUEST];
    boolean hasDetails = fields[OPERATION] != EventSink.UNKNOWN;
    if (kind == EventKind.COLLECTIVE) {
      endWhole(ticks);
      begin(ticks, EventSink.UNKNOWN);
      whole = fields;
      wholeEnd = ticks + Math.max(0, fields[DURATION]);
    } else if (kind == EventKind.COLLECTIVE_BEGIN) {
      // Such a source does not say which block, so all do that begin while no other is open.
      boolean blocks = hasDetails && open.isEmpty();
      begin(ticks, blocks ? EventSink.UNKNOWN : request);
      if (hasDetails) {
        open.put(request, new Begun(fields, blocks));
      }
      if (open.size() > MOST_OPEN) {
        open.removeFirst();
      }
    } else {
      Begun begun = open.remove(request);
      end(
          ticks,
          begun == null ? fields : begun.details,
          begun != null && begun.blocks ? EventSink.UNKNOWN : request);
    }
  }

  /** Ends a collective that came in one record, if it is over at a time. */
  void endUpTo(long ticks) {
    if (ticks >= wholeEnd) {
      endWhole(wholeEnd);
    }
  }

  /** A duration does not make a trace longer. */
  void finish() {
    endWhole(out.lastTicks());
  }

  private void endWhole(long ticks) {
    if (wholeEnd != NEVER) {
      wholeEnd = NEVER;
      end(ticks, whole, EventSink.UNKNOWN);
    }
  }

  private void begin(long ticks, long request) {
    if (request == EventSink.UNKNOWN) {
      out.begin(ticks, 22, 0).end();
    } else {
      out.begin(ticks, 85, 1).number(request).end();
    }
  }

  private void end(long ticks, long[] details, long request) {
    int operation = (int) details[OPERATION] - MpiOperation.BARRIER.ordinal();
    int communicator = details[1] < 0 ? topology.allRanks() : (int) details[1];
    boolean blocks = request == EventSink.UNKNOWN;
    ChunkOutput record = out.begin(ticks, blocks ? 23 : 86, 6);
    record.u8(operation < 0 ? OTHER_OPERATION : operation).number(communicator);
    record.number(topology.rank(communicator, (int) details[2], location));
    record.number(details[3]).number(details[4]);
    (blocks ? record : record.number(request)).end();
  }
}
