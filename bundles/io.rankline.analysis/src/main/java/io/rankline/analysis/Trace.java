package io.rankline.analysis;

import io.rankline.analysis.thumbnail.ThumbnailRow;
import io.rankline.model.Definitions;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * An opened trace: the one query interface behind the views, the state system and the command line.
 * Get one from {@link Traces}.
 *
 * <p>Times are nanoseconds since the trace's first record, as recorded, and ranges leave out their
 * end. Locations, regions and counters are indices into {@link #definitions}. The cost of a query
 * follows what it asks for, not the length of the trace. Any thread may ask.
 */
public interface Trace extends AutoCloseable {
  /** In place of a region: no region is open. */
  int NO_REGION = -1;

  /** In place of a level of the call stack: whichever is the innermost. */
  int INNERMOST = 0;

  /** What the trace holds, and what is wrong with it. */
  TraceInfo info();

  /** The locations, regions, counters and types of record. */
  Definitions definitions();

  /** All locations, from the first record to just past the last, by this trace's clocks. */
  Selection everything();

  /** From when to when each location has records, whatever this trace's clocks. */
  Extent extent();

  /** Makes the queries of an errand where the trace is. */
  default <T> T run(Errand<T> errand) {
    return errand.runOn(this);
  }

  /** The same trace seen through other clocks. Nothing is rebuilt, and it needs no closing. */
  Trace withClocks(Clocks clocks);

  /**
   * The same trace, with queries that end in a {@code CancellationException} once {@code cancelled}
   * is true. It needs no closing.
   */
  Trace cancellableBy(BooleanSupplier cancelled);

  /**
   * The same trace without some regions, event types and messages, in place of what this one hides.
   * A hidden region folds into its caller in timelines, thumbnails, shares, profiles, call trees
   * and call stacks, and levels count only the frames that are left. {@link #stackIntervals},
   * {@link #info} and the events by index stay as recorded. It needs no closing.
   */
  Trace hiding(Hidden hidden);

  /**
   * The same trace with call stacks cut off below a depth, in {@link #timeline}, {@link #thumbnail}
   * and {@link #kindShares}. Where a stack is not that deep, they show its innermost call. It needs
   * no closing.
   *
   * @param depth 1 for the outermost calls, or {@link #INNERMOST} to cut nothing
   */
  Trace cutAtDepth(int depth);

  /**
   * Like {@link #cutAtDepth}, but where a stack is not that deep they show no region. These are the
   * rows of a location that is opened into its call stack.
   */
  Trace atLevel(int level);

  /** For each selected location, its innermost region over time, resolved to about a pixel. */
  List<TimelineRow> timeline(Selection selection, int pixels);

  /**
   * The timeline on a grid. With more locations than {@code rows}, neighbours share a row. Where
   * thousands do so with tens of millions of events, calls shorter than a few pixels blend. From 16
   * to a row on, its shares are those of all, and its dominant region that of a sample.
   */
  Thumbnail thumbnail(Selection selection, int pixels, int rows);

  /**
   * For each selected location, the records that hold at the left edges of so many pixels, or all
   * in the range if it has no more events than pixels. A row also has the record before the first
   * of these, and the one that follows the range. What lies between two probes is missed, so
   * pictures are better made from {@link #timeline}. Hidden regions stay as recorded.
   */
  List<SampledRow> sample(Selection selection, int pixels);

  /**
   * The rows of an OTFAUX {@code .thumb} file: for each selected location, the innermost function
   * as recorded at {@code width} instants, under its {@link ThumbnailIds}. Unlike {@link
   * #thumbnail}, it misses what happens between them.
   */
  List<ThumbnailRow> thumbnailRows(Selection selection, int width);

  /**
   * The exact seconds for which {@link #timeline} shows each region that it shows at all. It
   * decodes the selection. Unless stacks are cut off, {@link #profile} has the same as exclusive
   * times.
   */
  Map<Integer, Double> shownSeconds(Selection selection);

  /** How the selected locations divide among the kinds of region, in each pixel of the range. */
  KindShares kindShares(Selection selection, int pixels);

  /**
   * The lone events, markers, collectives and copies that begin in the range: for each location,
   * pixel and kind the first, by location and then by time. Each wanted kind that the trace holds
   * but a pixel lacks makes it decode that pixel, so ask for the rows in sight. {@link
   * #events(Selection, int)} has their fields.
   */
  List<Mark> marks(Selection selection, int pixels, Set<Mark.Kind> kinds);

  /**
   * The messages that are under way in the range, and that a selected location sends or receives.
   * If there are more than {@code limit}, at most that many arrows stand for them as bundles.
   */
  Arrows arrows(Selection selection, int limit);

  /**
   * Exact sums of messages by sending and receiving rank, with neighbours folded into at most so
   * many rows and columns. These hold the scope's senders and receivers, or all ranks if either end
   * is enough.
   */
  MessageMatrix messageMatrix(MessageScope scope, int cellsPerSide);

  /** The messages by size. It decodes them all. */
  MessageSizes messageSizes(MessageScope scope);

  /**
   * The {@code limit} lowest tags that occur, with -1 for messages without one. It decodes them
   * all.
   */
  List<Long> messageTags(MessageScope scope, int limit);

  /** The {@code limit} messages that begin first, in that order. */
  List<Message> messages(MessageScope scope, int limit);

  /** The message whose arrow passes closest to a point, if one is within reach. */
  Optional<Message> nearestMessage(Pointer pointer);

  /** The calls that are open at an instant, the outermost first, with their true start and end. */
  List<Call> callStack(int location, long nanos);

  /**
   * What one level of a location's call stack holds over time: up to {@code limit} intervals, gaps
   * included, from the one that holds {@code fromNanos} to the one that holds {@code toNanos - 1}.
   * An interval ends at each enter and leave that changes the level, and is never empty.
   *
   * @param level 1 for the outermost, or {@link #INNERMOST}, which every enter and leave changes
   */
  List<StackInterval> stackIntervals(
      int location, int level, long fromNanos, long toNanos, int limit);

  /**
   * The call that is open at an instant, with its callers, arguments and source line.
   *
   * @param level 1 for the outermost, or {@link #INNERMOST}
   */
  Optional<CallDetails> callAt(int location, long nanos, int level);

  /**
   * The first call of a region that begins in the selection, and after an instant, or at it on a
   * location with a higher index. Pass a call's start and location to step on, or -1 to include the
   * instant. Of a location's calls that begin in the same nanosecond, the longest stands for all.
   */
  Optional<PlacedCall> nextCall(int region, Selection selection, long nanos, int location);

  /**
   * The same backwards: the last call that begins before an instant, or at it on a lower location.
   */
  Optional<PlacedCall> previousCall(int region, Selection selection, long nanos, int location);

  /** Exact time by region and by group. A range counts the calls that begin in it. */
  Profile profile(Selection selection);

  /** The {@link #profile}, with the least, mean and most of each row across ranks. */
  Balance balance(Selection selection);

  /**
   * The time of each selected location in a region, a group or all, in the order of the selection.
   * Sort it to order rows by time in a region.
   */
  List<Usage> profileByLocation(Selection selection, Subject subject);

  /** The same for each rank that has calls, summed over its selected locations, by rising rank. */
  List<Usage> profileByRank(Selection selection, Subject subject);

  /**
   * The time by call path, in the {@code mostNodes} paths with the most. It decodes the whole
   * selection.
   */
  CallTree callTree(Selection selection, int mostNodes);

  /**
   * The calls of a region that begin in the selection, by duration in at most so many bins, and the
   * longest. It decodes the stretches in which the region is called.
   */
  Durations durations(int region, Selection selection, int bins);

  /** A counter on each selected location that records it, reduced to {@code pixels} steps. */
  List<CounterSeries> counter(int counter, Selection selection, int pixels);

  /**
   * Up to {@code limit} samples of a counter in the order of time, from the last one at or before
   * {@code fromNanos}, or from the first if there is none as early.
   */
  List<CounterSample> counterSamples(int counter, int location, long fromNanos, int limit);

  /**
   * A counter, as a rate if it accumulates, on the selected locations that record it. With more of
   * those than {@code rows}, neighbours share a row. A counter that accumulates grows evenly
   * between its samples.
   */
  CounterGrid counterGrid(int counter, Selection selection, int pixels, int rows);

  /** The same over the whole range, for each selected location whose samples speak of it. */
  List<CounterSummary> counterSummaries(int counter, Selection selection);

  /** The number of events, messages and bytes in a selection. */
  Counts counts(Selection selection);

  /** The number of events before an instant, which is the index of the first at or after it. */
  long eventsBefore(long nanos);

  /**
   * The number of events in a selection for each index of {@code Definitions.eventTypes}. The index
   * has these sums for the whole trace only, so for a part this skims the selected records.
   */
  List<Long> eventsByType(Selection selection);

  /** Up to {@code count} events from an index on, in the order of time and then of location. */
  List<Event> events(long firstIndex, int count);

  /**
   * The first {@code count} events of a selection that are not hidden. Their indices count from 0.
   */
  List<Event> events(Selection selection, int count);

  /**
   * Writes the trace, by its clocks, as a new one. What it hides is written too. The output appears
   * whole or not at all, also if this is cancelled, which ends it in a {@code
   * CancellationException}.
   */
  Conversion.Result convert(Conversion conversion, Progress progress) throws TraceException;

  /**
   * Clocks that put this trace's messages and collectives in a possible order; its own if they are.
   * The first call may read the whole trace, and its result is kept with the index.
   *
   * @throws java.io.UncheckedIOException if the cache cannot be written, as do the next five
   */
  ClockRepair clockRepair(ClockRepair.Check check);

  /**
   * The same trace by the clocks of a thorough {@link #clockRepair}. Ask this one for all that
   * compares times across ranks, as the next four do. It needs no closing.
   */
  default Trace repaired() {
    return withClocks(clockRepair(ClockRepair.Check.THOROUGH).clocks());
  }

  /**
   * The waiting in a selection, its causes, which may lie on any location, and the efficiencies.
   * The first of these four queries by some clocks reads the whole trace. After that, this one
   * costs in proportion to the communication calls in the range.
   */
  Diagnosis diagnose(Selection selection);

  /** For each selected location, when its calls wait, resolved to about a pixel. */
  List<WaitRow> waits(Selection selection, int pixels);

  /** The run's critical path within a selection, in the order of time, to about a pixel. */
  List<PathSegment> criticalPath(Selection selection, int pixels);

  /** Why the call that is open at an instant waits: the chain back to the work that is late. */
  WaitChain whyWaiting(int location, long nanos);

  /** The ranks of a selection in groups that behave alike, the largest first. */
  List<RankGroup> rankGroups(Selection selection);

  /** Lets go of the index. */
  @Override
  void close();
}
