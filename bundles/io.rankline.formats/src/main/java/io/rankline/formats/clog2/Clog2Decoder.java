package io.rankline.formats.clog2;

import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.input.Slice;
import io.rankline.formats.mpe.BlockRecords;
import io.rankline.formats.mpe.Cargo;
import io.rankline.formats.mpe.EventTable;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.io.IOException;

/**
 * Decodes the events in a slice of a CLOG-2 file.
 *
 * @param cargo by the type of event
 * @param nullRank the value of {@code MPI_PROC_NULL}
 * @param merged whether the clocks are corrected, and messages name their partner's communicator
 * @param firstShifts for each slice, the seconds to add to the times at its start
 */
record Clog2Decoder(
    Clog2Records.Layout layout,
    EventTable events,
    Int2ObjectMap<Cargo> cargo,
    ProcessRows rows,
    Communicators communicators,
    int nullRank,
    boolean merged,
    double[] firstShifts)
    implements Slice.Decoder {

  @Override
  public void decode(int slice, TraceReader.Output output) throws IOException {
    double shift = firstShifts[slice];
    try (Clog2Records in = new Clog2Records(layout, slice, output)) {
      while (in.next()) {
        if (!in.isSound()) {
          in.problem(ProblemKind.MALFORMED_RECORD);
        } else if (in.isEvent()) {
          event(in, BlockRecords.nanos(in.doubleAt(0) + shift), output);
        } else if (in.type == Clog2Records.TIME_SHIFT && !merged) {
          shift = Clog2Survey.shiftAfter(in, shift);
        }
      }
    }
  }

  private void event(Clog2Records in, long ticks, TraceReader.Output output) {
    int location = rows.location(communicators.worldRank(in.communicator, in.rank), in.thread);
    int type = in.field(0);
    boolean isMessage = in.type == Clog2Records.MESSAGE;
    if (location == EventSink.UNKNOWN
        || (isMessage && type != EventTable.SEND && type != EventTable.RECEIVE)) {
      in.problem(ProblemKind.MALFORMED_RECORD);
      return;
    }
    EventSink sink = output.sink(location);
    if (isMessage) {
      message(in, sink, ticks, type == EventTable.SEND);
      return;
    }
    if (in.type == Clog2Records.CARGO_EVENT) {
      in.cargoTo(sink, ticks, cargo.get(type), in.body + 8);
    }
    events.record(sink, ticks, type, 0);
  }

  private void message(Clog2Records in, EventSink sink, long ticks, boolean sends) {
    int partner = in.field(2) == nullRank ? -1 : in.field(2);
    int index = EventSink.UNKNOWN;
    if (in.hasCommunicators && partner >= 0) {
      int theirs = merged ? in.field(1) : communicators.ofPartners(in.communicator);
      partner = communicators.worldRank(theirs, partner);
      partner = partner == EventSink.UNKNOWN ? ProcessRows.STRANGER : partner;
      // The two ends of an inter-communicator each name their own side.
      index = theirs == in.communicator ? communicators.index(theirs) : EventSink.UNKNOWN;
    }
    long tag = in.field(in.hasCommunicators ? 3 : 1);
    rows.message(sink, ticks, sends, partner, index, tag, Math.max(in.field(4), EventSink.UNKNOWN));
  }
}
