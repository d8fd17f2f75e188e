package io.rankline.analysis;

import io.rankline.formats.Formats;
import io.rankline.model.TraceException;
import io.rankline.store.IndexCache;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A folder of indices, such as {@link Traces#defaultCacheFolder}. All in it can be built again. */
public record Cache(Path folder) {
  /**
   * What is kept of one trace.
   *
   * @param trace the real path of its main file; empty for an index that is not finished
   */
  public record Entry(Optional<String> trace, Instant lastUsed, long bytes) {}

  /** Past this size, the indices that were used longest ago are removed. */
  public long boundBytes() throws TraceException {
    return Traces.cache(folder).maxBytes();
  }

  /** Whether the trace at a file or folder opens without being indexed. */
  public boolean holds(Path trace) throws TraceException {
    Formats.Found found = Formats.find(trace);
    return Traces.cache(folder).find(found.format(), found.file()).isPresent();
  }

  /** The entries, the one that was used last first. */
  public List<Entry> entries() throws TraceException {
    return usage().stream().map(Cache::entry).toList();
  }

  /** Removes the entries that pass a test, and returns those among them that are being built. */
  public List<Entry> remove(Predicate<Entry> test) throws TraceException {
    List<Entry> busy = new ArrayList<>();
    for (IndexCache.Usage usage : usage()) {
      if (test.test(entry(usage)) && !Traces.cache(folder).remove(usage)) {
        busy.add(entry(usage));
      }
    }
    return busy;
  }

  private List<IndexCache.Usage> usage() throws TraceException {
    try {
      return Traces.cache(folder).usage();
    } catch (IOException fault) {
      throw TraceException.from(folder, fault);
    }
  }

  private static Entry entry(IndexCache.Usage usage) {
    return new Entry(usage.trace(), usage.lastUsed().toInstant(), usage.bytes());
  }
}
