package io.rankline.analysis;

import io.rankline.analysis.diagnosis.Diagnostics;
import io.rankline.analysis.diagnosis.Run;
import io.rankline.model.Definitions;
import io.rankline.model.EventSink;
import io.rankline.store.CallCursor;
import io.rankline.store.Index;
import io.rankline.store.Lens;
import io.rankline.store.LensScanner;
import io.rankline.store.MessagePair;
import io.rankline.store.OpenFrames;
import io.rankline.store.SpanScanner;
import io.rankline.store.Track;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What every query works from: the index, the way to see it, and a way to be stopped. */
record Source(
    Index index,
    Clocks clocks,
    BooleanSupplier cancelled,
    Hidden hidden,
    Lens lens,
    Diagnostics diagnostics) {
  Source(Index index) {
    this(index, Clocks.RECORDED, () -> false, Hidden.NOTHING, Lens.PLAIN, new Diagnostics());
  }

  Source with(Clocks other) {
    return new Source(index, other, cancelled, hidden, lens, diagnostics);
  }

  Source with(BooleanSupplier other) {
    return new Source(index, clocks, other, hidden, lens, diagnostics);
  }

  Source with(Hidden other) {
    BitSet regions = new BitSet();
    other.regions().forEach(regions::set);
    return new Source(
        index,
        clocks,
        cancelled,
        other,
        new Lens(regions, lens.level(), lens.fills()),
        diagnostics);
  }

  Source showing(int level, boolean fills) {
    if (level < 0) {
      throw new IllegalArgumentException("the levels of a stack count from 1, not " + level);
    }
    boolean innermost = level == Trace.INNERMOST;
    return new Source(
        index,
        clocks,
        cancelled,
        hidden,
        new Lens(lens.hidden(), innermost ? Lens.INNERMOST : level, innermost || fills),
        diagnostics);
  }

  Definitions definitions() {
    return index.manifest().definitions();
  }

  TimeBase time(int location) {
    return new TimeBase(index.firstTicks(), definitions().ticksPerSecond(), clocks.of(location));
  }

  /** What clock repair and the diagnosis work from. */
  Run run() {
    long ticksPerSecond = definitions().ticksPerSecond();
    return new Run(
        index,
        clocks,
        clock -> new TimeBase(index.firstTicks(), ticksPerSecond, clock),
        this::checkCancelled);
  }

  /** The index of a location. Queries come here often enough for it to be where they stop. */
  Track track(int location) {
    checkCancelled();
    return index.track(location);
  }

  SpanScanner scanner(SpanScanner.Visitor visitor) {
    return lens.equals(Lens.PLAIN)
        ? new SpanScanner(index, visitor)
        : new LensScanner(index, lens, visitor, this::checkCancelled);
  }

  /** The enters and leaves from a time on, of a location that has records. */
  CallCursor calls(int location, long fromTicks) {
    return calls(location, fromTicks, lens.hidden());
  }

  /** The same with other regions hidden. */
  CallCursor calls(int location, long fromTicks, BitSet hiddenRegions) {
    return new CallCursor(
        track(location), hiddenRegions, Lens.INNERMOST, fromTicks, this::checkCancelled);
  }

  /** The frames that are open before a time and not hidden, the outermost first. */
  List<OpenFrames.Frame> frames(int location, long ticks) {
    return OpenFrames.before(track(location), ticks).stream()
        .filter(frame -> !lens.hidden().get(frame.region()))
        .toList();
  }

  long events(int location) {
    return index.manifest().locations().get(location).events();
  }

  boolean hasCalls(int location) {
    return index.manifest().locations().get(location).maxDepth() > 0;
  }

  /** A number of calls, unless the trace is sampled and cannot tell it. */
  OptionalLong counted(long calls) {
    return definitions().unrecorded().contains(Definitions.Unrecorded.CALLS)
        ? OptionalLong.empty()
        : OptionalLong.of(calls);
  }

  SortedMap<Integer, List<Integer>> byRank(List<Integer> locations) {
    SortedMap<Integer, List<Integer>> ranks = new TreeMap<>();
    for (int location : locations) {
      ranks
          .computeIfAbsent(definitions().locations().get(location).rank(), _ -> new ArrayList<>())
          .add(location);
    }
    return ranks;
  }

  void forEachPair(MessagePair.Filter filter, Consumer<MessagePair> action) {
    index.forEachPair(
        filter,
        pair -> {
          checkCancelled();
          action.accept(pair);
        });
  }

  MessagePair.Instant instant(MessagePair pair, long nanos) {
    long ofSender = time(pair.sender()).ticks(nanos);
    return new MessagePair.Instant(
        ofSender, clocks.changed().isEmpty() ? ofSender : time(pair.receiver()).ticks(nanos));
  }

  MessagePair.Window window(
      MessagePair.Instant notOverAt, MessagePair.Instant from, MessagePair.Instant to) {
    return new MessagePair.Window(notOverAt, from, to, hidden.tags());
  }

  Message message(MessagePair pair, MessagePair.Stored stored) {
    return new Message(
        pair.sender(),
        pair.receiver(),
        time(pair.sender()).nanos(stored.sendTicks()),
        time(pair.receiver()).nanos(stored.receiveTicks()),
        stored.communicator() < 0 ? OptionalInt.empty() : OptionalInt.of(stored.communicator()),
        recorded(stored.tag()),
        recorded(stored.bytes()));
  }

  static OptionalLong recorded(long value) {
    return value == EventSink.UNKNOWN ? OptionalLong.empty() : OptionalLong.of(value);
  }

  void checkCancelled() {
    if (cancelled.getAsBoolean()) {
      throw new CancellationException();
    }
  }

  /** Lets neighbours share a row where there are more locations than rows. */
  static <T> List<List<T>> folded(List<T> locations, int mostRows) {
    int height = Math.min(mostRows, locations.size());
    List<List<T>> rows = new ArrayList<>();
    for (long row = 0; row < height; row++) {
      rows.add(
          locations.subList(
              (int) (row * locations.size() / height),
              (int) ((row + 1) * locations.size() / height)));
    }
    return rows;
  }
}
