package io.rankline.model;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that a trace says apart from its timed records. Records and queries name an element by its
 * index in one of these lists.
 *
 * @param format the id of the format, such as "otf2"
 * @param locations in the order of rows: by rank, then by thread
 * @param labels texts that records refer to
 * @param unrecorded what the format cannot tell, and what must therefore be shown as unknown
 * @param properties free facts to show, such as the creator
 */
public record Definitions(
    String format,
    long ticksPerSecond,
    List<Location> locations,
    List<Region> regions,
    List<Counter> counters,
    List<Communicator> communicators,
    List<CallingContext> contexts,
    List<EventType> eventTypes,
    List<String> labels,
    Set<Unrecorded> unrecorded,
    Map<String, String> properties) {

  /** The colour of something that the trace gives none. */
  public static final int NO_COLOR = -1;

  /** The property that holds when the run began, in seconds, in a trace that states it. */
  public static final String STATED_START = "Stated start (s)";

  /** The same for its end. */
  public static final String STATED_END = "Stated end (s)";

  /** Something that a format does not record. */
  public enum Unrecorded {
    /**
     * The trace is sampled. Its only records are samples, each of which holds until the next. All
     * contexts are defined before they are read, and each after its parent.
     */
    CALLS,
    MESSAGES
  }

  /** The names of the regions' groups, in the order in which they first occur. */
  public List<String> groups() {
    return regions.stream().map(Region::group).distinct().toList();
  }
}
