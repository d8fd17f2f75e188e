package io.rankline.analysis;

import io.rankline.analysis.thumbnail.SamplePoints;
import io.rankline.analysis.thumbnail.ThumbnailRow;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.Problem;
import io.rankline.model.ProblemKind;
import io.rankline.model.Region;
import io.rankline.model.RegionNames;
import io.rankline.store.RecordCursor;
import io.rankline.store.Track;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;

/** Samples the innermost function of each location at points in time, as OTFAUX does. */
final class ThumbnailRowQuery {
  /** With more events than this between two samples, a search beats decoding them all. */
  private static final int EVENTS_WORTH_A_SEARCH = 48;

  /** The same where the search has to find the whole stack. */
  private static final int EVENTS_WORTH_A_NEW_STACK = 512;

  private static final int RECORDS_BETWEEN_CHECKS = 1 << 16;

  /** In place of a function's id: the frame began before the place that a search led to. */
  private static final long UNSEEN = -1;

  private final Source source;
  private final ThumbnailIds ids;
  private final SamplePoints points;
  private final TimeBase recorded;
  private final boolean sampled;

  /** The label under which an enter carries an id other than its region's; -1 if none does. */
  private final int namesakeLabel;

  /**
   * For OTFAUX every leave ends the innermost function, whichever it names. Where that is not what
   * the index did, the stack has to be replayed from the start.
   */
  private final boolean replays;

  ThumbnailRowQuery(Source source, Selection selection, int width) {
    this.source = source;
    Definitions definitions = source.definitions();
    ids = new ThumbnailIds(definitions);
    long first = source.index().firstTicks();
    long last = source.index().lastTicks();
    recorded = new TimeBase(first, definitions.ticksPerSecond(), Clock.RECORDED);
    // Ticks may be finer than nanoseconds, and the whole run is to mean its very first and last.
    long min = selection.fromNanos() == 0 ? first : recorded.ticks(selection.fromNanos());
    long max =
        selection.toNanos() == recorded.nanos(last) + 1
            ? last
            : recorded.ticks(selection.toNanos());
    points = new SamplePoints(min, Math.max(min, max), width);
    sampled = definitions.unrecorded().contains(Definitions.Unrecorded.CALLS);
    namesakeLabel = ids.isOtf() ? definitions.labels().indexOf(Region.NAMESAKE_ID) : -1;
    replays = ids.isOtf() && mayNotNest(source);
  }

  private static boolean mayNotNest(Source source) {
    return source.definitions().regions().stream()
            .map(Region::name)
            .anyMatch(RegionNames.EZTRACE_FINALIZE::equals)
        || source.index().manifest().problems().stream()
            .map(Problem::kind)
            .anyMatch(kind ->
                kind == ProblemKind.LEAVE_OUT_OF_ORDER || kind == ProblemKind.LEAVE_WITHOUT_ENTER);
  }

  List<ThumbnailRow> rows(List<Integer> locations) {
    List<Integer> listed = locations.stream().filter(ids::hasRow).toList();
    return Cores.byLocations(source, listed, some -> some.stream().map(this::row).toList()).stream()
        .flatMap(List::stream)
        .toList();
  }

  private ThumbnailRow row(int location) {
    long[] ticks = new long[points.width()];
    Arrays.setAll(ticks, sample -> after(location, sample));
    return new ThumbnailRow(
        ids.process(location),
        source.hasCalls(location)
            ? functions(source.track(location), ticks)
            : new int[ticks.length]);
  }

  private int[] functions(Track track, long[] ticks) {
    long events = track.eventsBefore(ticks[ticks.length - 1]) - track.eventsBefore(ticks[0]);
    long apart = replays ? 0 : events / ticks.length;
    if (apart > EVENTS_WORTH_A_SEARCH && !sampled && namesakeLabel < 0) {
      return Arrays.stream(track.innermostBefore(ticks))
          .map(region -> (int) (region < 0 ? ThumbnailRow.NO_FUNCTION : ids.function(region)))
          .toArray();
    }
    int[] functions = new int[ticks.length];
    Walk walk = new Walk(track, replays ? Long.MIN_VALUE : ticks[0]);
    for (int i = 0; i < ticks.length; i++) {
      walk = apart > EVENTS_WORTH_A_NEW_STACK ? new Walk(track, ticks[i]) : walk;
      walk.moveTo(ticks[i]);
      functions[i] = (int) walk.innermost();
    }
    return functions;
  }

  /** A location's first tick that a sample does not see. */
  private long after(int location, int sample) {
    long ticks = points.ticks(sample);
    return source.clocks().of(location).equals(Clock.RECORDED)
        ? Math.max(ticks, ticks + 1)
        : source.time(location).ticksAfter(recorded.nanos(ticks));
  }

  /** Follows a location's stack by the ids of its functions. */
  private final class Walk {
    private final Track track;
    private final RecordCursor records;
    private final LongArrayList functions = new LongArrayList();
    private final LongArrayList starts = new LongArrayList();
    private long namesake = UNSEEN;
    private boolean waiting;
    private int steps;

    Walk(Track track, long fromTicks) {
      this.track = track;
      // The index ends at the last record what is never left, so a search must not pass that.
      records = track.recordsFrom(Math.min(fromTicks, track.origin() + track.entry().length()));
      for (int level = 1; level <= records.depth(); level++) {
        functions.add(namesakeLabel < 0 ? ids.function(records.regionAt(level)) : UNSEEN);
        starts.add(records.startAt(level));
      }
    }

    void moveTo(long ticks) {
      while (waiting || records.next()) {
        waiting = records.ticks() >= ticks;
        if (waiting) {
          return;
        }
        take();
      }
    }

    private void take() {
      if (++steps % RECORDS_BETWEEN_CHECKS == 0) {
        source.checkCancelled();
      }
      if (records.enters()) {
        functions.add(namesake == UNSEEN ? ids.function(records.region()) : namesake);
        starts.add(records.ticks());
        namesake = UNSEEN;
      } else if (records.level() != 0) {
        if (records.isEvent() || sampled) {
          end(replays ? functions.size() : records.level());
        }
      } else if (replays && records.type() == EventKind.LEAVE.ordinal()) {
        end(functions.size());
      } else if (namesakeLabel >= 0
          && !records.isEvent()
          && records.type() == EventKind.ATTRIBUTE.ordinal()
          && records.fields()[0] == namesakeLabel) {
        namesake = records.fields()[2];
      }
    }

    private void end(int level) {
      if (level > 0) {
        functions.removeLong(level - 1);
        starts.removeLong(level - 1);
      }
    }

    long innermost() {
      if (functions.isEmpty()) {
        return ThumbnailRow.NO_FUNCTION;
      }
      int top = functions.size() - 1;
      if (functions.getLong(top) == UNSEEN) {
        Walk earlier = new Walk(track, starts.getLong(top));
        earlier.moveTo(starts.getLong(top) + 1);
        functions.set(top, earlier.functions.getLong(top));
      }
      return functions.getLong(top);
    }
  }
}
