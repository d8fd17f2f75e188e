package io.rankline.tmf.core;

import io.rankline.analysis.CounterSample;
import io.rankline.analysis.StackInterval;
import io.rankline.analysis.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values of one attribute over time, in the times of the queries. */
interface History {
  /** A value from a start up to an end that is left out. Either may be unbounded. */
  record Stretch(long startNanos, long endNanos, @Nullable Object value) {}

  /**
   * From 1 to {@code limit} stretches without gaps, the first of which holds {@code fromNanos}.
   * Those from {@code toNanos} on are not needed.
   */
  List<Stretch> stretches(long fromNanos, long toNanos, int limit);

  static History constant(@Nullable Object value) {
    List<Stretch> always = List.of(new Stretch(Long.MIN_VALUE, Long.MAX_VALUE, value));
    return (_, _, _) -> always;
  }

  /** One level of a call stack, which is null while the level is empty. */
  static History stack(
      Trace queries, int location, int level, Function<StackInterval, Object> value) {
    return (from, to, limit) ->
        queries.stackIntervals(location, level, from, to, limit).stream()
            .map(interval ->
                new Stretch(
                    interval.startNanos(),
                    interval.endNanos(),
                    interval.region() == Trace.NO_REGION ? null : value.apply(interval)))
            .toList();
  }

  /** A counter, where each sample holds until the next. */
  static History counter(Trace queries, int location, int counter) {
    return (from, _, limit) -> {
      List<CounterSample> samples = queries.counterSamples(counter, location, from, limit + 1);
      List<Stretch> stretches = new ArrayList<>();
      long start = Long.MIN_VALUE;
      Double value = null;
      for (CounterSample sample : samples) {
        if (sample.nanos() > Math.max(start, from)) {
          stretches.add(new Stretch(start, sample.nanos(), value));
        }
        start = sample.nanos();
        value = sample.value();
      }
      if (samples.size() <= limit) {
        stretches.add(new Stretch(start, Long.MAX_VALUE, value));
      }
      return stretches.subList(0, Math.min(limit, stretches.size()));
    };
  }
}
