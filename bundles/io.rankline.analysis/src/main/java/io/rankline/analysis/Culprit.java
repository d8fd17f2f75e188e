package io.rankline.analysis;

import java.util.List;
import java.util.OptionalDouble;

/**
 * Excess work that keeps others waiting.
 *
 * @param rank that of the first location
 * @param locations one, or several that are slow alike, the costliest first
 * @param region {@link Trace#NO_REGION} for time outside all regions
 * @param work the region's name, with the calls around the stretch where only MPI is traced
 * @param costSeconds the waiting that it causes on all locations, at first hand or passed on
 * @param excessSeconds how much longer the first location spends there than its peers
 * @param sinceNanos where the excess begins
 * @param untilNanos where it ends
 * @param gainSeconds how much shorter the run is without this excess; empty beyond the first few
 * @param example the costliest instance, on the culprit and on one that waits for it
 * @param doesFewerTasks whether it is a worker whose share others take over, so that nobody waits,
 *     and its cost is its own excess
 */
public record Culprit(
    int rank,
    List<Integer> locations,
    int region,
    String work,
    double costSeconds,
    double excessSeconds,
    long sinceNanos,
    long untilNanos,
    OptionalDouble gainSeconds,
    Selection example,
    boolean doesFewerTasks) {}
