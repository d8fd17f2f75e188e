package io.rankline.store;

import io.rankline.model.Progress;
import io.rankline.store.build.Folders;
import io.rankline.store.layout.CheckedFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder in the cache that belongs to one trace: a lock file, the published index, and what a
 * running or killed build has written so far.
 */
record CacheEntry(Path folder) {
  private static final String SUFFIX = ".rankline";
  private static final String LOCK = "lock";
  private static final String TRACE = "trace";
  private static final String SHARED = "shared-";
  private static final long POLL_MILLIS = 50;

  /** A job may wait this long in a queue. */
  private static final long SHARED_WORK_MILLIS = TimeUnit.DAYS.toMillis(14);

  /** Closing any channel to a file drops the whole process's lock on it, so threads queue here. */
  private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

  /** The right to change an entry. */
  final class Lock implements Closeable {
    private final FileChannel channel;
    private final boolean exclusive;

    private Lock(FileChannel channel, boolean exclusive) {
      this.channel = channel;
      this.exclusive = exclusive;
    }

    /** Removes what killed builds have left. */
    void removeLeftovers() throws IOException {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
        for (Path child : children) {
          if (exclusive
              && !child.equals(index())
              && !child.endsWith(LOCK)
              && !isSharedWork(child)) {
            Folders.removeTree(child);
          }
        }
      }
    }

    @Override
    public void close() throws IOException {
      try {
        channel.close();
      } finally {
        LOCKED.remove(folder);
      }
    }
  }

  static CacheEntry of(Path cache, Path realFile) {
    return new CacheEntry(
        cache.resolve(HexFormat.of().toHexDigits(Fingerprint.of(realFile.toString(), 0)) + SUFFIX));
  }

  /** Whether a path is an entry. Nothing else in the cache folder is ever touched. */
  static boolean isEntry(Path path) {
    return String.valueOf(path.getFileName()).endsWith(SUFFIX) && Files.exists(path.resolve(LOCK));
  }

  /** Where so many tasks build the index together. */
  Path sharedWork(long fingerprint, int tasks) {
    long key = Fingerprint.of(CheckedFile.VERSION + " " + tasks, fingerprint);
    return folder.resolve(SHARED + Long.toHexString(key));
  }

  private static boolean isSharedWork(Path child) {
    return String.valueOf(child.getFileName()).startsWith(SHARED)
        && System.currentTimeMillis() - child.toFile().lastModified() < SHARED_WORK_MILLIS;
  }

  /**
   * Whether it only points to an index elsewhere, or tasks are at work in it. Such an entry stays.
   */
  boolean isPinned() throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return (Files.isSymbolicLink(index()) && Files.exists(index()))
          || children.anyMatch(CacheEntry::isSharedWork);
    } catch (NoSuchFileException | AccessDeniedException notOurs) {
      return true;
    }
  }

  Path index() {
    return folder.resolve("index");
  }

  /** The last step in building an index: notes its trace, and the state of its files. */
  static void seal(Path index, Path trace) throws IOException {
    Files.writeString(index.resolve(TRACE), trace.toRealPath().toString());
    Seal.putOn(index);
  }

  Optional<String> trace() {
    try {
      return Optional.of(Files.readString(index().resolve(TRACE)));
    } catch (IOException unfinished) {
      return Optional.empty();
    }
  }

  long bytes() {
    return Files.isSymbolicLink(index()) ? 0 : Folders.bytesIn(folder);
  }

  boolean canBeWritten() {
    try {
      create();
      return Files.isWritable(folder);
    } catch (IOException readOnly) {
      return false;
    }
  }

  /** Waits until no other thread or process works on the entry. */
  Lock lock(Progress progress) throws IOException {
    while (true) {
      Optional<Lock> lock = tryLock();
      if (lock.isPresent()) {
        return lock.get();
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
      if (progress.cancelled() || Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
    }
  }

  Optional<Lock> tryLock() throws IOException {
    if (!LOCKED.add(folder)) {
      return Optional.empty();
    }
    Lock lock = null;
    try {
      create();
      lock =
          lock(
              FileChannel.open(
                  folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
      return Optional.ofNullable(lock);
    } finally {
      if (lock == null) {
        LOCKED.remove(folder);
      }
    }
  }

  private @Nullable Lock lock(FileChannel channel) throws IOException {
    try {
      // The entry may have been evicted between the opening and the locking.
      if (channel.tryLock() != null && Files.exists(folder.resolve(LOCK))) {
        return new Lock(channel, true);
      }
    } catch (IOException unsupported) {
      // Cluster file systems are often mounted without locks. Builds then only waste each
      // other's time, since each has a folder of its own.
      return new Lock(channel, false);
    }
    channel.close();
    return null;
  }

  /** Makes the folder, for this user alone, unless it is there. */
  void create() throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
  }
}
