package io.rankline.analysis;

import java.util.OptionalLong;

/**
 * How much a selection holds.
 *
 * @param messages those that begin in the range, and that a selected location sends or receives;
 *     empty if the format records none
 * @param messageBytes empty if the size of any of them is not recorded
 */
public record Counts(long events, OptionalLong messages, OptionalLong messageBytes) {}
