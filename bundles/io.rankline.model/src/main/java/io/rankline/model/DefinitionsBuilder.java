package io.rankline.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects definitions and hands out their indices. Parts that are read side by side may add to it,
 * as when a record names a region that was never defined.
 */
public final class DefinitionsBuilder {
  /**
   * The one list of what several processes add to their equal definitions, which numbers it alike.
   */
  public interface SharedAdditions {
    /** The label or definition at a position, if a process has put one there. */
    Optional<Object> at(int position);

    /** Puts one at a position, unless another process is quicker. */
    void offer(int position, Object addition);
  }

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
  private @Nullable SharedAdditions shared;
  private final Map<Object, Integer> sharedIndices = new HashMap<>();
  private int sharedCount;
  private int sharedStandIns;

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
    return addLocation(_ -> location);
  }

  /** Adds the next row, which is made from the index that it gets. */
  public synchronized int addLocation(IntFunction<Location> fromIndex) {
    return add(() -> fromIndex.apply(locations.size()));
  }

  /** Adds a region, unless one of its name exists, and returns the index of that name. */
  public synchronized int addRegion(Region region) {
    return regionsByName.containsKey(region.name()) ? putRegion(region) : add(() -> region);
  }

  private int putRegion(Region region) {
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
    return add(() -> counter);
  }

  /** Adds a communicator. */
  public synchronized int addCommunicator(Communicator communicator) {
    return add(() -> communicator);
  }

  /** Adds a calling context. */
  public synchronized int addContext(CallingContext context) {
    return append(contexts, context);
  }

  /** Adds a type of record. Its kind is {@code MARKER}, {@code IO} or {@code OTHER}. */
  public synchronized int addEventType(EventType type) {
    return add(() -> type);
  }

  /** The index of a text, which is added if it is new. */
  public synchronized int label(String text) {
    Integer known = labelsByText.get(text);
    return known != null ? known : add(() -> text);
  }

  /** From now on, agrees with other processes on the index of each addition. */
  public synchronized void share(SharedAdditions additions) {
    shared = additions;
  }

  /**
   * Takes all that other processes have added. Returns how many of all additions stand in for
   * undefined ids.
   */
  public synchronized int catchUp() {
    SharedAdditions additions = Objects.requireNonNull(shared);
    for (Optional<Object> next = additions.at(sharedCount);
        next.isPresent();
        next = additions.at(++sharedCount)) {
      Object addition = next.get();
      sharedIndices.put(identity(addition), put(addition));
      sharedStandIns += addition instanceof String || addition instanceof EventType ? 0 : 1;
    }
    return sharedStandIns;
  }

  private int add(Supplier<Object> addition) {
    SharedAdditions additions = shared;
    if (additions == null) {
      return put(addition.get());
    }
    while (true) {
      catchUp();
      Integer known = sharedIndices.get(identity(addition.get()));
      if (known != null) {
        return known;
      }
      additions.offer(sharedCount, addition.get());
    }
  }

  /** A location holds its own index, so only its id tells it. */
  private static Object identity(Object addition) {
    return addition instanceof Location location ? location.id() : addition;
  }

  private int put(Object addition) {
    if (addition instanceof Location location) {
      return append(locations, location);
    } else if (addition instanceof Region region) {
      return putRegion(region);
    } else if (addition instanceof Counter counter) {
      return append(counters, counter);
    } else if (addition instanceof Communicator communicator) {
      return append(communicators, communicator);
    } else if (addition instanceof EventType type) {
      return append(eventTypes, type);
    }
    labelsByText.put((String) addition, labels.size());
    return append(labels, (String) addition);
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
