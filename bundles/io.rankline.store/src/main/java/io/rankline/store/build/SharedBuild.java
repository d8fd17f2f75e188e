package io.rankline.store.build;

import io.rankline.model.Problem;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import io.rankline.store.layout.CheckedFile;
import io.rankline.store.layout.ManifestFile;
import io.rankline.store.layout.MappedFile;
import io.rankline.store.layout.ShardFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Builds one index with several processes that share nothing but a folder. Each stage has a share
 * for each task, which is published by a rename, so a share that fails is done again alone.
 */
public final class SharedBuild {
  /** The most tasks. */
  public static final int MOST_TASKS = 4096;

  private static final String LEDGER = "ledger";
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** The steps, each of which needs all shares of those before. */
  public enum Stage {
    /** Decodes parts of the trace, and indexes the locations that have a part of their own. */
    READ,
    /** Indexes the locations whose records lie in several parts. Most traces have none. */
    SORT,
    /** Matches the messages to some receivers. */
    MATCH
  }

  private final Path file;
  private final Path folder;
  private final int tasks;
  private final Duration patience;
  private final Problems problems = new Problems();
  private final TraceReader reader;

  /**
   * Reads the trace's definitions.
   *
   * @param patience how long a share that is needed may show no sign of life before it is taken
   *     over
   */
  public SharedBuild(TraceFormat format, Path file, Path folder, int tasks, Duration patience)
      throws IOException {
    this.file = file;
    this.folder = folder;
    this.tasks = tasks;
    this.patience = patience;
    reader = format.open(file, problems, Progress.NONE);
    reader.definitions().share(new Journal(Files.createDirectories(scaffold("definitions"))));
  }

  /** The stages that this trace is expected to need. */
  public List<Stage> stages() {
    return IndexBuilder.isMixed(reader)
        ? List.of(Stage.values())
        : List.of(Stage.READ, Stage.MATCH);
  }

  /** The tasks whose share of a stage is not done. */
  public List<Integer> missing(Stage stage) {
    return IntStream.range(0, tasks).filter(task -> !isDone(stage, task)).boxed().toList();
  }

  /** The part of all work that is done, as far as the tasks have reported it. */
  public double fraction() {
    double done = 0;
    for (Stage stage : stages()) {
      double weight = stage == Stage.MATCH ? 0.15 : 0.85 / (stages().size() - 1);
      for (int task = 0; task < tasks; task++) {
        done += weight / tasks * (isDone(stage, task) ? 1 : Heartbeat.fraction(beats(stage, task)));
      }
    }
    return done;
  }

  /** Does a task's share of a stage unless it is done, after waiting for the stages before. */
  public void run(Stage stage, int task, Progress progress) throws IOException {
    if (!isDone(stage, task)) {
      IndexBuilder.explaining(
          file, folder, () -> work(stage, task, gather(stage.ordinal(), task, progress), progress));
    }
  }

  /** Waits for all shares, and makes the folder an index. It reads no event and no message. */
  public void merge(long fingerprint, Progress progress) throws IOException {
    IndexBuilder.explaining(
        file,
        folder,
        () -> {
          Ledger all = gather(Stage.values().length, 0, progress);
          long standIns = reader.definitions().catchUp();
          for (Problem met : all.problems().list()) {
            // Each task counts an undefined id when it first meets it.
            boolean repeats = met.kind() == ProblemKind.UNDEFINED_ID && standIns > 0;
            problems.add(
                met.kind(),
                repeats ? Math.min(standIns, met.count()) : met.count(),
                met::firstPlace);
          }
          Files.deleteIfExists(ManifestFile.in(folder));
          ManifestFile.write(
              folder, all.manifest(fingerprint, reader.definitions().build(), problems));
          return all;
        });
  }

  /** Removes all that only the building needed from a merged index. */
  public static void tidy(Path index) throws IOException {
    Folders.removeTree(IndexBuilder.spillFolder(index));
    try (DirectoryStream<Path> shares = Files.newDirectoryStream(index, Files::isDirectory)) {
      for (Path share : shares) {
        Folders.removeTree(IndexBuilder.spillFolder(share));
        Files.deleteIfExists(share.resolve(LEDGER));
      }
    }
  }

