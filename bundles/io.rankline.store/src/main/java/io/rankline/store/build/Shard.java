package io.rankline.store.build;

import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.Problems;
import io.rankline.model.TraceReader;
import io.rankline.store.intervals.BatchMerger;
import io.rankline.store.layout.Appender;
import io.rankline.store.layout.Blocks;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.ShardFiles;
import io.rankline.store.messages.Mailboxes;
import io.rankline.store.messages.Matches;
import io.rankline.store.messages.MessageMatcher;
import io.rankline.store.samples.CallPaths;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's share of an index: its files, and the buffers that it uses for part after part. */
final class Shard implements Closeable {
  /** A batch fits a core's first cache beside the indexer's own data. */
  private static final int BATCH_WORDS = 2048;

  /** Pictures and profiles read the summaries, and only a few blocks of a large trace. */
  private static final long CACHED_EVENT_BYTES = 8 << 20;

  /** The files in which a shard keeps what a later stage needs. */
  enum Spill {
    RECORDS,
    MESSAGES;

    Path file(Path folder, int shard) {
      return IndexBuilder.spillFolder(folder).resolve(name() + "-" + shard);
    }
  }

  private final int number;
  private final Appender events;
  private final Appender summaries;
  private final Appender messageSpill;
  private final Appender recordSpill;
  private final RecordSpill spill;
  private final LocationIndexer indexer;
  private final @Nullable SampleIndexer samples;
  private final EventSink direct;
  private final boolean unordered;
  private final long[] fields;
  private byte[] buffer = new byte[0];

  Shard(
      int number,
      Path folder,
      TraceReader reader,
      Definitions initial,
      @Nullable CallPaths paths,
      Mailboxes mailboxes) {
    this.number = number;
    events = new Appender(ShardFiles.events(folder, number), CACHED_EVENT_BYTES);
    summaries = new Appender(ShardFiles.summaries(folder, number));
    messageSpill = new Appender(Spill.MESSAGES.file(folder, number));
    recordSpill = new Appender(Spill.RECORDS.file(folder, number));
    unordered = reader.unordered();
    fields = new long[unordered ? EventSink.MAX_FIELDS : 0];
    spill = new RecordSpill(recordSpill, number, initial.locations().size(), unordered);
    DefinitionsBuilder definitions = reader.definitions();
    indexer =
        new LocationIndexer(
            definitions,
            new WildTimes(initial),
            events,
            summaries,
            new SideRecords(definitions, summaries, messageSpill, mailboxes),
            Blocks.events(initial.locations().size()));
    samples = paths == null ? null : new SampleIndexer(initial, paths, events, summaries);
    direct = new EventSink(new long[BATCH_WORDS], drain());
  }

  private EventSink.Drain drain() {
    return samples != null ? samples : indexer;
  }

  private void beginLocation(int location, Problems problems) {
    if (samples != null) {
      samples.begin(location, problems);
    } else {
      indexer.begin(location, problems);
    }
  }

  private LocationEntry finishLocation() {
    direct.flush();
    return samples != null ? samples.finish(number) : indexer.finish(number);
  }

  /** Reads a part, and returns the entry of its own location. */
  LocationEntry read(TraceReader.Part part, Problems problems, Meter meter) throws IOException {
    int own = part.location();
    beginLocation(own, problems);
    part.read(
        new TraceReader.Output() {
          @Override
          public EventSink sink(int location) {
            return location == own ? direct : spill.sink(location);
          }

          @Override
          public Problems problems() {
            return problems;
          }

          @Override
          public byte[] buffer(int size) {
            buffer = size > buffer.length ? new byte[size] : buffer;
            return buffer;
          }

          @Override
          public void advance(long bytes) {
            meter.advance(bytes);
          }
        });
    return finishLocation();
  }

  /** Indexes a location whose records were spilled. */
  LocationEntry replay(
      int location,
      List<RecordSpill.Chain> chains,
      Map<Integer, MappedFile> files,
      Problems problems,
      Meter meter) {
    beginLocation(location, problems);
    if (unordered) {
      merge(chains, files, meter);
    } else {
      for (RecordSpill.Chain chain : chains) {
        RecordSpill.replay(Objects.requireNonNull(files.get(chain.shard())), chain, drain());
        meter.advance(1);
      }
    }
    return finishLocation();
  }

  private void merge(List<RecordSpill.Chain> chains, Map<Integer, MappedFile> files, Meter meter) {
    BatchMerger merger = new BatchMerger(direct, fields);
    for (RecordSpill.Chain chain : chains) {
      MappedFile file = Objects.requireNonNull(files.get(chain.shard()));
      for (LongArrayList batches = RecordSpill.batches(file, chain); !batches.isEmpty(); ) {
        merger.add(file, batches.popLong());
      }
    }
    merger.merge(() -> meter.advance(0));
    meter.advance(chains.size());
  }

  RecordSpill spill() {
    return spill;
  }

  int number() {
    return number;
  }

  MessageMatcher matcher(Mailboxes mailboxes, Map<Integer, MappedFile> spills, Matches matches) {
    return new MessageMatcher(mailboxes, spills, matches, summaries, number);
  }

  long[] eventsByType() {
    return samples != null ? samples.eventsByType() : indexer.eventsByType();
  }

  MappedFile finish(Spill which) throws IOException {
    return (which == Spill.RECORDS ? recordSpill : messageSpill).finishAndMap();
  }

  /** Ends the shard, whose folder has this name below the index. */
  ShardFiles finish(String folderName) throws IOException {
    return new ShardFiles(folderName, events.finish(), summaries.finish());
  }

  @Override
  public void close() throws IOException {
    try (events;
        summaries;
        messageSpill) {
      recordSpill.close();
    }
  }
}
