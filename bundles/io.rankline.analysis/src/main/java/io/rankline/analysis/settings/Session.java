package io.rankline.analysis.settings;

import io.rankline.analysis.Clock;
import io.rankline.analysis.Clocks;
import io.rankline.analysis.Trace;
import io.rankline.model.Definitions;
import io.rankline.model.TraceException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An analysis that can be saved, and passed to a colleague.
 *
 * @param active the index of the trace in front; 0 if there is none
 */
public record Session(String name, List<OpenTrace> traces, int active) {
  /** What the name of a session's file ends in. */
  public static final String ENDING = ".rankline";

  /** Keeps a copy of the list. */
  public Session {
    traces = List.copyOf(traces);
    if (active < 0 || active >= Math.max(1, traces.size())) {
      throw new IllegalArgumentException("the active trace is not among the open ones");
    }
  }

  /** A stretch of time in nanoseconds since the trace's first record. An instant has no length. */
  public record Range(long fromNanos, long toNanos) {
    /** Refuses a range that ends before it begins. */
    public Range {
      if (toNanos < fromNanos) {
        throw new IllegalArgumentException("a range ends before it begins");
      }
    }
  }

  /**
   * How one trace is shown.
   *
   * @param file its main file. After reading it may not exist, if the trace was not passed on.
   * @param clocks those that are changed, by the trace's own id of the location: see {@link
   *     Session#clocksById} and {@link #clocks(Definitions)}
   * @param views further settings that the views name, such as the call depth
   */
  public record OpenTrace(
      Path file,
      Range zoom,
      Optional<Range> selection,
      RankFilter filter,
      Map<Long, Clock> clocks,
      LegendEdits legend,
      Map<String, String> views) {
    /** Keeps copies of the maps. */
    public OpenTrace {
      clocks = Map.copyOf(clocks);
      views = Map.copyOf(views);
    }

    /** The clocks, for {@link Trace#withClocks}. */
    public Clocks clocks(Definitions definitions) {
      Map<Integer, Clock> changed = new HashMap<>();
      for (int i = 0; i < definitions.locations().size(); i++) {
        Clock clock = clocks.get(definitions.locations().get(i).id());
        if (clock != null) {
          changed.put(i, clock);
        }
      }
      return new Clocks(changed);
    }
  }

  /** Clocks as an {@link OpenTrace} holds them. */
  public static Map<Long, Clock> clocksById(Clocks clocks, Definitions definitions) {
    Map<Long, Clock> byId = new HashMap<>();
    clocks
        .changed()
        .forEach((index, clock) -> byId.put(definitions.locations().get(index).id(), clock));
    return byId;
  }

  /** Reads a session. The exception says what is wrong with a damaged or newer file. */
  public static Session read(Path file) throws TraceException {
    return SessionFile.read(file);
  }

  /**
   * Saves it. It replaces a file only if that is empty, or a session that this release can read.
   */
  public void write(Path file) throws TraceException {
    SessionFile.write(this, file);
  }
}
