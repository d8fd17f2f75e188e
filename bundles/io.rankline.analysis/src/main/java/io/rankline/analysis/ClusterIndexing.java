package io.rankline.analysis;

import io.rankline.formats.Formats;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.store.IndexCache;
import io.rankline.store.SharedIndex;
import io.rankline.store.build.SharedBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Indexes a trace with several processes that share a file system, or into a folder that a team
 * reads. The work has stages, with a share of each for each task. Shares that are done are kept, so
 * after a failure the same calls do only what is missing.
 */
public final class ClusterIndexing {
  /** The most tasks. */
  public static final int MOST_TASKS = SharedBuild.MOST_TASKS;

  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final IndexCache own;
  private final SharedIndex place;

  /** The work of a number of tasks. Each process gets its own from {@link ClusterIndexing#by}. */
  public final class Tasks {
    private final SharedIndex.Work work;

    private Tasks(SharedIndex.Work work) {
      this.work = work;
    }

    /** The names of the stages, in order. */
    public List<String> stages() {
      return work.build().stages().stream()
          .map(stage -> stage.name().toLowerCase(Locale.ROOT))
          .toList();
    }

    /** The tasks whose share of a stage is not done. */
    public List<Integer> missing(String stage) {
      return work.build().missing(stageOf(stage));
    }

    /** The part of the work that is done, from 0 to 1. */
    public double fraction() {
      return work.build().fraction();
    }

    /** A folder for a scheduler's scripts and logs. */
    public Path notes() throws IOException {
      return work.notes();
    }

    /**
     * Does one task's share of a stage. It waits for the stages before, and takes over a share of
     * those that has shown no sign of life for a minute.
     */
    public void run(String stage, int task, Progress progress) throws IOException {
      unlessIndexed(() -> work.build().run(stageOf(stage), task, progress));
    }

    /** Waits for all shares likewise, and publishes the index. */
    public void merge(Progress progress) throws IOException {
      unlessIndexed(() -> work.merge(progress));
    }
  }

  private interface Step {
    void run() throws IOException;
  }

  private ClusterIndexing(IndexCache own, SharedIndex place) {
    this.own = own;
    this.place = place;
  }

  /**
   * Prepares to index the trace at a file or folder.
   *
   * @param cacheFolder the user's own cache
   * @param teamFolder where the index is to be instead, for all who may read that folder
   */
  public static ClusterIndexing of(Path trace, Path cacheFolder, @Nullable Path teamFolder)
      throws TraceException {
    Formats.Found found = Formats.find(trace);
    IndexCache own = Traces.cache(cacheFolder);
    try {
      return new ClusterIndexing(
          own,
          teamFolder == null
              ? new SharedIndex(own, found.format(), found.file())
              : SharedIndex.inNamedFolder(teamFolder, found.format(), found.file()));
    } catch (IOException fault) {
      throw TraceException.from(Objects.requireNonNull(teamFolder), fault);
    }
  }

  /** The bytes of the trace's files. */
  public long traceBytes() throws IOException {
    return place.format().files(place.file()).stream()
        .mapToLong(file -> file.toFile().length())
        .sum();
  }

  /** Whether the index is in its place. */
  public boolean isIndexed() throws TraceException {
    return place.cache().find(place.format(), place.file()).isPresent();
  }

  /** Reads the trace's definitions, and joins the work of 1 to {@link #MOST_TASKS} tasks. */
  public Tasks by(int tasks) throws TraceException {
    if (tasks < 1 || tasks > MOST_TASKS) {
      throw new TraceException(
          place.file(), "can be indexed by 1 to " + MOST_TASKS + " tasks, not " + tasks);
    }
    try {
      return new Tasks(place.work(tasks, PATIENCE));
    } catch (IOException fault) {
      throw TraceException.from(place.cache().folder(), fault);
    }
  }

  /**
   * Builds the index in this process unless it is there, and lets the user's cache answer with it.
   */
  public void finish(Progress progress) throws TraceException {
    place.cache().open(place.format(), place.file(), progress);
    if (!isIndexed()) {
      throw new TraceException(
          place.cache().folder(), "cannot be written, or the trace has changed meanwhile");
    }
    try {
      place.linkFrom(own, progress);
    } catch (IOException fault) {
      throw TraceException.from(own.folder(), fault);
    }
  }

  /** A task that was taken for dead loses its folder when the others finish, which is no fault. */
  private void unlessIndexed(Step step) throws TraceException {
    try {
      step.run();
    } catch (IOException fault) {
      if (!isIndexed()) {
        throw TraceException.from(place.cache().folder(), fault);
      }
    }
  }

  private static SharedBuild.Stage stageOf(String name) {
    return SharedBuild.Stage.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
