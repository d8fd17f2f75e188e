package io.rankline.analysis;

import io.rankline.model.Definitions;
import io.rankline.store.Index;
import io.rankline.store.layout.LocationEntry;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** Times as Upshot gives them: seconds on the trace's own clock, through the changes made to it. */
record LogfileClocks(Index index, Clocks clocks) {
  LogfileClocks offset(List<Integer> locations, double seconds) {
    long nanos = nanos(seconds);
    return with(locations, clock -> clock.offset(nanos));
  }

  LogfileClocks skew(List<Integer> locations, double fixedTime, double factor) {
    long fixedNanos = nanos(fixedTime - origin());
    return factor == 1 ? this : with(locations, clock -> clock.skew(fixedNanos, factor));
  }

  private LogfileClocks with(List<Integer> locations, Function<Clock, Clock> change) {
    return new LogfileClocks(index, clocks.with(locations, change));
  }

  private static long nanos(double seconds) {
    if (!(Math.abs(seconds * 1e9) < 0x1p62)) {
      throw new IllegalArgumentException("a clock cannot be changed by " + seconds + " s");
    }
    return Math.round(seconds * 1e9);
  }

  double start() {
    return bounds(Definitions.STATED_START, false).min().orElse(0);
  }

  double end() {
    return bounds(Definitions.STATED_END, true).max().orElse(0);
  }

  private DoubleStream bounds(String property, boolean ofEnd) {
    String stated = index.manifest().definitions().properties().get(property);
    DoubleStream.Builder bounds = DoubleStream.builder();
    for (int location = 0; location < index.manifest().locations().size(); location++) {
      LocationEntry entry = index.manifest().locations().get(location);
      if (entry.events() > 0) {
        bounds.add(seconds(location, entry.origin() + (ofEnd ? entry.length() : 0)));
      }
      if (stated != null) {
        bounds.add(seconds(location, Math.round(Double.parseDouble(stated) * ticksPerSecond())));
      }
    }
    return bounds.build();
  }

  double seconds(int location, long ticks) {
    return clocks.changed().containsKey(location)
        ? origin() + time(location).exactNanos(ticks) / 1e9
        : (double) ticks / ticksPerSecond();
  }

  double duration(int location, long fromTicks, long toTicks) {
    TimeBase time = time(location);
    return (time.exactNanos(toTicks) - time.exactNanos(fromTicks)) / 1e9;
  }

  private TimeBase time(int location) {
    return new TimeBase(index.firstTicks(), ticksPerSecond(), clocks.of(location));
  }

  private double origin() {
    return (double) index.firstTicks() / ticksPerSecond();
  }

  private long ticksPerSecond() {
    return index.manifest().definitions().ticksPerSecond();
  }
}
