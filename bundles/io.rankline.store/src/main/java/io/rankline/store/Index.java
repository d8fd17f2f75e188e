package io.rankline.store;

import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Manifest;
import io.rankline.store.layout.ManifestFile;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.PairList;
import io.rankline.store.layout.ShardFiles;
import io.rankline.store.layout.Slots;
import io.rankline.store.samples.CallPaths;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The index of a trace, mapped into memory. All its times are the trace's own ticks. */
public final class Index {
  private final Manifest manifest;
  private final Int2ObjectMap<MappedFile> eventFiles = new Int2ObjectOpenHashMap<>();
  private final Int2ObjectMap<MappedFile> summaryFiles = new Int2ObjectOpenHashMap<>();
  private final Slots slots = new Slots();
  private final @Nullable CallPaths paths;
  private final long bytes;
  private final Annex annex;
  private long firstTicks = Long.MAX_VALUE;
  private long lastTicks = Long.MIN_VALUE;
  private long events;

  Index(Path folder, Manifest manifest, Annex annex) throws IOException {
    this.annex = annex;
    this.manifest = manifest;
    long total = Files.size(ManifestFile.in(folder));
    for (Map.Entry<Integer, ShardFiles> shard : manifest.shards().entrySet()) {
      int number = shard.getKey();
      ShardFiles files = shard.getValue();
      Path place = folder.resolve(files.folder());
      eventFiles.put(number, MappedFile.of(ShardFiles.events(place, number), files.eventBytes()));
      summaryFiles.put(
          number, MappedFile.of(ShardFiles.summaries(place, number), files.summaryBytes()));
      total += files.eventBytes() + files.summaryBytes();
    }
    bytes = total;
    paths = CallPaths.of(manifest.definitions());
    manifest.definitions().regions().forEach(slots::add);
    for (LocationEntry entry : manifest.locations()) {
      if (entry.events() > 0) {
        firstTicks = Math.min(firstTicks, entry.origin());
        lastTicks = Math.max(lastTicks, entry.origin() + entry.length());
        events += entry.events();
      }
    }
  }

  /** The definitions, totals and problems. */
  public Manifest manifest() {
    return manifest;
  }

  /** Where analyses keep what they have computed from it. */
  public Annex annex() {
    return annex;
  }

  /** The size on disk. */
  public long bytes() {
    return bytes;
  }

  /** The number of events. */
  public long events() {
    return events;
  }

  /** The time of the first event, or 0 if there is none. */
  public long firstTicks() {
    return events == 0 ? 0 : firstTicks;
  }

  /** The time of the last event, or 0 if there is none. */
  public long lastTicks() {
    return events == 0 ? 0 : lastTicks;
  }

  /** The part of the index that belongs to one location. */
  public Track track(int location) {
    LocationEntry entry = manifest.locations().get(location);
    return new Track(entry, eventFiles.get(entry.shard()), summaries(entry.shard()), slots, paths);
  }

  /** Hands each pair of locations that exchange messages, and pass a test, to an action. */
  public void forEachPair(MessagePair.Filter filter, Consumer<MessagePair> action) {
    for (PairList list : manifest.pairs()) {
      MappedFile file = summaries(list.shard());
      for (int i = 0; i < list.count(); i++) {
        long offset = list.offset() + 2L * Long.BYTES * i;
        int sender = (int) (file.fixed(offset) >>> 32);
        int receiver = (int) file.fixed(offset);
        if (filter.accepts(sender, receiver)) {
          action.accept(new MessagePair(sender, receiver, file, file.fixed(offset + Long.BYTES)));
        }
      }
    }
  }

  /** The kind and group of each region. */
  public Slots slots() {
    return slots;
  }

  private MappedFile summaries(int shard) {
    return summaryFiles.get(shard);
  }
}
