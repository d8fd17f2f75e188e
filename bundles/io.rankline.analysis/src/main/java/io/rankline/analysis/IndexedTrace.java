package io.rankline.analysis;

import io.rankline.model.Definitions;
import io.rankline.store.Index;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Manifest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/** Answers the queries from an index on this machine. */
final class IndexedTrace implements Trace {
  private static final int MOST_PIXELS = 1 << 20;

  private final Source source;
  private final TraceInfo info;

  IndexedTrace(Path file, Index index) {
    source = new Source(index, Clocks.RECORDED, () -> false);
    info = describe(file, index);
  }

  private IndexedTrace(Source source, TraceInfo info) {
    this.source = source;
    this.info = info;
  }

  private static TraceInfo describe(Path file, Index index) {
    Manifest manifest = index.manifest();
    Definitions definitions = manifest.definitions();
    List<TraceInfo.LocationInfo> perLocation = new ArrayList<>();
    int declared = 0;
    for (LocationEntry entry : manifest.locations()) {
      declared += definitions.locations().get(perLocation.size()).declared() ? 1 : 0;
      perLocation.add(
          new TraceInfo.LocationInfo(
              entry.events(), entry.maxDepth(), List.copyOf(entry.counters().keySet())));
    }
    boolean hasMessages = !definitions.unrecorded().contains(Definitions.Unrecorded.MESSAGES);
    return new TraceInfo(
        file,
        definitions.format(),
        declared,
        index.events(),
        new TimeBase(index.firstTicks(), definitions.ticksPerSecond(), Clock.RECORDED)
            .nanos(index.lastTicks()),
        (double) (index.lastTicks() - index.firstTicks()) / (double) definitions.ticksPerSecond(),
        hasMessages ? OptionalLong.of(manifest.messages()) : OptionalLong.empty(),
        hasMessages && manifest.unsizedMessages() == 0
            ? OptionalLong.of(manifest.messageBytes())
            : OptionalLong.empty(),
        manifest.problems(),
        manifest.eventsByType(),
        List.copyOf(perLocation),
        index.bytes());
  }

  @Override
  public TraceInfo info() {
    return info;
  }

  @Override
  public Definitions definitions() {
    return source.definitions();
  }

  @Override
  public Selection everything() {
    List<Integer> locations = new ArrayList<>();
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    for (LocationEntry entry : source.index().manifest().locations()) {
      if (entry.events() > 0) {
        TimeBase time = source.time(locations.size());
        first = Math.min(first, time.nanos(entry.origin()));
        last = Math.max(last, time.nanos(entry.origin() + entry.length()));
      }
      locations.add(locations.size());
    }
    return first > last
        ? new Selection(0, 1, locations)
        : new Selection(first, Math.max(last, last + 1), locations);
  }

  @Override
  public Trace withClocks(Clocks clocks) {
    return new IndexedTrace(new Source(source.index(), clocks, source.cancelled()), info);
  }

  @Override
  public Trace cancellableBy(BooleanSupplier cancelled) {
    return new IndexedTrace(new Source(source.index(), source.clocks(), cancelled), info);
  }

  @Override
  public List<TimelineRow> timeline(Selection selection, int pixels) {
    return TimelineQuery.run(source, selection, checked(pixels));
  }

  @Override
  public Thumbnail thumbnail(Selection selection, int pixels, int rows) {
    return ThumbnailQuery.run(source, selection, checked(pixels), checked(rows));
  }

  @Override
  public Arrows arrows(Selection selection, int limit) {
    return new ArrowQuery(source, selection).run(Math.max(1, limit));
  }

  @Override
  public List<Call> callStack(int location, long nanos) {
    return StackQueries.callStack(source, location, nanos);
  }

  @Override
  public List<StackInterval> stackIntervals(
      int location, int level, long fromNanos, long toNanos, int limit) {
    return StackQueries.intervals(source, location, level, fromNanos, toNanos, limit);
  }

  @Override
  public Profile profile(Selection selection) {
    return ProfileQuery.run(source, selection);
  }

  @Override
  public List<CounterSeries> counter(int counter, Selection selection, int pixels) {
    return CounterQueries.series(source, counter, selection, checked(pixels));
  }

  @Override
  public List<CounterSample> counterSamples(int counter, int location, long fromNanos, int limit) {
    return CounterQueries.samples(source, counter, location, fromNanos, limit);
  }

  @Override
  public long eventsBefore(long nanos) {
    return EventQueries.countBefore(source, nanos);
  }

  @Override
  public List<Long> eventsByType(Selection selection) {
    return selection.equals(everything())
        ? info.eventsByType()
        : EventQueries.countByType(source, selection);
  }

  @Override
  public List<Event> events(long firstIndex, int count) {
    return EventQueries.page(source, everything(), firstIndex, count);
  }

  @Override
  public void close() {
    // No file is open. Java 17 unmaps the index when it collects this object.
  }

  private static int checked(int pixels) {
    if (pixels < 1 || pixels > MOST_PIXELS) {
      throw new IllegalArgumentException(
          "a picture has 1 to " + MOST_PIXELS + " pixels a side, not " + pixels);
    }
    return pixels;
  }
}
