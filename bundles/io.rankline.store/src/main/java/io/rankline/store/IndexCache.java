package io.rankline.store;

import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.store.build.Draft;
import io.rankline.store.build.Folders;
import io.rankline.store.build.IndexBuilder;
import io.rankline.store.layout.Manifest;
import io.rankline.store.layout.ManifestFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A folder of indices, which the command line and the workbench share. An index is built beside its
 * place and published by a rename, so it is there whole or not at all.
 *
 * @param maxBytes past this size, the indices that were used longest ago are removed
 */
public record IndexCache(Path folder, long maxBytes) {
  /**
   * What the cache holds of one trace.
   *
   * @param trace its main file; empty while it is being indexed, or if that was given up
   * @param bytes with all that was worked out from the index; 0 for a link to a team's index
   */
  public record Usage(Path folder, Optional<String> trace, FileTime lastUsed, long bytes) {}

  /** The index of a trace, if one is there that fits its files as they are now. */
  public Optional<Index> find(TraceFormat format, Path file) throws TraceException {
    try {
      return find(entry(file), Fingerprint.of(format, file));
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
  }

  /**
   * The index of a trace, which is built first if need be, and kept if the cache can be written.
   */
  public Index open(TraceFormat format, Path file, Progress progress) throws TraceException {
    try {
      CacheEntry entry = entry(file);
      long fingerprint = Fingerprint.of(format, file);
      Optional<Index> found = find(entry, fingerprint);
      if (found.isPresent()) {
        return found.get();
      }
      if (entry.canBeWritten()) {
        return build(entry, format, file, fingerprint, progress);
      }
      // Its files stay mapped when their names are gone.
      try (Draft draft = new Draft().sweeping()) {
        Manifest manifest = IndexBuilder.build(format, file, fingerprint, draft.folder(), progress);
        return new Index(draft.folder(), manifest, new Annex(draft.folder(), this));
      }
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
      if (manifest.isEmpty()
          || manifest.get().fingerprint() != fingerprint
          || !Seal.holds(entry.index())) {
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
      Folders.removeTree(entry.index());
      try (Draft draft = new Draft(entry.folder())) {
        Manifest manifest = IndexBuilder.build(format, file, fingerprint, draft.folder(), progress);
        Index index = new Index(draft.folder(), manifest, annex(entry));
        Folders.removeTree(IndexBuilder.spillFolder(draft.folder()));
        CacheEntry.seal(draft.folder(), file);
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

  /** All entries, from the one that was used last to the one that was used longest ago. */
  public List<Usage> usage() throws IOException {
    List<Usage> all = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> paths =
          Files.newDirectoryStream(folder.toAbsolutePath().normalize())) {
        for (Path path : paths) {
          if (CacheEntry.isEntry(path)) {
            CacheEntry entry = new CacheEntry(path);
            FileTime lastUsed = FileTime.fromMillis(path.toFile().lastModified());
            all.add(new Usage(path, entry.trace(), lastUsed, entry.bytes()));
          }
        }
      }
    }
    all.sort((a, b) -> b.lastUsed().compareTo(a.lastUsed()));
    return all;
  }

  /** Removes other entries until the cache is within its bound. */
  void makeRoomFor(CacheEntry kept) throws IOException {
    List<Usage> all = usage();
    long total = 0;
    for (Usage usage : all) {
      total += usage.bytes();
    }
    for (int i = all.size() - 1; i >= 0; i--) {
      Usage usage = all.get(i);
      CacheEntry entry = new CacheEntry(usage.folder());
      // An entry without an index is the remains of a build that failed or was killed.
      boolean spare = total > maxBytes || !Files.exists(entry.index());
      if (spare && !entry.equals(kept) && !entry.isPinned() && remove(usage)) {
        total -= usage.bytes();
      }
    }
  }

  /**
   * Removes an entry, unless it is being built or is not this user's to remove. A process that has
   * its trace open goes on working.
   */
  public boolean remove(Usage usage) {
    CacheEntry entry = new CacheEntry(usage.folder());
    try (CacheEntry.Lock lock = entry.tryLock().orElse(null)) {
      if (lock != null) {
        Folders.removeTree(entry.folder());
      }
      return lock != null;
    } catch (IOException inUse) {
      return false;
    }
  }
}
