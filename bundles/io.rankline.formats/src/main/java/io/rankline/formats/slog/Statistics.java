package io.rankline.formats.slog;

import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Timescale;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * The graph that Jumpshot shows before a frame is chosen: for each type and bin of time, how many
 * of its records are open on average. Bins double in width as the records, in order, end later.
 */
final class Statistics {
  private static final int BINS = 512;

  /** Later types are left out of the graph, which bounds its memory to 16 MB. */
  private static final int MOST_TYPES = 1 << 12;

  private static final int LABEL_BYTES = 35;

  /** By type: the nanoseconds in each bin. */
  private final long[][] bins = new long[MOST_TYPES][];

  private final long origin;
  private int shift;
  private long last;

  /** No record begins before {@code origin}. */
  Statistics(long origin) {
    this.origin = origin;
  }

  void add(int type, long start, long end) {
    last = end - origin;
    while (last >>> shift >= BINS) {
      widen();
    }
    if (type >= MOST_TYPES) {
      return;
    }
    long[] own = binsOf(type);
    long from = start - origin;
    int bin = (int) (from >>> shift);
    for (; bin < last >>> shift; bin++) {
      own[bin] += (bin + 1L << shift) - from;
      from = bin + 1L << shift;
    }
    own[bin] += last - from;
  }

  private long[] binsOf(int type) {
    long[] own = bins[type];
    if (own == null) {
      own = new long[BINS];
      bins[type] = own;
    }
    return own;
  }

  private void widen() {
    shift++;
    for (long[] own : bins) {
      for (int bin = 0; own != null && bin < BINS; bin++) {
        own[bin] = bin < BINS / 2 ? own[2 * bin] + own[2 * bin + 1] : 0;
      }
    }
  }

  void write(ProfileTable profile, ByteOutput out) {
    List<ProfileEntry> entries =
        profile.entries().stream().filter(entry -> entry.type() < MOST_TYPES).toList();
    int count = (int) (last >>> shift) + 1;
    double width = Math.scalb(1.0, shift);
    out.bigEndian(entries.size(), Integer.BYTES).bigEndian(count, Integer.BYTES);
    out.bigEndian((double) origin / Timescale.NANOS)
        .bigEndian((origin + count * width) / Timescale.NANOS);
    for (ProfileEntry entry : entries) {
      int shape =
          entry.type() <= WrittenTypes.BACKWARD ? Frames.FIXED_ARROW : Frames.VARIABLE_STATE;
      out.bigEndian(shape, Short.BYTES)
          .bigEndian(entry.type(), Short.BYTES)
          .bigEndian(LABEL_BYTES, Short.BYTES);
      out.put(Arrays.copyOf(entry.label().getBytes(StandardCharsets.UTF_8), LABEL_BYTES - 1))
          .put('\n');
      out.bigEndian(count, Integer.BYTES);
      Arrays.stream(binsOf(entry.type()), 0, count).forEach(nanos -> out.bigEndian(nanos / width));
    }
  }
}
