package io.rankline.analysis;

import io.rankline.model.Counter;
import io.rankline.store.CounterTrack;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Turns the samples of a counter into a level that is steady from one sample to the next: its rate
 * if it accumulates, else its value. It adds that up in pixels, and belongs to one thread.
 */
final class CounterLevels implements CounterTrack.Visitor {
  private static final int SAMPLES_BETWEEN_CHECKS = 1 << 16;

  private final Source source;
  private final int index;
  private final Counter counter;
  private final Selection selection;
  private final double nanosPerPixel;

  /** By pixel: the level times the nanoseconds that it holds, and those nanoseconds. */
  private final double[] areas;

  private final double[] covered;
  private double least;
  private double most;
  private TimeBase time;

  /** The sample before, in nanoseconds from the start of the range; NaN before the first. */
  private double since;

  private double previous;
  private int steps;

  private CounterLevels(Source source, int index, Selection selection, int pixels) {
    this.source = source;
    this.index = index;
    this.selection = selection;
    counter = source.definitions().counters().get(index);
    nanosPerPixel = ((double) selection.toNanos() - (double) selection.fromNanos()) / pixels;
    areas = new double[pixels];
    covered = new double[pixels];
    time = source.time(0);
  }

  static CounterGrid grid(
      Source source, int counter, Selection selection, int width, int mostRows) {
    List<List<Integer>> rows = Source.folded(recording(source, counter, selection), mostRows);
    CounterGrid grid =
        new CounterGrid(width, source.definitions().counters().get(counter).accumulates(), rows);
    Cores.byRows(
        source,
        rows,
        1,
        (from, to) -> {
          CounterLevels levels = new CounterLevels(source, counter, selection, width);
          for (int row = from; row < to; row++) {
            levels.fill(grid, row);
          }
          return levels;
        });
    return grid;
  }

  static List<CounterSummary> summaries(Source source, int counter, Selection selection) {
    return Cores.byLocations(
            source,
            recording(source, counter, selection),
            some -> {
              CounterLevels levels = new CounterLevels(source, counter, selection, 1);
              return some.stream().map(levels::summary).flatMap(Optional::stream).toList();
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static List<Integer> recording(Source source, int counter, Selection selection) {
    return selection.locations().stream()
        .filter(location -> source.track(location).entry().counters().containsKey(counter))
        .toList();
  }

  private void fill(CounterGrid grid, int row) {
    for (int location : grid.locations(row)) {
      scan(location);
      for (int pixel = 0; pixel < areas.length; pixel++) {
        if (covered[pixel] > 0) {
          grid.add(row, pixel, areas[pixel] / covered[pixel]);
        }
      }
    }
    grid.finish(row);
  }

  private Optional<CounterSummary> summary(int location) {
    scan(location);
    OptionalDouble increase =
        counter.accumulates() ? OptionalDouble.of(areas[0] / 1e9) : OptionalDouble.empty();
    return covered[0] > 0
        ? Optional.of(new CounterSummary(location, least, areas[0] / covered[0], most, increase))
        : Optional.empty();
  }

  private void scan(int location) {
    source.checkCancelled();
    Arrays.fill(areas, 0);
    Arrays.fill(covered, 0);
    least = Double.POSITIVE_INFINITY;
    most = Double.NEGATIVE_INFINITY;
    time = source.time(location);
    since = Double.NaN;
    CounterTrack track = CounterTrack.of(source.index(), location, index).orElseThrow();
    long from = time.ticks(selection.fromNanos());
    // From the first sample of its tick, as several in one tick may each add to the counter.
    from = track.lastBefore(from).map(CounterTrack.Sample::ticks).orElse(from);
    track.scan(from, from, 0, this);
    if (!counter.accumulates() && counter.scope() != Counter.Scope.SINCE_LAST) {
      hold(since, offset(source.index().lastTicks() + 1), previous);
    }
  }

  private double offset(long ticks) {
    return time.exactNanos(ticks) - (double) selection.fromNanos();
  }

  @Override
  public boolean step(long ticks, double value, double low, double high) {
    if (++steps % SAMPLES_BETWEEN_CHECKS == 0) {
      source.checkCancelled();
    }
    double now = offset(ticks);
    double amount =
        switch (counter.scope()) {
          case SINCE_LAST -> value;
          case UNTIL_NEXT -> previous;
          case SINCE_START, POINT -> counter.accumulates() ? value - previous : previous;
        };
    if (now > since) {
      hold(since, now, counter.accumulates() ? amount * 1e9 / (now - since) : amount);
    } else if (now == since
        && counter.accumulates()
        && now >= 0
        && now < nanosPerPixel * areas.length) {
      areas[pixelOf(now)] += amount * 1e9; // it grew within one tick, at no rate that can be told
    }
    since = now;
    previous = value;
    return now < nanosPerPixel * areas.length;
  }

  private int pixelOf(double offset) {
    return Math.min(areas.length - 1, (int) (offset / nanosPerPixel));
  }

  /** The inner loop of a grid: plain comparisons are cheaper than {@code Math.min} on doubles. */
  private void hold(double start, double end, double level) {
    double length = nanosPerPixel * areas.length;
    double from = start < 0 ? 0 : start;
    double to = end > length ? length : end;
    if (!(from < to) || Double.isNaN(level)) {
      return;
    }
    least = level < least ? level : least;
    most = level > most ? level : most;
    int pixel = pixelOf(from);
    for (double border = (pixel + 1) * nanosPerPixel; border < to; ) {
      areas[pixel] += level * (border - from);
      covered[pixel] += border - from;
      from = border;
      border = (++pixel + 1) * nanosPerPixel;
    }
    areas[pixel] += level * (to - from);
    covered[pixel] += to - from;
  }
}
