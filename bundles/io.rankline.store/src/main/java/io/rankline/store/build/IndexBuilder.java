package io.rankline.store.build;

import io.rankline.model.Definitions;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import io.rankline.store.layout.Manifest;
import io.rankline.store.layout.ManifestFile;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.messages.MessageMatcher;
import io.rankline.store.samples.CallPaths;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Builds an index in an empty folder, on all cores, in three stages: it reads the parts, indexes
 * the locations whose records had to be spilled, and matches the messages. For a {@link
 * SharedBuild}, it does one task's share of one stage.
 */
public final class IndexBuilder implements Closeable {
  /** Each shard has four files open, and a part of the trace. */
  static final int MOST_SHARDS = 64;

  private static final long HEAP_PER_SHARD = 24 << 20;
  private static final long BYTES_PER_SHARD = 1 << 20;
  private static final double SURVEYED = 0.2;
  private static final double READ_AND_INDEXED = 0.9;
  private static final double ONLY_READ = 0.6;

  /** Every so manyth item of a stage, and the numbers that its shards may have. */
  record Share(int task, int tasks, int firstShard, int mostShards) {
    static final Share ALL = new Share(0, 1, 0, MOST_SHARDS);

    int[] of(int[] items) {
      int[] own = new int[(items.length - task + tasks - 1) / tasks];
      Arrays.setAll(own, index -> items[task + index * tasks]);
      return own;
    }
  }

  /** Work that may meet a limit or a full disk. */
  interface Work<T> {
    T run() throws IOException;
  }

  private interface Job {
    void run(Shard shard, int item, Problems damage) throws IOException;
  }

  private final TraceReader reader;
  private final Meter meter;
  private final Share share;
  private final Ledger ledger;
  private final List<Shard> shards = new ArrayList<>();

  IndexBuilder(TraceReader reader, Meter meter, Share share, Path folder, Ledger ledger)
      throws IOException {
    this.reader = reader;
    this.meter = meter;
    this.share = share;
    this.ledger = ledger;
    long bytes = 0;
    for (TraceReader.Part part : reader.parts()) {
      bytes += part.bytes();
    }
    Runtime runtime = Runtime.getRuntime();
    long useful = Math.min(runtime.maxMemory() / HEAP_PER_SHARD, bytes / BYTES_PER_SHARD);
    long count =
        Math.max(1, Math.min(useful, Math.min(share.mostShards(), runtime.availableProcessors())));
    Files.createDirectory(spillFolder(folder));
    Definitions initial = reader.definitions().build();
    Limits.checkLocations(initial.locations().size());
    CallPaths paths = CallPaths.of(initial);
    while (shards.size() < count) {
      int number = share.firstShard() + shards.size();
      shards.add(new Shard(number, folder, reader, initial, paths, ledger.mailboxes));
    }
  }

  /** Reads the trace at {@code file}, and writes its index into {@code folder}. */
  public static Manifest build(
      TraceFormat format, Path file, long fingerprint, Path folder, Progress progress)
      throws IOException {
    Problems problems = new Problems();
    Meter meter = new Meter(progress);
    TraceReader reader = format.open(file, problems, meter.opening(SURVEYED));
    return explaining(
        file,
        folder,
        () -> {
          Ledger ledger = new Ledger();
          try (IndexBuilder builder = new IndexBuilder(reader, meter, Share.ALL, folder, ledger)) {
            builder.readParts(isMixed(reader) ? ONLY_READ : READ_AND_INDEXED);
            builder.indexSpilled(
                READ_AND_INDEXED, ledger, builder.finishSpills(Shard.Spill.RECORDS));
            builder.match(ledger, builder.finishSpills(Shard.Spill.MESSAGES));
            builder.finish("");
          }
          problems.addAll(ledger.problems());
          Manifest manifest = ledger.manifest(fingerprint, reader.definitions().build(), problems);
          ManifestFile.write(folder, manifest);
          progress.advance(1);
          return manifest;
        });
  }

