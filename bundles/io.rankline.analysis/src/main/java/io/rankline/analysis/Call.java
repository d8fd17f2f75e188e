package io.rankline.analysis;

/** One instance of a region. A call that never ends is closed at its location's last record. */
public record Call(int region, long startNanos, long endNanos) {}
