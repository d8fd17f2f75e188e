package io.rankline.store.layout;

import java.nio.file.Path;

/**
 * The two files that one thread has written, with their sizes.
 *
 * @param folder below that of the index; empty for that folder itself
 */
public record ShardFiles(String folder, long eventBytes, long summaryBytes) {
  /** The file of a shard that holds {@link Blocks}. */
  public static Path events(Path folder, int shard) {
    return folder.resolve("events-" + shard);
  }

  /** The file of a shard that holds trees, sums, counters and messages. */
  public static Path summaries(Path folder, int shard) {
    return folder.resolve("summaries-" + shard);
  }
}
