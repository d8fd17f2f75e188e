package io.rankline.store.build;

import io.rankline.model.EventSink;
import io.rankline.store.intervals.BatchSorter;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Decoder;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.Varints;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the records of parts that mix locations by location, on disk, so that the indexer can take
 * one location at a time. Each batch points back to the one before it in its part and location.
 */
final class RecordSpill {
  private static final int WORDS_FOR_ALL = 1 << 19;
  private static final int LEAST_WORDS = 32;
  private static final int MOST_WORDS = 2048;

  /** The batches of all locations should stay in a core's cache, unless that makes them tiny. */
  private static final int CACHED_WORDS = 1 << 15;

  private static final int ENOUGH_WORDS = 512;

  /** The batches of one location in one part. */
  record Chain(int part, int shard, long last) {}

  private final class Sink implements EventSink.Drain {
    private final int location;
    private final EventSink sink;
    private long last;

    /** Attributes whose event was not in their batch, and which must be sorted with it. */
    private long[] waiting = LongArrays.EMPTY_ARRAY;

    Sink(int location, int words) {
      this.location = location;
      sink = new EventSink(new long[words], this);
    }

    @Override
    public long[] drain(long[] words, int size) {
      long offset = out.offset();
      if (sorter != null) {
        writeSorted(sorter, words, size);
      } else if (size > 0) {
        write(last, words, size);
      }
      last = out.offset() == offset ? last : offset;
      // A busy location among many gets longer batches, so that it has few to keep track of.
      if (words.length < mostWords && words.length <= spareWords) {
        spareWords -= words.length;
        return new long[2 * words.length];
      }
      return words;
    }

    private void writeSorted(BatchSorter batches, long[] words, int size) {
      int length = waiting.length + size;
      long[] all = words;
      if (waiting.length > 0) {
        all = Arrays.copyOf(waiting, length);
        System.arraycopy(words, 0, all, waiting.length, size);
      }
      waiting = Arrays.copyOfRange(all, batches.write(last, all, length), length);
    }
  }

  private final Appender out;
  private final int shard;
  private final int batchWords;
  private final int mostWords;
  private long[] numbers = new long[0];
  private final List<Sink> inUse = new ArrayList<>();
  private final @Nullable BatchSorter sorter;
  private @Nullable Sink[] sinks = new Sink[0];
  private int spareWords = WORDS_FOR_ALL;

  RecordSpill(Appender out, int shard, int locations, boolean sorts) {
    sorter = sorts ? new BatchSorter(out) : null;
    this.out = out;
    this.shard = shard;
    mostWords = Math.clamp(CACHED_WORDS / Math.max(1, locations), ENOUGH_WORDS, MOST_WORDS);
    batchWords = Math.clamp(WORDS_FOR_ALL / Math.max(1, locations), LEAST_WORDS, mostWords);
  }

  EventSink sink(int location) {
    Sink known = location < sinks.length ? sinks[location] : null;
    return (known != null ? known : begin(location)).sink;
  }

  private Sink begin(int location) {
    if (location >= sinks.length) {
      sinks = Arrays.copyOf(sinks, 2 * location + 1);
    }
    Sink sink = new Sink(location, batchWords);
    sinks[location] = sink;
    inUse.add(sink);
    return sink;
  }

  /** Ends a part, and hands over the chain of each location that it had records for. */
  void finish(int part, BiConsumer<Integer, Chain> chains) {
    spareWords = 0;
    for (Sink sink : inUse) {
      sink.sink.flush();
      if (sink.last != 0) {
        chains.accept(sink.location, new Chain(part, shard, sink.last));
      }
      sinks[sink.location] = null;
    }
    inUse.clear();
    spareWords = WORDS_FOR_ALL;
  }

  private void write(long previous, long[] words, int size) {
    numbers = LongArrays.grow(numbers, 2 * size + 2, 0);
    long[] coded = numbers;
    int at = 0;
    coded[at++] = previous;
    coded[at++] = size;
    long ticks = 0;
    for (int i = 0; i < size; ) {
      coded[at++] = Varints.zigzag(words[i] - ticks);
      ticks = words[i];
      long code = words[i + 1];
      coded[at++] = (int) code + 4L;
      i += 2;
      if ((code & EventSink.OTHER) != 0) {
        int count = EventSink.fieldCount(code);
        coded[at++] = count;
        for (int end = i + count; i < end; i++) {
          coded[at++] = words[i] + 1;
        }
      }
    }
    out.put(coded, at);
  }

  /** The offsets of a chain's batches, the last first. */
  static LongArrayList batches(MappedFile file, Chain chain) {
    LongArrayList batches = new LongArrayList();
    Decoder in = new Decoder(file, chain.last());
    for (long batch = chain.last(); batch != 0; batch = in.next()) {
      batches.add(batch);
      in.seek(batch);
    }
    return batches;
  }

  /** Hands the batches of a chain to a drain, in the order in which they were written. */
  static void replay(MappedFile file, Chain chain, EventSink.Drain drain) {
    LongArrayList batches = batches(file, chain);
    Decoder in = new Decoder(file, chain.last());
    long[] words = new long[0];
    while (!batches.isEmpty()) {
      in.seek(batches.popLong());
      in.next();
      int size = in.nextInt();
      words = size > words.length ? new long[size] : words;
      read(in, words, size);
      words = drain.drain(words, size);
    }
  }

  private static void read(Decoder in, long[] words, int size) {
    long ticks = 0;
    for (int i = 0; i < size; ) {
      ticks += in.nextSigned();
      long code = in.next() - 4;
      int count = (code & EventSink.OTHER) != 0 ? in.nextInt() : 0;
      words[i++] = ticks;
      words[i++] = (long) count << 32 | code;
      for (int end = i + count; i < end; i++) {
        words[i] = in.next() - 1;
      }
    }
  }
}
