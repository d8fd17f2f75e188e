package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Trace;

/** The work between two communication calls. A gap is known by the row that ends it. */
final class Gaps {
  /** The longest stretch of work in a delay is looked for among so many rows. */
  private static final int REACH = 1024;

  private Gaps() {}

  /** The row that ends the gap between calls which has the most of a stretch. */
  static int longest(CallTable table, Blame.Stretch stretch) {
    int first = table.first(stretch.location()) + 1;
    int last = table.rowFrom(stretch.location(), stretch.to());
    last = Math.max(first, Math.min(last, table.end(stretch.location()) - 1));
    int longest = last;
    long most = 0;
    for (int row = last; row >= Math.max(first, last - REACH); row--) {
      long length =
          Math.min(stretch.to(), table.enter(row)) - Math.max(stretch.from(), table.leave(row - 1));
      longest = length > most ? row : longest;
      most = Math.max(most, length);
      if (table.enter(row) < stretch.from()) {
        break;
      }
    }
    return longest;
  }

  /** The calls around the gap that a row ends, as one number. */
  static long around(CallTable table, int row) {
    return (long) table.region(row - 1) << 32 | Integer.toUnsignedLong(table.region(row));
  }

  /** Names work by the calls {@link #around} it. */
  static String name(Run run, int region, long around) {
    int before = (int) (around >> 32);
    int after = (int) around;
    String name = region == Trace.NO_REGION ? "the code" : run.regionName(region);
    if (before == Trace.NO_REGION) {
      return after == Trace.NO_REGION ? name : name + " before the first " + run.regionName(after);
    }
    return after == Trace.NO_REGION
        ? name + " after the last " + run.regionName(before)
        : name + " between " + run.regionName(before) + " and " + run.regionName(after);
  }
}
