package io.rankline.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;

/**
 * Collects definitions and hands out their indices. Parts that are read side by side may add to it,
 * as when a record names a region that was never defined.
 */
public final class DefinitionsBuilder {
  private final String format;
  private final List<Location> locations = new ArrayList<>();
  private final List<Region> regions = new ArrayList<>();
  private final Map<String, Integer> regionsByName = new HashMap<>();
  private final List<Counter> counters = new ArrayList<>();
  private final List<Communicator> communicators = new ArrayList<>();
  private final List<CallingContext> contexts = new ArrayList<>();
  private final List<EventType> eventTypes = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();
  private final Map<String, Integer> labelsByText = new HashMap<>();
  private final Set<Definitions.Unrecorded> unrecorded = new TreeSet<>();
  private final Map<String, String> properties = new LinkedHashMap<>();
  private long ticksPerSecond = 1_000_000_000;
  private volatile int regionCount;

  /** Starts the definitions of a trace in the format with this id. */
  public DefinitionsBuilder(String format) {
    this.format = format;
    for (EventKind kind : EventKind.values()) {
      eventTypes.add(kind.standardType());
    }
  }

  /** Sets the resolution of the trace's clock. The default is a nanosecond. */
  public synchronized void ticksPerSecond(long ticks) {
    ticksPerSecond = ticks;
  }

  /** Adds the next row. */
  public synchronized int addLocation(Location location) {
    return append(locations, location);
  }

  /** Adds the next row, which is made from the index that it gets. */
  public synchronized int addLocation(IntFunction<Location> fromIndex) {
    return addLocation(fromIndex.apply(locations.size()));
  }

  /** Adds a region, unless one of its name exists, and returns the index of that name. */
  public synchronized int addRegion(Region region) {
    Integer known = regionsByName.putIfAbsent(region.name(), regions.size());
    if (known == null) {
      regions.add(region);
      regionCount = regions.size();
      return regions.size() - 1;
    }
    Region first = regions.get(known);
    if (!Objects.equals(first.source(), region.source())) {
      // Namesakes in different places: either place would be wrong for some calls.
      regions.set(
          known,
          new Region(
              first.id(),
              first.name(),
              first.group(),
              first.kind(),
              null,
              first.color(),
              first.style()));
    }
    return known;
  }

  /** Adds a counter. */
  public synchronized int addCounter(Counter counter) {
    return append(counters, counter);
  }

  /** Adds a communicator. */
  public synchronized int addCommunicator(Communicator communicator) {
    return append(communicators, communicator);
  }

  /** Adds a calling context. */
  public synchronized int addContext(CallingContext context) {
    return append(contexts, context);
  }

  /** Adds a type of record. Its kind is {@code MARKER}, {@code IO} or {@code OTHER}. */
  public synchronized int addEventType(EventType type) {
    return append(eventTypes, type);
  }

  /** The index of a text, which is added if it is new. */
  public synchronized int label(String text) {
    Integer known = labelsByText.putIfAbsent(text, labels.size());
    return known != null ? known : append(labels, text);
  }

  /** Notes that the trace cannot tell something. */
  public synchronized void unrecorded(Definitions.Unrecorded what) {
    unrecorded.add(what);
  }

  /** Notes a fact to show, unless it is blank. */
  public synchronized void property(String name, String value) {
    if (!value.isBlank()) {
      properties.put(name, value.strip());
    }
  }

  /** The number of regions so far. Cheap enough to poll. */
  public int regionCount() {
    return regionCount;
  }

  /** The number of locations so far. */
  public synchronized int locationCount() {
    return locations.size();
  }

  /** The region at an index. */
  public synchronized Region region(int index) {
    return regions.get(index);
  }

  /** The location at an index. */
  public synchronized Location location(int index) {
    return locations.get(index);
  }

  /** The counter at an index. */
  public synchronized Counter counter(int index) {
    return counters.get(index);
  }

  /** The definitions so far. */
  public synchronized Definitions build() {
    return new Definitions(
        format,
        ticksPerSecond,
        List.copyOf(locations),
        List.copyOf(regions),
        List.copyOf(counters),
        List.copyOf(communicators),
        List.copyOf(contexts),
        List.copyOf(eventTypes),
        List.copyOf(labels),
        Set.copyOf(unrecorded),
        Collections.unmodifiableMap(new LinkedHashMap<>(properties)));
  }

  private static <T> int append(List<T> list, T element) {
    list.add(element);
    return list.size() - 1;
  }
}
