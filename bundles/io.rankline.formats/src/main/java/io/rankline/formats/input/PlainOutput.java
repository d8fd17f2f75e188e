package io.rankline.formats.input;

import io.rankline.model.EventSink;
import io.rankline.model.Problems;
import io.rankline.model.TraceReader;

/** The output for reading a file of definitions, which holds no timed records. */
public record PlainOutput(Problems problems, byte[] reused) implements TraceReader.Output {
  /** An output that counts damage in {@code problems}. */
  public PlainOutput(Problems problems) {
    this(problems, new byte[ByteWindow.SIZE]);
  }

  @Override
  public EventSink sink(int location) {
    throw new IllegalStateException("definitions hold no timed records");
  }

  @Override
  public byte[] buffer(int size) {
    return size <= reused.length ? reused : new byte[size];
  }

  @Override
  public void advance(long bytes) {
    // Definitions are small beside the records, so progress leaves them out.
  }
}
