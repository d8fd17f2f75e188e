package io.rankline.analysis;

import java.util.OptionalDouble;

/**
 * The POP efficiencies, each from 0 to 1, over the ranks or over the threads of a lone process.
 *
 * @param seconds the runtime
 * @param parallel the mean useful time over the runtime
 * @param loadBalance the mean useful time over the longest
 * @param communication the longest useful time over the runtime
 * @param serialisation the longest useful time over the runtime on an ideal network; empty where
 *     records are missing, or only some locations are selected
 * @param transfer the runtime on an ideal network over the real one; empty likewise
 */
public record Efficiency(
    double seconds,
    double parallel,
    double loadBalance,
    double communication,
    OptionalDouble serialisation,
    OptionalDouble transfer) {}
