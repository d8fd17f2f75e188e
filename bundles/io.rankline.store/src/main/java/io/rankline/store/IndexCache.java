package io.rankline.store;

import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.store.build.Draft;
import io.rankline.store.build.IndexBuilder;
import io.rankline.store.layout.Manifest;
import io.rankline.store.layout.ManifestFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A folder of indices, which the command line and the workbench share. An index is built beside its
 * place and published by a rename, so it is there whole or not at all.
 *
 * @param maxBytes past this size, the indices that were used longest ago are removed
 */
public record IndexCache(Path folder, long maxBytes) {
  private record Usage(CacheEntry entry, FileTime lastUsed, long bytes) {}

  /** The index of a trace, if one is there that fits its files as they are now. */
  public Optional<Index> find(TraceFormat format, Path file) throws TraceException {
    try {
      return find(entry(file), Fingerprint.of(format, file));
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
  }

  /** The index of a trace, which is built first if need be. */
  public Index open(TraceFormat format, Path file, Progress progress) throws TraceException {
    try {
      CacheEntry entry = entry(file);
      long fingerprint = Fingerprint.of(format, file);
      Optional<Index> found = find(entry, fingerprint);
      return found.isPresent() ? found.get() : build(entry, format, file, fingerprint, progress);
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
  }

  CacheEntry entry(Path file) throws IOException {
    return CacheEntry.of(folder.toAbsolutePath().normalize(), file.toRealPath());
  }

  private Optional<Index> find(CacheEntry entry, long fingerprint) {
    try {
      Optional<Manifest> manifest = ManifestFile.read(entry.index());
      if (manifest.isEmpty() || manifest.get().fingerprint() != fingerprint) {
        return Optional.empty();
      }
      Index index = new Index(entry.index(), manifest.get(), annex(entry));
      // Fails in a cache that is only read, where nothing is evicted either.
      entry.folder().toFile().setLastModified(System.currentTimeMillis());
      return Optional.of(index);
    } catch (IOException missingOrCut) {
      return Optional.empty();
    }
  }

  private Index build(
      CacheEntry entry, TraceFormat format, Path file, long fingerprint, Progress progress)
      throws IOException {
    try (CacheEntry.Lock lock = lock(entry, progress)) {
      Optional<Index> builtMeanwhile = find(entry, fingerprint);
      if (builtMeanwhile.isPresent()) {
        return builtMeanwhile.get();
      }
      lock.removeLeftovers();
      Draft.removeTree(entry.index());
      try (Draft draft = new Draft(entry.folder())) {
        Manifest manifest = IndexBuilder.build(format, file, fingerprint, draft.folder(), progress);
        Index index = new Index(draft.folder(), manifest, annex(entry));
        Draft.removeTree(IndexBuilder.spillFolder(draft.folder()));
        draft.publishAs(entry.index());
        makeRoomFor(entry);
        return index;
      }
    }
  }

  private Annex annex(CacheEntry entry) {
    return new Annex(entry.index(), this);
  }

  CacheEntry.Lock lock(CacheEntry entry, Progress progress) throws TraceException {
    try {
      return entry.lock(progress);
    } catch (IOException fault) {
      TraceException described =
          new TraceException(
              folder, "cannot keep an index in this folder; name another in RANKLINE_CACHE");
      described.initCause(fault);
      throw described;
    }
  }

  /** Removes other entries until the cache is within its bound. */
  void makeRoomFor(CacheEntry kept) throws IOException {
    List<Usage> others = new ArrayList<>();
    long total = Files.isSymbolicLink(kept.index()) ? 0 : usage(kept).bytes();
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(folder.toAbsolutePath().normalize())) {
      for (Path path : entries) {
        if (!path.equals(kept.folder())
            && CacheEntry.isEntry(path)
            && !new CacheEntry(path).isPinned()) {
          Usage usage = usage(new CacheEntry(path));
          others.add(usage);
          total += usage.bytes();
        }
      }
    }
    others.sort((a, b) -> a.lastUsed().compareTo(b.lastUsed()));
    for (Usage usage : others) {
      // An entry without an index is the remains of a build that failed or was killed.
      if ((total > maxBytes || usage.bytes() == 0) && evict(usage.entry())) {
        total -= usage.bytes();
      }
    }
  }

  private static Usage usage(CacheEntry entry) {
    FileTime lastUsed = FileTime.fromMillis(entry.folder().toFile().lastModified());
    return new Usage(entry, lastUsed, bytesIn(entry.index().toFile()));
  }

  private static long bytesIn(File folder) {
    long bytes = 0;
    for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
      bytes += file.isDirectory() ? bytesIn(file) : file.length();
    }
    return bytes;
  }

  /** Removes an entry, unless it is being built or is not this user's to remove. */
  private static boolean evict(CacheEntry entry) {
    try (CacheEntry.Lock lock = entry.tryLock().orElse(null)) {
      if (lock != null) {
        Draft.removeTree(entry.folder());
      }
      return lock != null;
    } catch (IOException inUse) {
      return false;
    }
  }
}
