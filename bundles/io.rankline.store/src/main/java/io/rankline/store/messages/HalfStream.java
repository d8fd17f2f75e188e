package io.rankline.store.messages;

import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The halves between two processes, merged from all their threads and runs into one order. */
final class HalfStream {
  private final PriorityQueue<Segment> waiting = new PriorityQueue<>();
  private @Nullable Segment head;
  private long rivalTicks;

  HalfStream(List<Segment.Place> places) {
    for (Segment.Place place : places) {
      Segment segment = new Segment(place, waiting.size());
      segment.advance();
      waiting.add(segment);
    }
    takeEarliest();
  }

  /** The segment that stands at the next half; null at the end. */
  @Nullable Segment head() {
    return head;
  }

  /** Moves past the half at which {@code segment}, the head, stands. */
  void advance(Segment segment) {
    boolean more = segment.advance();
    if (!more || segment.ticks() >= rivalTicks) {
      if (more) {
        waiting.add(segment);
      }
      takeEarliest();
    }
  }

  private void takeEarliest() {
    head = waiting.poll();
    Segment rival = waiting.peek();
    rivalTicks = rival == null ? Long.MAX_VALUE : rival.ticks();
  }
}
