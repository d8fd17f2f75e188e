package io.rankline.formats.slog;

import io.rankline.model.EventSink;
import io.rankline.model.TraceReader;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;

/**
 * Joins pieces, which come by their start, into calls: in each lane, an end piece closes the latest
 * open begin piece. What does not join within a slice is left over for {@link Seams}.
 */
final class PieceJoiner {
  /** A call that is interrupted a million times does not keep the arguments of all its middles. */
  private static final int MOST_MIDDLE_ARGUMENTS = 1024;

  private static final class Lane {
    private final Pieces open = new Pieces();
    private final int region;
    private int strayArguments;

    Lane(int region) {
      this.region = region;
    }
  }

  private final IntervalTypes types;
  private final TraceReader.Output output;
  private final Long2ObjectLinkedOpenHashMap<Lane> lanes = new Long2ObjectLinkedOpenHashMap<>();
  private final Pieces strays = new Pieces();
  private long openWords;

  PieceJoiner(IntervalTypes types, TraceReader.Output output) {
    this.types = types;
    this.output = output;
  }

  static long lane(int location, int type) {
    return (long) location << Integer.SIZE | type;
  }

  static int locationOf(long lane) {
    return (int) (lane >>> Integer.SIZE);
  }

  static long argument(int label, int value) {
    return (long) label << Integer.SIZE | Integer.toUnsignedLong(value);
  }

  /** Hands an argument to a sink, as an attribute of its next event. */
  static void attribute(EventSink sink, long ticks, long argument) {
    sink.attribute(ticks, (int) (argument >>> Integer.SIZE), ValueType.SIGNED, (int) argument);
  }

  void join(Pieces pieces) {
    for (int i = 0; i < pieces.size(); i++) {
      Lane lane = lane(pieces.lane(i));
      openWords -= lane.open.words();
      take(pieces, i, lane);
      openWords += lane.open.words();
    }
  }

  private Lane lane(long key) {
    Lane lane = lanes.get(key);
    if (lane == null) {
      lane = new Lane(types.region((int) key, output.problems()));
      lanes.put(key, lane);
    }
    return lane;
  }

  private void take(Pieces pieces, int index, Lane lane) {
    Piece piece = pieces.piece(index);
    int arguments = pieces.argumentCount(index);
    int last = lane.open.size() - 1;
    if (piece == Piece.BEGIN) {
      lane.open.add(pieces, index);
    } else if (last >= 0 && piece == Piece.END) {
      lane.open.addArguments(pieces, index);
      emit(lane.open, last, pieces.end(index) - lane.open.start(last));
      lane.open.removeLast();
    } else if (last >= 0) {
      if (lane.open.argumentCount(last) < MOST_MIDDLE_ARGUMENTS) {
        lane.open.addArguments(pieces, index);
      }
    } else if (piece == Piece.END) {
      strays.add(pieces, index);
      lane.strayArguments = 0;
    } else if (arguments > 0 && lane.strayArguments < MOST_MIDDLE_ARGUMENTS) {
      strays.add(pieces, index);
      lane.strayArguments += arguments;
    }
  }

  /** Hands on the call that a begin piece starts. */
  void emit(Pieces pieces, int index, long length) {
    EventSink sink = output.sink(locationOf(pieces.lane(index)));
    long start = pieces.start(index);
    for (int i = 0; i < pieces.argumentCount(index); i++) {
      attribute(sink, start, pieces.argument(index, i));
    }
    sink.interval(start, Math.max(0, length), lane(pieces.lane(index)).region);
  }

  /** The heap that the pieces without a partner need, in longs. */
  long words() {
    return openWords + strays.words();
  }

  /** Ends the joining, and returns the pieces without a partner, in their order in each lane. */
  Pieces finish() {
    for (Lane lane : lanes.values()) {
      for (int i = 0; i < lane.open.size(); i++) {
        strays.add(lane.open, i);
      }
    }
    return strays;
  }
}
