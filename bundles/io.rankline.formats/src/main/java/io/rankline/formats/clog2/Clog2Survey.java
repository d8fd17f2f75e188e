package io.rankline.formats.clog2;

import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.mpe.BlockFile;
import io.rankline.formats.mpe.BlockRecords;
import io.rankline.formats.mpe.LogContents;
import io.rankline.model.EventSink;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** What the first pass finds in a slice of a CLOG-2 file, or in all of them. */
final class Clog2Survey implements BlockFile.Findings {
  private static final int COLOR_BYTES = 24;
  private static final int NAME_BYTES = 32;
  private static final int FORMAT_BYTES = 40;

  final LogContents contents = new LogContents();
  final Communicators communicators = new Communicators();

  /** The format of each type's cargo. */
  final Map<Integer, String> formats = new TreeMap<>();

  /** The rank that stands for no process; negative in most MPI libraries. */
  int nullRank = -1;

  /** The latest correction of the clock in seconds; NaN if there is none. */
  double shift = Double.NaN;

  /** A communicator in the high half, and the key of a rank's thread in it in the low half. */
  private final LongOpenHashSet places = new LongOpenHashSet();

  private boolean endsLog;

  static Clog2Survey of(Clog2Records.Layout layout, int slice, TraceReader.Output output)
      throws IOException {
    Clog2Survey survey = new Clog2Survey();
    try (Clog2Records in = new Clog2Records(layout, slice, output)) {
      while (in.next()) {
        if (in.isSound()) {
          survey.note(in);
        }
      }
      survey.endsLog = in.metEndOfLog();
    }
    return survey;
  }

  private void note(Clog2Records in) {
    if (in.isEvent() || in.type == Clog2Records.COMMUNICATOR) {
      places.add((long) in.communicator << Integer.SIZE | ProcessRows.key(in.rank, in.thread));
    }
    if (in.type == Clog2Records.BARE_EVENT || in.type == Clog2Records.CARGO_EVENT) {
      contents.type(in.field(0));
    } else if (in.type != Clog2Records.MESSAGE) {
      noteDefinition(in);
    }
  }

  private void noteDefinition(Clog2Records in) {
    switch (in.type) {
      case Clog2Records.STATE_DEFINITION -> {
        int color = in.body + 16;
        contents.state(
            in.field(1),
            in.field(2),
            in.textAt(color + COLOR_BYTES, NAME_BYTES),
            in.textAt(color, COLOR_BYTES));
        noteFormat(in, color, in.field(1));
        noteFormat(in, color, in.field(2));
      }
      case Clog2Records.EVENT_DEFINITION -> {
        int color = in.body + 8;
        contents.loneEvent(
            in.field(0), in.textAt(color + COLOR_BYTES, NAME_BYTES), in.textAt(color, COLOR_BYTES));
        noteFormat(in, color, in.field(0));
      }
      case Clog2Records.CONSTANT -> {
        if (in.textAt(in.body + 8, NAME_BYTES).equals("MPI_PROC_NULL")) {
          nullRank = in.field(1);
        }
      }
      case Clog2Records.COMMUNICATOR -> {
        if (in.hasCommunicators) {
          communicators.add(in.field(0), in.field(1), in.field(2), in.field(3));
        }
      }
      case Clog2Records.TIME_SHIFT -> shift = shiftAfter(in, shift);
      default -> {
        // Source locations and collectives, which repeat what the states say.
      }
    }
  }

  /** The correction that holds after a time-shift record. */
  static double shiftAfter(Clog2Records in, double before) {
    return BlockRecords.isTime(in.doubleAt(in.body)) ? in.doubleAt(in.body) : before;
  }

  private void noteFormat(Clog2Records in, int color, int type) {
    formats.putIfAbsent(type, in.textAt(color + COLOR_BYTES + NAME_BYTES, FORMAT_BYTES));
  }

  void addAll(Clog2Survey later) {
    contents.addAll(later.contents);
    communicators.addAll(later.communicators);
    later.formats.forEach(formats::putIfAbsent);
    places.addAll(later.places);
    nullRank = Math.max(nullRank, later.nullRank);
    shift = Double.isNaN(later.shift) ? shift : later.shift;
  }

  /** The key of each thread with records, by its rank in the world. */
  LongSet recorders() {
    LongSet recorders = new LongOpenHashSet();
    places.forEach((long place) -> {
      long key = Integer.toUnsignedLong((int) place);
      int rank =
          communicators.worldRank(
              (int) (place >> Integer.SIZE), (int) (key / ProcessRows.MOST_THREADS));
      if (rank != EventSink.UNKNOWN) {
        recorders.add(ProcessRows.key(rank, (int) (key % ProcessRows.MOST_THREADS)));
      }
    });
    return recorders;
  }

  @Override
  public boolean endsLog() {
    return endsLog;
  }
}
