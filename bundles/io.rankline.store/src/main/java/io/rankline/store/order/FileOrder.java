package io.rankline.store.order;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.Problems;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.util.function.IntConsumer;

/**
 * Tells the location of each event of a log, in the order of the file. The index keeps each
 * location apart, so it does not know which of two simultaneous events was written first.
 */
final class FileOrder implements TraceReader.Output {
  private static final int BATCH_WORDS = 1 << 10;

  private final IntConsumer turns;
  private final EventSink sink = new EventSink(new long[BATCH_WORDS], this::drain);
  private final Problems knownAlready = new Problems();
  private byte[] buffer = new byte[0];
  private int location;

  FileOrder(IntConsumer turns) {
    this.turns = turns;
  }

  void read(TraceReader reader) throws IOException {
    for (TraceReader.Part part : reader.parts()) {
      part.read(this);
    }
    sink.flush();
  }

  private long[] drain(long[] words, int size) {
    for (int at = 0; at < size; at += 2) {
      long code = words[at + 1];
      boolean isCall = (code & EventSink.OTHER) == 0;
      if (isCall
          || (EventSink.type(code) != EventKind.ATTRIBUTE.ordinal()
              && EventSink.type(code) != EventKind.TEXT.ordinal())) {
        turns.accept(location);
      }
      at += isCall ? 0 : EventSink.fieldCount(code);
    }
    return words;
  }

  @Override
  public EventSink sink(int next) {
    if (next != location) {
      sink.flush();
      location = next;
    }
    return sink;
  }

  @Override
  public Problems problems() {
    return knownAlready;
  }

  @Override
  public byte[] buffer(int size) {
    buffer = buffer.length < size ? new byte[size] : buffer;
    return buffer;
  }

  @Override
  public void advance(long bytes) {
    // Progress is counted in events, by whoever takes the turns.
  }
}
