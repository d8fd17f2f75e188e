package io.rankline.analysis;

import io.rankline.model.Definitions;
import java.util.List;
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

  /** The same trace seen through other clocks. Nothing is rebuilt, and it needs no closing. */
  Trace withClocks(Clocks clocks);

  /**
   * The same trace, with queries that end in a {@code CancellationException} once {@code cancelled}
   * is true. It needs no closing.
   */
  Trace cancellableBy(BooleanSupplier cancelled);

  /** For each selected location, its innermost region over time, resolved to about a pixel. */
  List<TimelineRow> timeline(Selection selection, int pixels);

  /** The timeline on a grid. With more locations than {@code rows}, neighbours share a row. */
  Thumbnail thumbnail(Selection selection, int pixels, int rows);

  /**
   * The messages that are under way in the range, and that a selected location sends or receives.
   * If there are more than {@code limit}, at most that many arrows stand for them as bundles.
   */
  Arrows arrows(Selection selection, int limit);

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

  /** Exact time by region and by group. A range counts the calls that begin in it. */
  Profile profile(Selection selection);

  /** A counter on each selected location that records it, reduced to {@code pixels} steps. */
  List<CounterSeries> counter(int counter, Selection selection, int pixels);

  /**
   * Up to {@code limit} samples of a counter in the order of time, from the last one at or before
   * {@code fromNanos}, or from the first if there is none as early.
   */
  List<CounterSample> counterSamples(int counter, int location, long fromNanos, int limit);

  /** The number of events before an instant, which is the index of the first at or after it. */
  long eventsBefore(long nanos);

  /**
   * The number of events in a selection for each index of {@code Definitions.eventTypes}. The index
   * has these sums for the whole trace only, so for a part this skims the selected records.
   */
  List<Long> eventsByType(Selection selection);

  /** Up to {@code count} events from an index on, in the order of time and then of location. */
  List<Event> events(long firstIndex, int count);

  /** Lets go of the index. */
  @Override
  void close();
}
