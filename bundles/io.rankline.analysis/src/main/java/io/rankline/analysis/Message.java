package io.rankline.analysis;

import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * A send with its receive.
 *
 * @param communicator its index, if the trace records one
 */
public record Message(
    int sender,
    int receiver,
    long sendNanos,
    long receiveNanos,
    OptionalInt communicator,
    OptionalLong tag,
    OptionalLong bytes) {}
