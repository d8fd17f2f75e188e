package io.rankline.formats.slog;

import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.TraceException;
import io.rankline.model.TraceReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Joins the calls whose pieces lie in different slices, once the last slice has been decoded. */
final class Seams {
  /** About 400,000 pieces, where a sound file has one for each call that is open at a seam. */
  private static final long MOST_WORDS = 1 << 21;

  private final Path file;
  private final int slices;
  private final IntervalTypes types;
  private final Map<Integer, Pieces> leftovers = new TreeMap<>();
  private long words;

  Seams(Path file, int slices, IntervalTypes types) {
    this.file = file;
    this.slices = slices;
    this.types = types;
  }

  /** Refuses a file whose pieces without a partner would fill the heap. */
  synchronized void checkRoomFor(PieceJoiner joiner) throws TraceException {
    if (words + joiner.words() > MOST_WORDS) {
      throw new TraceException(
          file, "has more than 16 MB of pieces that do not join, which is Rankline's limit");
    }
  }

  /** Takes what a slice has left over. The calls go to the output of the slice that comes last. */
  synchronized void add(int slice, Pieces pieces, TraceReader.Output output) {
    leftovers.put(slice, pieces);
    words += pieces.words();
    if (leftovers.size() < slices) {
      return;
    }
    PieceJoiner joiner = new PieceJoiner(types, output);
    leftovers.values().forEach(joiner::join);
    Pieces alone = joiner.finish();
    for (int i = 0; i < alone.size(); i++) {
      if (alone.piece(i) == Piece.BEGIN) {
        joiner.emit(alone, i, EventSink.ENDLESS);
      } else if (alone.piece(i) == Piece.END) {
        int type = (int) alone.lane(i);
        output
            .problems()
            .add(
                ProblemKind.LEAVE_WITHOUT_ENTER,
                () -> "type " + type + " in " + file.getFileName());
      }
    }
  }
}
