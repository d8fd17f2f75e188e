package io.rankline.formats.input;

import io.rankline.model.EventSink;
import io.rankline.model.Problems;
import io.rankline.model.TraceReader;
import java.util.function.LongConsumer;

/** The output for reading definitions. Timed records that are decoded on the way are dropped. */
public record PlainOutput(Problems problems, byte[] reused, LongConsumer progress)
    implements TraceReader.Output {
  /** An output for definitions that are small beside the records, so progress leaves them out. */
  public PlainOutput(Problems problems, byte[] reused) {
    this(problems, reused, _ -> {});
  }

  /** An output that counts damage in {@code problems}. */
  public PlainOutput(Problems problems) {
    this(problems, new byte[ByteWindow.SIZE]);
  }

  @Override
  public EventSink sink(int location) {
    return new EventSink(new long[0], (words, _) -> words);
  }

  @Override
  public byte[] buffer(int size) {
    return size <= reused.length ? reused : new byte[size];
  }

  @Override
  public void advance(long bytes) {
    progress.accept(bytes);
  }
}
