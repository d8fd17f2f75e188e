package io.rankline.store;

import io.rankline.model.Progress;
import io.rankline.model.TraceFormat;
import io.rankline.store.build.Folders;
import io.rankline.store.build.SharedBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The place in a cache where several tasks build one index, or where a team reads it. */
public record SharedIndex(IndexCache cache, TraceFormat format, Path file) {
  /** One build by so many tasks, which each of them opens for itself. */
  public final class Work {
    private final long fingerprint = Fingerprint.of(format, file);
    private final CacheEntry entry = cache.entry(file);
    private final Path folder;
    private final SharedBuild build;

    private Work(int tasks, Duration patience) throws IOException {
      entry.create();
      folder = entry.sharedWork(fingerprint, tasks);
      build = new SharedBuild(format, file, folder, tasks, patience);
    }

    /** The stages and their shares. */
    public SharedBuild build() {
      return build;
    }

    /**
     * A folder beside the index for a scheduler's scripts and logs, which lasts as long as the
     * work.
     */
    public Path notes() throws IOException {
      return Files.createDirectories(folder.resolveSibling(folder.getFileName() + "-jobs"));
    }

    /** Waits for all shares, and publishes the index. */
    public void merge(Progress progress) throws IOException {
      build.merge(fingerprint, progress);
      try (CacheEntry.Lock lock = cache.lock(entry, progress)) {
        if (cache.find(format, file).isPresent()) {
          Folders.removeTree(folder);
          return;
        }
        lock.removeLeftovers();
        Folders.removeTree(entry.index());
        Folders.rename(folder, entry.index());
        SharedBuild.tidy(entry.index());
        CacheEntry.seal(entry.index(), file);
        cache.makeRoomFor(entry);
      }
    }
  }

  /**
   * The place in a folder that the user has named. Nothing is evicted there, and all may read it
   * who may read the folder.
   */
  public static SharedIndex inNamedFolder(Path folder, TraceFormat format, Path file)
      throws IOException {
    IndexCache cache = new IndexCache(folder, Long.MAX_VALUE);
    Files.createDirectories(cache.entry(file).folder());
    return new SharedIndex(cache, format, file);
  }

  /** Reads the trace's definitions, and joins the work of so many tasks. */
  public Work work(int tasks, Duration patience) throws IOException {
    return new Work(tasks, patience);
  }

  /** Lets another cache, which is a user's own, answer with this index. */
  public void linkFrom(IndexCache own, Progress progress) throws IOException {
    CacheEntry from = own.entry(file);
    Path index = cache.entry(file).index().toRealPath();
    try (CacheEntry.Lock lock = own.lock(from, progress)) {
      if (!Files.exists(from.index()) || !Files.isSameFile(from.index(), index)) {
        lock.removeLeftovers();
        Folders.removeTree(from.index());
        Files.createSymbolicLink(from.index(), index);
      }
    }
  }
}
