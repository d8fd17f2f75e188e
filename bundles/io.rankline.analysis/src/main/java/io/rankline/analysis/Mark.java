package io.rankline.analysis;

import io.rankline.model.EventKind;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * An event that a timeline draws apart from calls and messages.
 *
 * @param type the index in {@code Definitions.eventTypes}
 * @param endNanos the end of a collective; for the others the same as the start
 * @param peer the location at the other end of a copy, or the root of a collective
 * @param bytes those copied, or those that the location sends in a collective
 */
public record Mark(
    int location,
    Kind kind,
    int type,
    long startNanos,
    long endNanos,
    OptionalInt peer,
    OptionalLong bytes) {
  /** What a mark stands for. */
  public enum Kind {
    /** A lone event that the program's author wanted to see. */
    MARKER,
    COLLECTIVE,
    /** A copy to a GPU, or a one-sided write. */
    PUT,
    /** A copy from a GPU, or a one-sided read. */
    GET,
    IO,
    /** Any other lone event, such as a thread's fork. */
    OTHER;

    /** The kind of mark that events of a kind make, if they make one. */
    public static Optional<Kind> of(EventKind kind) {
      return Optional.ofNullable(
          switch (kind) {
            case MARKER -> MARKER;
            case COLLECTIVE, COLLECTIVE_BEGIN -> COLLECTIVE;
            case PUT -> PUT;
            case GET -> GET;
            case IO -> IO;
            case OTHER, FORK, JOIN -> OTHER;
            default -> null;
          });
    }
  }
}
