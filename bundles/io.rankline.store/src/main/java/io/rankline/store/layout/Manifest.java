package io.rankline.store.layout;

import io.rankline.model.Definitions;
import io.rankline.model.Problem;
import java.util.List;
import java.util.Map;

/**
 * The table of contents of an index.
 *
 * @param fingerprint of the trace's files when they were read
 * @param shards by their numbers
 * @param unsizedMessages the matched messages whose size the trace does not record
 */
public record Manifest(
    long fingerprint,
    Definitions definitions,
    List<Problem> problems,
    Map<Integer, ShardFiles> shards,
    List<LocationEntry> locations,
    List<PairList> pairs,
    List<Long> eventsByType,
    long messages,
    long messageBytes,
    long unsizedMessages) {}
