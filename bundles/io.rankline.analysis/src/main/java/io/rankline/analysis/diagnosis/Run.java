package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Clock;
import io.rankline.analysis.Clocks;
import io.rankline.analysis.Trace;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.Location;
import io.rankline.model.Problem;
import io.rankline.model.ProblemKind;
import io.rankline.store.Index;
import io.rankline.store.layout.LocationEntry;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A trace by some clocks, as the analyses of this package need it.
 *
 * @param scales gives the scale of a location's clock
 * @param check ends a cancelled query with an exception
 */
public record Run(Index index, Clocks clocks, Scales scales, Runnable check) {
  /** Turns a location's ticks into the nanoseconds that queries speak in, and back. */
  public interface Scale {
    /** The nearest nanosecond. */
    long nanos(long ticks);

    /** The first tick whose {@link #nanos} are at least these. */
    long ticks(long nanos);
  }

  /** Makes scales. */
  public interface Scales {
    /** The scale of a location that has this clock. */
    Scale of(Clock clock);
  }

  Run with(Clocks other) {
    return new Run(index, other, scales, check);
  }

  Scale scale(int location) {
    return scales.of(clocks.of(location));
  }

  Definitions definitions() {
    return index.manifest().definitions();
  }

  int locations() {
    return definitions().locations().size();
  }

  Location location(int location) {
    return definitions().locations().get(location);
  }

  LocationEntry entry(int location) {
    return index.manifest().locations().get(location);
  }

  boolean isSampled() {
    return definitions().unrecorded().contains(Definitions.Unrecorded.CALLS);
  }

  /** Whether some sends or receives have no record of their other end. */
  boolean hasUnmatched() {
    return problems(ProblemKind.UNMATCHED_SEND) + problems(ProblemKind.UNMATCHED_RECEIVE) > 0;
  }

  /** Whether that is so, or no message is recorded at all. */
  boolean lacksMessages() {
    return hasUnmatched() || index.manifest().messages() == 0;
  }

  /** Whether a location is a thread that records calls. */
  boolean computes(int location) {
    return hasCalls(location) && location(location).kind() == Location.Kind.THREAD;
  }

  /** Whether it is a GPU stream that does. */
  boolean isStream(int location) {
    return hasCalls(location) && location(location).kind() == Location.Kind.GPU_STREAM;
  }

  boolean hasCalls(int location) {
    return entry(location).maxDepth() > 0;
  }

  /** The time of a location's first record. */
  long start(int location) {
    return scale(location).nanos(entry(location).origin());
  }

  /** The time of its last. */
  long end(int location) {
    return scale(location).nanos(entry(location).origin() + entry(location).length());
  }

  long eventsOf(EventKind kind) {
    return index.manifest().eventsByType().get(kind.ordinal());
  }

  long problems(ProblemKind kind) {
    return index.manifest().problems().stream()
        .filter(problem -> problem.kind() == kind)
        .mapToLong(Problem::count)
        .sum();
  }

  String regionName(int region) {
    return region == Trace.NO_REGION
        ? "(outside all regions)"
        : definitions().regions().get(region).name();
  }

  /** The number of threads that are worth starting for a pass over the trace. */
  int workers() {
    long useful = 1 + index.events() / 1_000_000;
    return (int) Math.min(useful, Math.min(64, Runtime.getRuntime().availableProcessors()));
  }

  /** Shares out the numbers below a count. Each worker gets its task from {@code tasks}. */
  void forEach(int count, Supplier<IntConsumer> tasks) {
    AtomicInteger next = new AtomicInteger();
    onAllWorkers(worker -> {
      IntConsumer task = tasks.get();
      for (int at = next.getAndIncrement(); at < count; at = next.getAndIncrement()) {
        check.run();
        task.accept(at);
      }
      return worker;
    });
  }

  /** Gives each of the {@link #workers} its number, and returns their results in order. */
  <T> List<T> onAllWorkers(IntFunction<T> work) {
    return IntStream.range(0, workers()).parallel().mapToObj(work).toList();
  }
}
