package io.rankline.store.layout;

import io.rankline.model.Definitions;
import io.rankline.model.Problem;
import java.nio.file.Path;
import java.util.List;

/**
 * The table of contents of an index.
 *
 * @param fingerprint of the trace's files when they were read
 * @param fileSizes of the events and the summaries of each shard in turn
 * @param unsizedMessages the matched messages whose size the trace does not record
 */
public record Manifest(
    long fingerprint,
    Definitions definitions,
    List<Problem> problems,
    List<Long> fileSizes,
    List<LocationEntry> locations,
    List<PairList> pairs,
    List<Long> eventsByType,
    long messages,
    long messageBytes,
    long unsizedMessages) {

  /** The file of a shard that holds {@link Blocks}. */
  public static Path eventsFile(Path folder, int shard) {
    return folder.resolve("events-" + shard);
  }

  /** The file of a shard that holds trees, sums, counters and messages. */
  public static Path summariesFile(Path folder, int shard) {
    return folder.resolve("summaries-" + shard);
  }
}
