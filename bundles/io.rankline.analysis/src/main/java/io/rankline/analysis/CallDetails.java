package io.rankline.analysis;

import io.rankline.model.SourceLocation;
import java.util.List;
import java.util.Optional;

/**
 * All that the trace tells of one call.
 *
 * @param path its callers, the outermost first, and last the call itself
 * @param arguments the attributes and parameters of its enter, then the attributes of its leave
 * @param source where its region stands in the program
 */
public record CallDetails(
    PlacedCall call,
    List<Call> path,
    List<Event.Field> arguments,
    Optional<SourceLocation> source) {}