  /** The ledgers of the first so many stages, in one. */
  private Ledger gather(int stages, int ownTask, Progress progress) throws IOException {
    Ledger all = new Ledger();
    for (Stage stage : Arrays.copyOf(Stage.values(), stages)) {
      if (stage != Stage.SORT || !all.chains.isEmpty()) {
        await(stage, ownTask, progress);
        for (int task = 0; task < tasks; task++) {
          all.code(CheckedFile.require(place(stage, task).resolve(LEDGER)));
        }
      }
    }
    return all;
  }

  private void await(Stage stage, int ownTask, Progress progress) throws IOException {
    if (!stages().contains(stage)) {
      run(stage, ownTask, progress); // stray records, for which nobody has been started
    }
    long since = System.nanoTime();
    for (int task = 0; task < tasks; task++) {
      // Nearer neighbours step in sooner, so that not all do so at once.
      long limit =
          patience.toNanos() + patience.toNanos() / 20 * Math.floorMod(task - ownTask, tasks);
      String beat = Heartbeat.last(beats(stage, task));
      for (long seen = beat.isEmpty() ? since : System.nanoTime(); !isDone(stage, task); ) {
        String latest = Heartbeat.last(beats(stage, task));
        if (!latest.equals(beat)) {
          beat = latest;
          seen = System.nanoTime();
        } else if (System.nanoTime() - seen >= limit) {
          run(stage, task, progress);
        } else if (progress.cancelled()) {
          throw new CancellationException();
        } else {
          LockSupport.parkNanos(POLL_NANOS * (1 + tasks / 32));
        }
      }
    }
  }

  private Ledger work(Stage stage, int task, Ledger earlier, Progress progress) throws IOException {
    int mostShards = Math.min(IndexBuilder.MOST_SHARDS, MOST_TASKS / tasks);
    IndexBuilder.Share share =
        new IndexBuilder.Share(
            task, tasks, (stage.ordinal() * tasks + task) * mostShards, mostShards);
    if (stage != Stage.READ) {
      reader.definitions().catchUp();
    }
    Ledger own = new Ledger();
    Path place = place(stage, task);
    try (Heartbeat heartbeat = new Heartbeat(beats(stage, task), progress);
        Draft draft = new Draft(IndexBuilder.spillFolder(folder));
        IndexBuilder builder =
            new IndexBuilder(reader, new Meter(heartbeat), share, draft.folder(), own)) {
      switch (stage) {
        case READ -> builder.readParts(1);
        case SORT -> builder.indexSpilled(1, earlier, spills(earlier, Shard.Spill.RECORDS));
        case MATCH -> builder.match(earlier, spills(earlier, Shard.Spill.MESSAGES));
      }
      for (Shard.Spill spill : Shard.Spill.values()) {
        builder.finishSpills(spill);
      }
      builder.finish(String.valueOf(place.getFileName()));
      CheckedFile.write(draft.folder().resolve(LEDGER), own::code);
      draft.publishAs(place);
    }
    return own;
  }

  private Map<Integer, MappedFile> spills(Ledger earlier, Shard.Spill spill) throws IOException {
    Map<Integer, MappedFile> files = new HashMap<>();
    for (Map.Entry<Integer, ShardFiles> shard : earlier.shards.entrySet()) {
      Path path = spill.file(folder.resolve(shard.getValue().folder()), shard.getKey());
      files.put(shard.getKey(), MappedFile.of(path, path.toFile().length()));
    }
    return files;
  }

  private boolean isDone(Stage stage, int task) {
    return Files.exists(place(stage, task));
  }

  private Path place(Stage stage, int task) {
    return folder.resolve(stage.name().toLowerCase(Locale.ROOT) + "-" + task);
  }

  private Path beats(Stage stage, int task) {
    return scaffold(place(stage, task).getFileName() + ".alive");
  }

  private Path scaffold(String name) {
    return IndexBuilder.spillFolder(folder).resolve(name);
  }
}
