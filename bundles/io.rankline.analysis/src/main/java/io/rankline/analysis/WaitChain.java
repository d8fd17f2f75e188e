package io.rankline.analysis;

import java.util.List;
import java.util.Optional;

/**
 * Why a call waits.
 *
 * @param links the call's own wait, then those that passed the delay on; empty if it does not wait
 * @param cause the work at the chain's end; empty if the records do not lead there
 * @param text the answer in plain sentences
 */
public record WaitChain(List<Link> links, Optional<Cause> cause, String text) {
  /**
   * One wait. Of {@link WaitKind#UNKNOWN}, the partner is inferred.
   *
   * @param waitNanos how long it lasts from the call's start
   * @param partner the location that it waits for; -1 if that is not known
   */
  public record Link(int location, Call call, WaitKind kind, long waitNanos, int partner) {}

  /**
   * What a location did since it was last in step with the one that waits for it.
   *
   * @param region where it spent the most time beyond that one, or {@link Trace#NO_REGION}
   */
  public record Cause(int location, int region, long startNanos, long endNanos, long excessNanos) {}
}
