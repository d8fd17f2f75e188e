package io.rankline.formats.otf2;

/** Corrects a location's times by interpolating between its offsets, to the reference's tick. */
final class ClockOffsets {
  private final long[] times;
  private final long[] offsets;
  private int piece = -1;
  private long start;
  private long end;
  private long offset;
  private double slope;

  ClockOffsets(long[] times, long[] offsets) {
    this.times = times;
    this.offsets = offsets;
    nextPiece();
  }

  /** The corrected time. Times come in rising order, except after a damaged one. */
  long correct(long ticks) {
    if (ticks < start && piece > 0) {
      piece = -1;
      nextPiece();
    }
    while (ticks > end) {
      nextPiece();
    }
    return ticks + offset + (long) Math.rint(slope * (double) (ticks - start));
  }

  /** Corrects the times of the enters and leaves between two indices of a batch. */
  void correct(long[] batch, int from, int to) {
    for (int at = from; at < to; at += 2) {
      batch[at] = correct(batch[at]);
    }
  }

  private void nextPiece() {
    piece++;
    start = times[piece];
    end = piece + 2 < times.length ? times[piece + 1] : Long.MAX_VALUE;
    offset = offsets[piece];
    long length = times[piece + 1] - start;
    slope = length == 0 ? 0 : (double) (offsets[piece + 1] - offset) / (double) length;
  }
}
