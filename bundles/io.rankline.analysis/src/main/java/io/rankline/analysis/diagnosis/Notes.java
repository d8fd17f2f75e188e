package io.rankline.analysis.diagnosis;

/**
 * What only linking and clock repair need of the rows of a {@link CallTable}: the time of each
 * row's record, as a distance from the nearer end of its call, and one more number.
 */
record Notes(CallTable table, Cells cells) {
  static final int ROW_BYTES = Long.BYTES;

  /** The largest distance that a note holds. */
  static final long REACH = Integer.MAX_VALUE;

  /** In the number of a collective's end: its location gives data to the others. */
  static final int GIVES = 1;

  /** Likewise: it takes data. */
  static final int TAKES = 2;

  /**
   * The note of a row.
   *
   * @param number of a receive or a completed send, how many rows back it was posted, or -1; of a
   *     collective's begin, the root; of its end, {@link #GIVES} and {@link #TAKES}
   */
  static long of(long enter, long leave, long record, int number) {
    int mark = record - enter <= leave - record ? (int) (record - enter) : ~(int) (leave - record);
    return (long) number << 32 | Integer.toUnsignedLong(mark);
  }

  /** The time of the row's record. It never falls along a location's rows. */
  long time(int row) {
    int mark = cells.getInt(row, 0);
    return mark >= 0 ? table.enter(row) + mark : table.leave(row) - ~mark;
  }

  int number(int row) {
    return cells.getInt(row, Integer.BYTES);
  }

  /** The first row of a location whose record is not before a time. It looks near a row first. */
  int rowFrom(int location, long nanos, int near) {
    int low = table.first(location);
    int high = table.end(location);
    if (time(near) < nanos) {
      low = near + 1;
      for (long step = 1; low + step < high; step *= 2) {
        if (time((int) (low + step)) >= nanos) {
          high = (int) (low + step);
        } else {
          low += (int) step + 1;
        }
      }
    } else {
      high = near;
      low = near > low && time(near - 1) < nanos ? near : low;
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (time(middle) < nanos) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
