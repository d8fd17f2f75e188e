package io.rankline.analysis.diagnosis;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Gathers the rows of one call after another, and writes them and their notes. */
final class RowWriter implements Closeable {
  /** A call with more rows is written as several, which bounds the heap. */
  static final int MOST_ROWS = 1 << 14;

  private final LongWriter rows;
  private final LongWriter notes;
  private final long[] times = new long[MOST_ROWS];
  private final int[] descriptions = new int[MOST_ROWS];
  private final int[] peers = new int[MOST_ROWS];
  private final int[] numbers = new int[MOST_ROWS];
  private int gathered;
  private long written;
  private long lastLeave;

  RowWriter(Path rowFile, Path noteFile) throws IOException {
    rows = new LongWriter(rowFile);
    notes = new LongWriter(noteFile);
  }

  /** Calls that follow may lie before those so far. */
  void beginLocation() {
    lastLeave = Long.MIN_VALUE;
    gathered = 0;
  }

  /** The number of rows in the file. */
  long written() {
    return written;
  }

  /** The number that the next row gets. */
  int next() {
    return (int) written + gathered;
  }

  int gathered() {
    return gathered;
  }

  void add(int kind, int pattern, long recordNanos, int peer, int number) {
    times[gathered] = recordNanos;
    descriptions[gathered] = CallTable.describe(kind, pattern);
    peers[gathered] = peer;
    numbers[gathered++] = number;
  }

  /** Writes a call of one row. */
  void call(int kind, int pattern, long enter, long leave, int region) throws IOException {
    add(kind, pattern, enter, CallTable.NONE, 0);
    endCall(enter, leave, region);
  }

  /** Writes the gathered rows as a call, which is widened to hold their records. */
  void endCall(long enterNanos, long leaveNanos, int region) throws IOException {
    long enter = Math.max(lastLeave, Math.min(enterNanos, times[0]));
    long leave = Math.max(enter, Math.max(leaveNanos, times[gathered - 1]));
    for (int i = 0; i < gathered; i++) {
      long time = Math.max(enter, times[i]);
      // Only a row that is far from both ends loses its call's leave, and never the last part.
      long until = time - enter > Notes.REACH && leave - time > Notes.REACH ? time : leave;
      int description = descriptions[i] | (i > 0 ? CallTable.CONTINUES : 0);
      CallTable.write(rows, enter, until, description, region, peers[i]);
      notes.put(Notes.of(enter, until, time, numbers[i]));
    }
    lastLeave = leave;
    written += gathered;
    gathered = 0;
  }

  @Override
  public void close() throws IOException {
    try (rows;
        notes) {
      gathered = 0;
    }
  }
}
