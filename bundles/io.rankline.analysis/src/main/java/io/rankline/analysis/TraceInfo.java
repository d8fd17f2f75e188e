package io.rankline.analysis;

import io.rankline.model.Problem;
import io.rankline.model.ProblemKind;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/**
 * What a trace holds, by the times as recorded.
 *
 * @param file the main file, also where a folder was opened
 * @param locations the number of timelines that the trace declares
 * @param durationNanos the time of the last record
 * @param seconds the same, not rounded to the nanosecond
 * @param messages those with both a send and a receive; empty if the format records none
 * @param messageBytes their size; empty if the format does not record it
 * @param eventsByType the number of events for each index of {@code Definitions.eventTypes}
 * @param perLocation in the order of {@code Definitions.locations}
 * @param indexBytes the size of the index on disk
 */
public record TraceInfo(
    Path file,
    String format,
    int locations,
    long events,
    long durationNanos,
    double seconds,
    OptionalLong messages,
    OptionalLong messageBytes,
    List<Problem> problems,
    List<Long> eventsByType,
    List<LocationInfo> perLocation,
    long indexBytes) {

  /**
   * What one location holds.
   *
   * @param maxDepth the height of its highest call stack
   * @param counters the indices of the counters that it records
   */
  public record LocationInfo(long events, int maxDepth, List<Integer> counters) {}

  /** False if files are missing or cut off, so that the run may have done more than is known. */
  public boolean isWhole() {
    return problems.stream()
        .map(Problem::kind)
        .noneMatch(kind -> kind == ProblemKind.MISSING_FILE || kind == ProblemKind.TRUNCATED_FILE);
  }
}
