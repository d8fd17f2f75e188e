package io.rankline.formats.hpctoolkit;

import io.rankline.formats.input.ByteSource;
import io.rankline.formats.input.ByteWindow;
import io.rankline.formats.input.Slice;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.io.IOException;

/** The samples of one thread or GPU stream: a time and the id of a context each. */
record Timeline(Place place, Slice samples, int recordBytes, boolean bigEndian) {
  static final int RECORD_BYTES = 12;

  private static final int SAMPLE = EventKind.SAMPLE.ordinal();

  /** Far past any time since 1970 in nanoseconds. */
  private static final long MOST_TICKS = 1L << 62;

  /** The part that reads this timeline into a location. */
  TraceReader.Part part(int location, Int2IntMap contexts) {
    return new Part(this, location, contexts);
  }

  private record Part(Timeline timeline, int location, Int2IntMap contexts)
      implements TraceReader.Part {
    @Override
    public long bytes() {
      return timeline.samples.bytes();
    }

    @Override
    public void read(TraceReader.Output output) throws IOException {
      try (ByteWindow window = new ByteWindow(ByteSource.of(timeline.samples, output), output)) {
        for (int taken = 0; !window.ended(); taken = decode(window, output)) {
          window.slide(taken, 0);
        }
      }
    }

    /** Decodes the whole records in the window, and returns their bytes. */
    private int decode(ByteWindow window, TraceReader.Output output) {
      EventSink sink = output.sink(location);
      byte[] bytes = window.bytes();
      int step = timeline.recordBytes;
      boolean swaps = timeline.bigEndian;
      int unknown = contexts.defaultReturnValue();
      int at = 0;
      for (int last = window.limit() - step; at <= last; at += step) {
        long time = ByteWindow.littleEndian(bytes, at);
        int id = (int) ByteWindow.littleEndian(bytes, at + Long.BYTES);
        long ticks = swaps ? Long.reverseBytes(time) : time;
        int context = contexts.get(swaps ? Integer.reverseBytes(id) : id);
        if (ticks <= 0 || ticks >= MOST_TICKS) {
          problem(ProblemKind.MALFORMED_RECORD, window.offset(at), output);
          continue;
        }
        if (context == unknown) {
          problem(ProblemKind.UNDEFINED_ID, window.offset(at), output);
        }
        sink.record(SAMPLE, ticks, context);
      }
      return at;
    }

    private void problem(ProblemKind kind, long offset, TraceReader.Output output) {
      Slice slice = timeline.samples;
      output
          .problems()
          .add(kind, () -> slice.file().getFileName() + ", byte " + (slice.from() + offset));
    }
  }
}
