package io.rankline.model;

/** Follows a long task, and can stop it. Both methods are called from any thread. */
public interface Progress {
  /** Shows nothing and never cancels. */
  Progress NONE = _ -> {};

  /** Reports the part that is done, rising from 0 to 1. Calls do not overlap. */
  void advance(double fraction);

  /** Whether the task should stop, which it does with a {@code CancellationException}. */
  default boolean cancelled() {
    return false;
  }
}
