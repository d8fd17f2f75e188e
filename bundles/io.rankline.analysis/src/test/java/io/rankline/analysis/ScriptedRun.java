package io.rankline.analysis;

import io.rankline.model.Communicator;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.Location;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.Region;
import io.rankline.model.RegionNames;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import io.rankline.store.IndexCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/** A run that a test writes call by call, in nanoseconds. It is its own trace format. */
final class ScriptedRun implements TraceFormat {
  static final int WORLD = 0;
  static final long NO_REQUEST = EventSink.UNKNOWN;

  private record Item(long nanos, Step step) {}

  private interface Step {
    void write(EventSink sink, long ticks);
  }

  /** The records of one location. */
  final class Line {
    private final List<Item> items = new ArrayList<>();
    private LongUnaryOperator clock = LongUnaryOperator.identity();

    Line enter(long nanos, String name) {
      int region = region(name);
      return add(nanos, (sink, ticks) -> sink.enter(ticks, region));
    }

    Line leave(long nanos) {
      return add(nanos, (sink, ticks) -> sink.leave(ticks, EventSink.INNERMOST));
    }

    Line call(String name, long from, long to) {
      return enter(from, name).leave(to);
    }

    Line sent(long nanos, int to, long request) {
      return add(nanos, (sink, ticks) -> sink.send(ticks, to, WORLD, 0, 8, request));
    }

    Line received(long nanos, int from, long request) {
      return add(nanos, (sink, ticks) -> sink.receive(ticks, from, WORLD, 0, 8, request));
    }

    Line record(long nanos, EventKind kind, long... fields) {
      return add(nanos, (sink, ticks) -> sink.record(kind.ordinal(), ticks, fields, fields.length));
    }

    Line send(long from, long to, int receiver) {
      return enter(from, "MPI_Send").sent(from, receiver, NO_REQUEST).leave(to);
    }

    Line receive(long from, long to, int sender) {
      return enter(from, "MPI_Recv").received(to, sender, NO_REQUEST).leave(to);
    }

    Line startSend(long from, long to, int receiver, long request) {
      return enter(from, "MPI_Isend").sent(from, receiver, request).leave(to);
    }

    Line startReceive(long from, long to, long request) {
      return enter(from, "MPI_Irecv").record(from, EventKind.RECEIVE_POST, request).leave(to);
    }

    Line collective(String name, long from, long to, int communicator, int root) {
      long operation = RegionNames.operationOf(name).ordinal();
      return enter(from, name)
          .record(from, EventKind.COLLECTIVE_BEGIN)
          .record(to, EventKind.COLLECTIVE_END, operation, communicator, root, 8, 8, NO_REQUEST)
          .leave(to);
    }

    /** Records each true time as this clock shows it. */
    Line readBy(LongUnaryOperator wrongClock) {
      clock = wrongClock;
      return this;
    }

    /** Loses the records from a time on. */
    void cutAt(long nanos) {
      items.removeIf(item -> item.nanos() >= nanos);
    }

    private Line add(long nanos, Step step) {
      items.add(new Item(nanos, step));
      return this;
    }
  }

  private final DefinitionsBuilder definitions = new DefinitionsBuilder("scripted");
  private final List<Line> lines = new ArrayList<>();
  private final Map<String, Integer> regions = new HashMap<>();

  /** So many ranks of one thread each, in the communicator {@link #WORLD}. */
  ScriptedRun(int ranks) {
    for (int rank = 0; rank < ranks; rank++) {
      addLocation(Location.Kind.THREAD, rank, 0);
    }
    communicator(IntStream.range(0, ranks).toArray());
  }

  /** Adds a thread or a stream to a rank. */
  Line addLocation(Location.Kind kind, int rank, int thread) {
    definitions.addLocation(
        new Location(lines.size(), "T" + thread, "P" + rank, "", kind, rank, thread, rank, true));
    lines.add(new Line());
    return lines.getLast();
  }

  int communicator(int... members) {
    List<Integer> ranks = Arrays.stream(members).boxed().toList();
    return definitions.addCommunicator(new Communicator(0, "" + ranks.size(), ranks, List.of()));
  }

  int region(String name) {
    return regions.computeIfAbsent(
        name, key -> definitions.addRegion(Region.of(regions.size(), key, "", null)));
  }

  Line rank(int location) {
    return lines.get(location);
  }

  /** Indexes it in a folder, or finds its index there. */
  Trace open(Path folder) throws IOException {
    Path file = folder.resolve("scripted");
    if (!Files.exists(file)) {
      Files.createFile(file);
    }
    IndexCache cache = new IndexCache(folder.resolve("cache"), Long.MAX_VALUE);
    return new IndexedTrace(file, cache.open(this, file, Progress.NONE));
  }

  @Override
  public String id() {
    return "scripted";
  }

  @Override
  public boolean recognises(Path file, byte[] head) {
    return true;
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) {
    return new TraceReader(
        definitions, IntStream.range(0, lines.size()).mapToObj(this::part).toList());
  }

  private TraceReader.Part part(int location) {
    Line line = lines.get(location);
    return new TraceReader.Part() {
      @Override
      public long bytes() {
        return line.items.size();
      }

      @Override
      public int location() {
        return location;
      }

      @Override
      public void read(TraceReader.Output output) {
        EventSink sink = output.sink(location);
        line.items.forEach(item -> item.step().write(sink, line.clock.applyAsLong(item.nanos())));
      }
    };
  }
}
