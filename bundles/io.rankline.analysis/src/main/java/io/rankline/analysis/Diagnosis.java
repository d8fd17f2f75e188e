package io.rankline.analysis;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Where a selection loses time, and why.
 *
 * @param selection the part of the asked one in which the trace has records
 * @param findings the worst first; never empty
 * @param culprits the costliest first; empty for a balanced run
 * @param gainSeconds how much shorter the run is without the excess of all culprits; empty if there
 *     are none
 * @param efficiency empty if no selected thread has records in the range
 * @param clocks the repair that gave the clocks in use, or else their violations
 * @param unknowns sentences on what the trace does not tell
 */
public record Diagnosis(
    Selection selection,
    List<Finding> findings,
    List<Culprit> culprits,
    OptionalDouble gainSeconds,
    Waiting waiting,
    Optional<Efficiency> efficiency,
    PathProfile criticalPath,
    ClockRepair clocks,
    List<String> unknowns) {}