  /** Does some work, and gives its unchecked faults the name of the file that they are about. */
  static <T> T explaining(Path trace, Path folder, Work<T> work) throws IOException {
    try {
      return work.run();
    } catch (UncheckedIOException fault) {
      throw TraceException.from(folder, Objects.requireNonNull(fault.getCause()));
    } catch (Limits.Exceeded limit) {
      throw new TraceException(trace, String.valueOf(limit.getMessage()));
    }
  }

  /** The folder below an index that holds spill files, which the caller removes. */
  public static Path spillFolder(Path folder) {
    return folder.resolve("spill");
  }

  /** Whether a part holds the records of several locations, which then have to be spilled. */
  static boolean isMixed(TraceReader reader) {
    return reader.parts().stream().anyMatch(part -> part.location() == TraceReader.Part.MIXED);
  }

  void readParts(double endFraction) throws IOException {
    List<TraceReader.Part> parts = reader.parts();
    // The largest first, so that no core is left alone with one at the end.
    int[] order = new int[parts.size()];
    Arrays.setAll(order, index -> index);
    IntArrays.mergeSort(order, (a, b) -> Long.compare(parts.get(b).bytes(), parts.get(a).bytes()));
    int[] own = !reader.inOneProcess() ? share.of(order) : share.task() == 0 ? order : new int[0];
    long bytes = 0;
    for (int index : own) {
      bytes += parts.get(index).bytes();
    }
    meter.phase(endFraction, bytes);
    run(
        own,
        0,
        (shard, index, damage) -> {
          TraceReader.Part part = parts.get(index);
          ledger.entries.put(part.location(), shard.read(part, damage, meter));
          shard.spill().finish(index, ledger::addChain);
        });
  }

  Map<Integer, MappedFile> finishSpills(Shard.Spill spill) throws IOException {
    Map<Integer, MappedFile> files = new HashMap<>();
    for (Shard shard : shards) {
      files.put(shard.number(), shard.finish(spill));
    }
    return files;
  }

  void indexSpilled(double endFraction, Ledger earlier, Map<Integer, MappedFile> spills)
      throws IOException {
    int[] own = share.of(new IntArrayList(earlier.chains.keySet()).toIntArray());
    long work = 0;
    for (int location : own) {
      List<RecordSpill.Chain> chains = Objects.requireNonNull(earlier.chains.get(location));
      chains.sort(Comparator.comparingInt(RecordSpill.Chain::part));
      work += chains.size();
    }
    meter.phase(endFraction, work);
    run(
        own,
        reader.parts().size(),
        (shard, location, damage) -> {
          List<RecordSpill.Chain> chains = Objects.requireNonNull(earlier.chains.get(location));
          ledger.entries.put(location, shard.replay(location, chains, spills, damage, meter));
        });
  }

  private void run(int[] items, int firstDamageKey, Job job) throws IOException {
    Crew.run(
        shards.size(),
        items.length,
        meter::fail,
        (worker, task) -> {
          Problems damage = new Problems();
          job.run(shards.get(worker), items[task], damage);
          if (!damage.list().isEmpty()) {
            ledger.damage.put(firstDamageKey + items[task], damage.list());
          }
        });
  }

  void match(Ledger earlier, Map<Integer, MappedFile> spills) throws IOException {
    List<MessageMatcher> matchers = new ArrayList<>();
    for (Shard shard : shards) {
      matchers.add(shard.matcher(earlier.mailboxes, spills, ledger.matches));
    }
    List<Integer> receivers = earlier.mailboxes.seal(reader.definitions().build().locations());
    int[] own = share.of(new IntArrayList(receivers).toIntArray());
    meter.phase(1, own.length);
    Crew.run(
        shards.size(),
        own.length,
        meter::fail,
        (worker, task) -> {
          ledger.pairs.put(own[task], matchers.get(worker).match(own[task]));
          meter.advance(1);
        });
  }

  /** Ends the shards, whose folder has this name below the index. */
  void finish(String folderName) throws IOException {
    for (Shard shard : shards) {
      ledger.shards.put(shard.number(), shard.finish(folderName));
      ledger.addEvents(shard.eventsByType());
    }
  }

  @Override
  public void close() throws IOException {
    for (Shard shard : shards) {
      shard.close();
    }
  }
}
