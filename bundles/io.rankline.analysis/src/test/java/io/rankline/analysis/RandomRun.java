package io.rankline.analysis;

import io.rankline.model.Counter;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.Location;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.Region;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import io.rankline.model.ValueType;
import io.rankline.store.IndexCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A seeded run with all that makes indexing hard: recursion, deep stacks, calls of no length,
 * leaves out of order or without an enter, long silences, times that step back, and lost messages.
 * It is its own trace format, so it reaches the store without a file.
 */
final class RandomRun implements TraceFormat {
  /** One record. {@code subject} is a region, a peer or a counter. */
  record Item(EventKind kind, long ticks, int subject, long tag, long value, long request) {}

  static final int COUNTERS = 2;
  static final int ACCUMULATING = 1;

  private static final List<String> GROUPS =
      List.of("Application", "MPI", "OpenMP", "Solver", "I/O");

  final long ticksPerSecond;
  final List<Region> regions = new ArrayList<>();
  final List<List<Item>> locations = new ArrayList<>();

  /** The number of locations in a process. The first of them is their endpoint. */
  final int threads;

  private final Random random;
  private final boolean mixed;

  RandomRun(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    ticksPerSecond = pick(1_000_000_000L, 1_000_000_000L, 1_000_000L, 2_599_998_123L);
    threads = pick(1, 1, 2);
    mixed = random.nextInt(3) == 0;
    for (int count = pick(1, 5, 40, 700); regions.size() < count; ) {
      regions.add(
          Region.of(
              regions.size(),
              "f" + regions.size(),
              GROUPS.get(random.nextInt(GROUPS.size())),
              null));
    }
    int count = threads * (1 + random.nextInt(3));
    long start = pick(0L, 5_000_000_000_000L, -1000L);
    int length = pick(30, 700, 9000, 40_000);
    while (locations.size() < count) {
      locations.add(
          location(
              start + random.nextInt(500),
              random.nextInt(8) == 0 ? 0 : random.nextInt(length),
              count));
    }
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private List<Item> location(long start, int length, int locationCount) {
    List<Item> items = new ArrayList<>();
    List<Integer> stack = new ArrayList<>();
    List<Long> posted = new ArrayList<>();
    int usualDepth = pick(2, 6, 600);
    int damage = pick(10_000_000, 300, 20);
    int silences = pick(10_000_000, 2000, 40);
    int otherPercent = pick(0, 15, 60, 98);
    long ticks = start;
    while (items.size() < length) {
      ticks +=
          random.nextInt(silences) == 0
              ? 1L << random.nextInt(40)
              : pick(0, 1, random.nextInt(200));
      boolean damaged = random.nextInt(damage) == 0;
      long stamp = damaged && !items.isEmpty() && random.nextInt(4) == 0 ? ticks - 300 : ticks;
      // The program moves through its functions, as real ones do from phase to phase.
      int region = (items.size() / 50 + random.nextInt(12)) % regions.size();
      if (random.nextInt(100) < otherPercent) {
        items.add(other(stamp, locationCount, posted));
      } else if (damaged) {
        int left =
            stack.isEmpty() || random.nextBoolean()
                ? region
                : stack.get(random.nextInt(stack.size()));
        if (stack.contains(left)) {
          stack.remove(stack.lastIndexOf(left));
        }
        items.add(new Item(EventKind.LEAVE, stamp, left, 0, 0, 0));
      } else if (random.nextInt(usualDepth + stack.size()) < usualDepth) {
        stack.add(region);
        items.add(
            new Item(
                EventKind.ENTER,
                stamp,
                region,
                0,
                random.nextInt(10) == 0 ? 1 + items.size() : 0,
                0));
      } else {
        int top = stack.removeLast();
        items.add(
            new Item(
                EventKind.LEAVE, stamp, random.nextBoolean() ? top : EventSink.INNERMOST, 0, 0, 0));
      }
    }
    return items;
  }

  private Item other(long ticks, int locationCount, List<Long> posted) {
    int peer = endpoint(random.nextInt(locationCount));
    long tag = random.nextInt(3);
    switch (random.nextInt(7)) {
      case 0, 1:
        return new Item(
            EventKind.SEND, ticks, peer, tag, pick(0L, 800L, 5_000_000_000L), EventSink.UNKNOWN);
      case 2, 3:
        long request =
            posted.isEmpty() ? EventSink.UNKNOWN : posted.remove(random.nextInt(posted.size()));
        return new Item(EventKind.RECEIVE, ticks, peer, tag, 0, request);
      case 4:
        posted.add(random.nextLong() >>> 1);
        return new Item(EventKind.RECEIVE_POST, ticks, 0, 0, 0, posted.getLast());
      case 5:
        return new Item(pick(EventKind.MARKER, EventKind.PUT, EventKind.IO), ticks, 0, 0, 0, peer);
      default:
        return new Item(
            EventKind.COUNTER, ticks, random.nextInt(COUNTERS), 0, random.nextInt(2000) - 1000, 0);
    }
  }

  int endpoint(int location) {
    return location - location % threads;
  }

  /** Indexes the run in a new folder below {@code scratch}. */
  Trace open(Path scratch) throws IOException {
    Path file = Files.createTempFile(scratch, "run", "");
    return new IndexedTrace(
        file, new IndexCache(scratch.resolve("cache"), 0).open(this, file, Progress.NONE));
  }

  @Override
  public String id() {
    return "random";
  }

  @Override
  public boolean recognises(Path file, byte[] head) {
    return false;
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) {
    DefinitionsBuilder definitions = new DefinitionsBuilder(id());
    definitions.ticksPerSecond(ticksPerSecond);
    regions.forEach(definitions::addRegion);
    definitions.label("argument");
    for (int i = 0; i < COUNTERS; i++) {
      definitions.addCounter(
          new Counter(
              i,
              "c" + i,
              "",
              i == ACCUMULATING,
              i == ACCUMULATING ? Counter.Scope.SINCE_START : Counter.Scope.POINT,
              ValueType.SIGNED,
              1));
    }
    List<TraceReader.Part> parts = new ArrayList<>();
    for (int i = 0; i < locations.size(); i++) {
      definitions.addLocation(
          new Location(
              i,
              "thread " + i,
              "rank " + i / threads,
              "",
              Location.Kind.THREAD,
              i / threads,
              i % threads,
              endpoint(i),
              true));
      List<Item> items = locations.get(i);
      int cut = mixed ? items.size() / 3 : items.size();
      parts.add(new Slice(mixed ? TraceReader.Part.MIXED : i, i, items.subList(0, cut)));
      if (mixed) {
        parts.add(new Slice(TraceReader.Part.MIXED, i, items.subList(cut, items.size())));
      }
    }
    return new TraceReader(definitions, parts);
  }

  private record Slice(int location, int owner, List<Item> items) implements TraceReader.Part {
    /** Large enough for each core to get a shard. */
    @Override
    public long bytes() {
      return 1000L * items.size();
    }

    @Override
    public void read(TraceReader.Output output) {
      EventSink sink = output.sink(owner);
      for (Item item : items) {
        if (item.kind() == EventKind.ENTER && item.value() != 0) {
          sink.attribute(item.ticks(), 0, ValueType.SIGNED, item.value());
        }
        switch (item.kind()) {
          case ENTER -> sink.enter(item.ticks(), item.subject());
          case LEAVE -> sink.leave(item.ticks(), item.subject());
          case SEND ->
              sink.send(
                  item.ticks(),
                  item.subject(),
                  EventSink.UNKNOWN,
                  item.tag(),
                  item.value(),
                  item.request());
          case RECEIVE ->
              sink.receive(
                  item.ticks(), item.subject(), EventSink.UNKNOWN, item.tag(), 0, item.request());
          case COUNTER -> sink.counter(item.ticks(), item.subject(), item.value());
          default ->
              sink.record(item.kind().ordinal(), item.ticks(), new long[] {item.request()}, 1);
        }
      }
    }
  }
}
