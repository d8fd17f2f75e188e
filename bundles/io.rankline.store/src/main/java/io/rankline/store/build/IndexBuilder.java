package io.rankline.store.build;

import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Manifest;
import io.rankline.store.layout.ManifestFile;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.PairList;
import io.rankline.store.messages.Mailboxes;
import io.rankline.store.messages.MessageMatcher;
import io.rankline.store.samples.CallPaths;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Builds the index of a trace in an empty folder, on all cores: it reads the parts, indexes the
 * locations whose records had to be spilled, and matches the messages.
 */
public final class IndexBuilder {
  private static final long HEAP_PER_SHARD = 24 << 20;
  private static final long BYTES_PER_SHARD = 1 << 20;

  /** Each shard has four files open, and a part of the trace. */
  private static final int MOST_SHARDS = 64;

  private static final double SURVEYED = 0.2;
  private static final double READ_AND_INDEXED = 0.9;
  private static final double ONLY_READ = 0.6;

  private final TraceReader reader;
  private final Problems problems;
  private final Meter meter;
  private final Mailboxes mailboxes = new Mailboxes();
  private final List<Shard> shards = new ArrayList<>();
  private final Map<Integer, LocationEntry> entries = new ConcurrentHashMap<>();
  private final Map<Integer, List<RecordSpill.Chain>> chains = new TreeMap<>();

  private IndexBuilder(TraceReader reader, Problems problems, Meter meter) {
    this.reader = reader;
    this.problems = problems;
    this.meter = meter;
  }

  /** Reads the trace at {@code file}, and writes its index into {@code folder}. */
  public static Manifest build(
      TraceFormat format, Path file, long fingerprint, Path folder, Progress progress)
      throws IOException {
    Problems problems = new Problems();
    Meter meter = new Meter(progress);
    IndexBuilder builder =
        new IndexBuilder(format.open(file, problems, meter.opening(SURVEYED)), problems, meter);
    try {
      Manifest manifest = builder.build(folder, fingerprint);
      ManifestFile.write(folder, manifest);
      progress.advance(1);
      return manifest;
    } catch (UncheckedIOException fault) {
      throw TraceException.from(folder, Objects.requireNonNull(fault.getCause()));
    } catch (Limits.Exceeded limit) {
      throw new TraceException(file, String.valueOf(limit.getMessage()));
    } finally {
      for (Shard shard : builder.shards) {
        shard.close();
      }
    }
  }

  /** The folder below an index that holds spill files, which the caller removes. */
  public static Path spillFolder(Path folder) {
    return folder.resolve("spill");
  }

  private Manifest build(Path folder, long fingerprint) throws IOException {
    long bytes = 0;
    for (TraceReader.Part part : reader.parts()) {
      bytes += part.bytes();
    }
    Runtime runtime = Runtime.getRuntime();
    long useful = Math.min(runtime.maxMemory() / HEAP_PER_SHARD, bytes / BYTES_PER_SHARD);
    long count =
        Math.max(1, Math.min(useful, Math.min(MOST_SHARDS, runtime.availableProcessors())));
    Path temporary = Files.createDirectory(spillFolder(folder));
    Definitions initial = reader.definitions().build();
    CallPaths paths = CallPaths.of(initial);
    while (shards.size() < count) {
      shards.add(new Shard(shards.size(), folder, temporary, reader, initial, paths, mailboxes));
    }
    readParts(bytes);
    indexSpilled();
    Definitions definitions = reader.definitions().build();
    List<PairList> pairs = match(definitions);
    return manifest(fingerprint, definitions, pairs);
  }

