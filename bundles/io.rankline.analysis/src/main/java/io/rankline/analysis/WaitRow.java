package io.rankline.analysis;

import java.util.List;

/** The waiting of one location, resolved to about a pixel. */
public record WaitRow(int location, List<Span> spans) {
  /**
   * One wait, or those of a pixel.
   *
   * @param kind of several waits, that of the one in the middle of their time
   * @param share the part of the span that is waiting: 1 for a single wait
   */
  public record Span(long startNanos, long endNanos, WaitKind kind, double share) {}
}
