package io.rankline.analysis;

import io.rankline.analysis.diagnosis.Diagnostics;
import io.rankline.analysis.thumbnail.ThumbnailRow;
import io.rankline.model.Definitions;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.store.Index;
import io.rankline.store.layout.LocationEntry;
import io.rankline.store.layout.Manifest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Answers the queries from an index on this machine. */
final class IndexedTrace implements Trace {
  private static final int MOST_PIXELS = 1 << 20;

  private final Source source;
  private final TraceInfo info;

  IndexedTrace(Path file, Index index) {
    source = new Source(index);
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
    return extent().by(source.clocks());
  }

  @Override
  public Extent extent() {
    TimeBase time =
        new TimeBase(source.index().firstTicks(), definitions().ticksPerSecond(), Clock.RECORDED);
    List<Extent.Lifetime> lifetimes = new ArrayList<>();
    int location = 0;
    for (LocationEntry entry : source.index().manifest().locations()) {
      if (entry.events() > 0) {
        double first = time.exactNanos(entry.origin());
        double last = time.exactNanos(entry.origin() + entry.length());
        lifetimes.add(new Extent.Lifetime(location, first, last));
      }
      location++;
    }
    return new Extent(location, lifetimes);
  }

  @Override
  public Trace withClocks(Clocks clocks) {
    return new IndexedTrace(source.with(clocks), info);
  }

  @Override
  public Trace cancellableBy(BooleanSupplier cancelled) {
    return new IndexedTrace(source.with(cancelled), info);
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
  public List<SampledRow> sample(Selection selection, int pixels) {
    return SampleQuery.run(source, selection, checked(pixels));
  }

  @Override
  public List<ThumbnailRow> thumbnailRows(Selection selection, int width) {
    return new ThumbnailRowQuery(source, selection, width).rows(selection.locations());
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
    return new ProfileQuery(source, selection).total();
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
  public Trace hiding(Hidden hidden) {
    return new IndexedTrace(source.with(hidden), info);
  }

  @Override
  public Trace cutAtDepth(int depth) {
    return new IndexedTrace(source.showing(depth, true), info);
  }

  @Override
  public Trace atLevel(int level) {
    return new IndexedTrace(source.showing(level, false), info);
  }

  @Override
  public Map<Integer, Double> shownSeconds(Selection selection) {
    return ShownTimeQuery.run(source, selection);
  }

  @Override
  public KindShares kindShares(Selection selection, int pixels) {
    return KindSharesQuery.run(source, selection, checked(pixels));
  }

  @Override
  public List<Mark> marks(Selection selection, int pixels, Set<Mark.Kind> kinds) {
    return new MarkQuery(source, selection, checked(pixels), kinds).run();
  }

  @Override
  public Optional<CallDetails> callAt(int location, long nanos, int level) {
    return CallDetailsQuery.at(source, location, nanos, level);
  }

  @Override
  public Optional<PlacedCall> nextCall(int region, Selection selection, long nanos, int location) {
    return new CallSearch(source, region, false).from(selection, nanos, location);
  }

  @Override
  public Optional<PlacedCall> previousCall(
      int region, Selection selection, long nanos, int location) {
    return new CallSearch(source, region, true).from(selection, nanos, location);
  }

  @Override
  public Balance balance(Selection selection) {
    return new ProfileQuery(source, selection).balance();
  }

  @Override
  public List<Usage> profileByLocation(Selection selection, Subject subject) {
    return new ProfileQuery(source, selection).byLocation(subject);
  }

  @Override
  public List<Usage> profileByRank(Selection selection, Subject subject) {
    return new ProfileQuery(source, selection).byRank(subject);
  }

  @Override
  public CallTree callTree(Selection selection, int mostNodes) {
    return CallTreeQuery.run(source, selection, mostNodes);
  }

  @Override
  public Durations durations(int region, Selection selection, int bins) {
    return DurationQuery.run(source, region, selection, checked(bins));
  }

  @Override
  public MessageMatrix messageMatrix(MessageScope scope, int cellsPerSide) {
    return new MessageQueries(source, scope).matrix(checked(cellsPerSide));
  }

  @Override
  public MessageSizes messageSizes(MessageScope scope) {
    return new MessageQueries(source, scope).sizes();
  }

  @Override
  public List<Long> messageTags(MessageScope scope, int limit) {
    return new MessageQueries(source, scope).tags(limit);
  }

  @Override
  public List<Message> messages(MessageScope scope, int limit) {
    return limit < 1 ? List.of() : new MessageQueries(source, scope).first(limit);
  }

  @Override
  public Optional<Message> nearestMessage(Pointer pointer) {
    return NearestMessage.to(source, pointer);
  }

  @Override
  public CounterGrid counterGrid(int counter, Selection selection, int pixels, int rows) {
    return CounterLevels.grid(source, counter, selection, checked(pixels), checked(rows));
  }

  @Override
  public List<CounterSummary> counterSummaries(int counter, Selection selection) {
    return CounterLevels.summaries(source, counter, selection);
  }

  @Override
  public Counts counts(Selection selection) {
    return EventQueries.counts(source, selection);
  }

  @Override
  public List<Event> events(Selection selection, int count) {
    return EventQueries.first(source, selection, count);
  }

  @Override
  public Conversion.Result convert(Conversion conversion, Progress progress) throws TraceException {
    return Converter.run(source, info.file(), conversion, progress);
  }

  @Override
  public ClockRepair clockRepair(ClockRepair.Check check) {
    return source.diagnostics().repair(source.run(), check);
  }

  @Override
  public Diagnosis diagnose(Selection selection) {
    return source.diagnostics().diagnose(source.run(), selection);
  }

  @Override
  public List<WaitRow> waits(Selection selection, int pixels) {
    return source.diagnostics().waits(source.run(), selection, checked(pixels));
  }

  @Override
  public List<PathSegment> criticalPath(Selection selection, int pixels) {
    return source.diagnostics().criticalPath(source.run(), selection, checked(pixels));
  }

  @Override
  public WaitChain whyWaiting(int location, long nanos) {
    return source.diagnostics().why(source.run(), location, nanos);
  }

  @Override
  public List<RankGroup> rankGroups(Selection selection) {
    return Diagnostics.groups(source.run(), selection);
  }

  @Override
  public void close() {
    // No file is open. The collector unmaps the index, since a query may still be reading it.
  }

  private static int checked(int pixels) {
    if (pixels < 1 || pixels > MOST_PIXELS) {
      throw new IllegalArgumentException(
          "a picture has 1 to " + MOST_PIXELS + " pixels a side, not " + pixels);
    }
    return pixels;
  }
}