  private void readParts(long bytes) throws IOException {
    List<TraceReader.Part> parts = reader.parts();
    boolean mixed = !parts.isEmpty() && parts.get(0).location() == TraceReader.Part.MIXED;
    meter.phase(mixed ? ONLY_READ : READ_AND_INDEXED, bytes);
    // The largest first, so that no core is left alone with one at the end.
    int[] order = new int[parts.size()];
    Arrays.setAll(order, index -> index);
    IntArrays.mergeSort(order, (a, b) -> Long.compare(parts.get(b).bytes(), parts.get(a).bytes()));
    run(
        order,
        (shard, index, damage) -> {
          TraceReader.Part part = parts.get(index);
          entries.put(part.location(), shard.read(part, damage, meter));
          shard.spill().finish(index, this::addChain);
        });
  }

  private synchronized void addChain(int location, RecordSpill.Chain chain) {
    chains.computeIfAbsent(location, absent -> new ArrayList<>()).add(chain);
  }

  private void indexSpilled() throws IOException {
    List<MappedFile> files = new ArrayList<>();
    for (Shard shard : shards) {
      files.add(shard.finishRecords());
    }
    long work = 0;
    for (List<RecordSpill.Chain> ofLocation : chains.values()) {
      ofLocation.sort(Comparator.comparingInt(RecordSpill.Chain::part));
      work += ofLocation.size();
    }
    meter.phase(READ_AND_INDEXED, work);
    run(
        new IntArrayList(chains.keySet()).toIntArray(),
        (shard, location, damage) ->
            entries.put(
                location,
                shard.replay(
                    location, Objects.requireNonNull(chains.get(location)), files, damage, meter)));
  }

  private interface Job {
    void run(Shard shard, int item, Problems damage) throws IOException;
  }

  /** Runs a job on each item. Problems are kept in the order of the items, whoever met them. */
  private void run(int[] items, Job job) throws IOException {
    Map<Integer, Problems> damaged = Collections.synchronizedMap(new TreeMap<>());
    Crew.run(
        shards.size(),
        items.length,
        meter,
        (worker, task) -> {
          Problems damage = new Problems();
          job.run(shards.get(worker), items[task], damage);
          if (!damage.list().isEmpty()) {
            damaged.put(items[task], damage);
          }
        });
    damaged.values().forEach(problems::addAll);
  }

  private List<PairList> match(Definitions definitions) throws IOException {
    List<MappedFile> spills = new ArrayList<>();
    List<MessageMatcher> matchers = new ArrayList<>();
    for (Shard shard : shards) {
      spills.add(shard.finishMessages());
      matchers.add(shard.matcher(mailboxes, spills));
    }
    List<Integer> receivers = mailboxes.seal(definitions.locations());
    PairList[] pairs = new PairList[receivers.size()];
    meter.phase(1, pairs.length);
    Crew.run(
        shards.size(),
        pairs.length,
        meter,
        (worker, task) -> {
          pairs[task] = matchers.get(worker).match(receivers.get(task));
          meter.advance(1);
        });
    mailboxes.report(definitions.locations(), problems);
    return List.of(pairs);
  }

  private Manifest manifest(long fingerprint, Definitions definitions, List<PairList> pairs)
      throws IOException {
    List<LocationEntry> locations = new ArrayList<>();
    long leaves = 0;
    for (int location = 0; location < definitions.locations().size(); location++) {
      locations.add(entries.getOrDefault(location, LocationEntry.EMPTY));
      leaves += locations.get(location).events();
    }
    Limits.checkDuration(definitions, locations);
    List<Long> fileSizes = new ArrayList<>();
    long[] eventsByType = new long[definitions.eventTypes().size()];
    for (Shard shard : shards) {
      fileSizes.addAll(shard.finish());
      long[] counted = shard.eventsByType();
      for (int type = 0; type < Math.min(counted.length, eventsByType.length); type++) {
        eventsByType[type] += counted[type];
        leaves -= counted[type];
      }
    }
    eventsByType[EventKind.LEAVE.ordinal()] = leaves;
    return new Manifest(
        fingerprint,
        definitions,
        problems.list(),
        fileSizes,
        locations,
        pairs,
        new LongArrayList(eventsByType),
        mailboxes.messages(),
        mailboxes.bytes(),
        mailboxes.unsized());
  }
}
