package io.rankline.analysis;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Why any call waits, be it one of MPI or one that has such calls beneath it.
 *
 * @param nanos all the waiting within the call, with that of {@link WaitKind#UNKNOWN}
 * @param chain of its longest wait, or among very many of a long one; empty if there is none
 */
public record CallWaiting(long nanos, Optional<WaitChain> chain) {
  private static final int PARTS = 2048;

  private record Question(int location, Call call) implements Errand<CallWaiting> {
    @Override
    public CallWaiting runOn(Trace trace) {
      Selection range = new Selection(call.startNanos(), call.endNanos(), List.of(location));
      List<WaitRow.Span> spans = spans(trace, range);
      double all = spans.stream().mapToDouble(this::waited).sum();
      while (!spans.isEmpty()) {
        WaitRow.Span most = Collections.max(spans, Comparator.comparingDouble(this::waited));
        Selection part = range.between(start(most), end(most));
        if (most.share() >= 1 || part.equals(range)) {
          return new CallWaiting(
              Math.round(all), Optional.of(trace.whyWaiting(location, start(most))));
        }
        range = part;
        spans = spans(trace, range);
      }
      return new CallWaiting(0, Optional.empty());
    }

    private List<WaitRow.Span> spans(Trace trace, Selection range) {
      return trace.waits(range, PARTS).get(0).spans().stream()
          .filter(span -> waited(span) > 0)
          .toList();
    }

    private double waited(WaitRow.Span span) {
      return span.share() * (double) (end(span) - start(span));
    }

    private long start(WaitRow.Span span) {
      return Math.max(span.startNanos(), call.startNanos());
    }

    private long end(WaitRow.Span span) {
      return Math.min(span.endNanos(), call.endNanos());
    }
  }

  /** Asks a trace, which should be a {@link Trace#repaired} one. */
  public static CallWaiting of(Trace trace, PlacedCall placed) {
    return trace.run(new Question(placed.location(), placed.call()));
  }
}
