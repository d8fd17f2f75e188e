package io.rankline.model;

/**
 * All damage of one kind in a trace.
 *
 * @param firstPlace where it first occurs: a file with an offset or line, or a location
 */
public record Problem(ProblemKind kind, long count, String firstPlace) {}
