package io.rankline.analysis;

import io.rankline.store.CounterTrack;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The queries on counters. */
final class CounterQueries {
  private CounterQueries() {}

  static List<CounterSeries> series(Source source, int counter, Selection selection, int pixels) {
    List<CounterSeries> series = new ArrayList<>();
    for (int location : selection.locations()) {
      source.checkCancelled();
      CounterTrack.of(source.index(), location, counter)
          .ifPresent(track ->
              series.add(new Steps(source.time(location), selection, pixels).of(location, track)));
    }
    return series;
  }

  static List<CounterSample> samples(
      Source source, int counter, int location, long fromNanos, int limit) {
    TimeBase time = source.time(location);
    long after = time.ticksAfter(fromNanos);
    List<CounterSample> samples = new ArrayList<>();
    Optional<CounterTrack> track = CounterTrack.of(source.index(), location, counter);
    if (track.isPresent() && limit > 0) {
      lastBefore(track.get(), time, after).ifPresent(samples::add);
      track
          .get()
          .scan(
              after,
              after,
              0,
              (ticks, value, _, _) ->
                  samples.size() < limit
                      && samples.add(new CounterSample(time.nanos(ticks), value)));
    }
    return samples;
  }

  private static Optional<CounterSample> lastBefore(CounterTrack track, TimeBase time, long ticks) {
    return track
        .lastBefore(ticks)
        .map(sample -> new CounterSample(time.nanos(sample.ticks()), sample.value()));
  }

  /** Merges the samples of one location into a step for each pixel. */
  private static final class Steps implements CounterTrack.Visitor {
    private final TimeBase time;
    private final long from;
    private final long to;
    private final double ticksPerPixel;
    private final List<CounterSeries.Step> steps = new ArrayList<>();
    private Optional<CounterSample> after = Optional.empty();
    private long pixel = -1;
    private long lastTicks;
    private double last;
    private double least;
    private double most;

    Steps(TimeBase time, Selection selection, int pixels) {
      this.time = time;
      from = time.ticks(selection.fromNanos());
      to = time.ticks(selection.toNanos());
      ticksPerPixel = time.ticksPerPixel(selection, pixels);
    }

    CounterSeries of(int location, CounterTrack track) {
      track.scan(from, to, (long) ticksPerPixel, this);
      endStep();
      return new CounterSeries(location, lastBefore(track, time, from), steps, after);
    }

    @Override
    public boolean step(long ticks, double value, double low, double high) {
      if (ticks >= to) {
        after = Optional.of(new CounterSample(time.nanos(ticks), value));
        return false;
      }
      long at = (long) (((double) ticks - (double) from) / ticksPerPixel);
      if (at != pixel) {
        endStep();
        pixel = at;
        least = low;
        most = high;
      }
      lastTicks = ticks;
      last = value;
      least = Math.min(least, low);
      most = Math.max(most, high);
      return true;
    }

    private void endStep() {
      if (pixel >= 0) {
        steps.add(
            new CounterSeries.Step(new CounterSample(time.nanos(lastTicks), last), least, most));
      }
    }
  }
}
