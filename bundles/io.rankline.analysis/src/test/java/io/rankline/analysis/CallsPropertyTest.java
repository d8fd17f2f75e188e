package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.junit.Test;

/** The queries on single calls equal a naive replay. */
public class CallsPropertyTest extends RandomRunCase {
  private record Found(int location, Call call) {
    static Found of(PlacedCall placed) {
      return new Found(placed.location(), placed.call());
    }

    long start() {
      return call.startNanos();
    }

    long length() {
      return call.endNanos() - call.startNanos();
    }
  }

  private int anyCalledRegion() {
    List<Replay.Instance> calls = replay.calls.get(anyLocation());
    return calls.isEmpty() ? 0 : calls.get(random.nextInt(calls.size())).region;
  }

  private List<Found> calls(int region, Selection selection) {
    List<Found> found = new ArrayList<>();
    for (int location : selection.locations()) {
      for (Replay.Instance call : replay.calls.get(location)) {
        if (call.region == region && replay.isIn(call.start, selection)) {
          found.add(
              new Found(
                  location, new Call(region, replay.nanos(call.start), replay.nanos(call.end))));
        }
      }
    }
    return found;
  }

  @Test
  public void durationsCountEachCallInItsBin() {
    for (int trial = 0; trial < 10; trial++) {
      int region = anyCalledRegion();
      Selection selection = anySelection();
      List<Found> calls = calls(region, selection);
      int most = 1 + random.nextInt(30);
      Durations durations = trace.durations(region, selection, most);
      assertEquals(calls.size(), durations.calls());
      double seconds = calls.stream().mapToDouble(Found::length).sum() / 1e9;
      assertEquals(seconds, durations.seconds(), 1e-12 * seconds);
      assertEquals(
          calls.stream()
              .min(
                  Comparator.comparingLong((Found found) -> -found.length())
                      .thenComparingLong(Found::start)
                      .thenComparingInt(Found::location)),
          durations.longest().map(Found::of));
      assertTrue(durations.bins().size() <= most);
      assertBins(calls.stream().map(Found::length).toList(), durations.bins());
    }
  }

  @Test
  public void stepsGoToTheNearestCallInEitherDirection() {
    Comparator<Found> order =
        Comparator.comparingLong(Found::start).thenComparingInt(Found::location);
    Comparator<Found> longestFirst = Comparator.comparingLong(found -> -found.length());
    for (int trial = 0; trial < 20; trial++) {
      int region = anyCalledRegion();
      Selection selection = anySelection();
      List<Found> calls = calls(region, selection);
      Found here =
          calls.isEmpty() || random.nextBoolean()
              ? new Found(anyLocation() - 1, new Call(region, anyInstant(), 0))
              : calls.get(random.nextInt(calls.size()));
      assertEquals(
          calls.stream()
              .filter(call -> order.compare(call, here) > 0)
              .min(order.thenComparing(longestFirst)),
          trace.nextCall(region, selection, here.start(), here.location()).map(Found::of));
      assertEquals(
          calls.stream()
              .filter(call -> order.compare(call, here) < 0)
              .min(order.reversed().thenComparing(longestFirst)),
          trace.previousCall(region, selection, here.start(), here.location()).map(Found::of));
    }
  }

  @Test
  public void samplingFindsTheRecordThatHoldsAtEachPixel() {
    for (int trial = 0; trial < 10; trial++) {
      Selection selection = anySelection();
      int pixels = 1 + random.nextInt(random.nextBoolean() ? 5 : 500);
      for (SampledRow row : trace.sample(selection, pixels)) {
        assertEquals(probed(row.location(), selection, pixels), row.samples());
      }
    }
  }

  /** The region that holds from each tick on at which the stack changes. */
  private NavigableMap<Long, Integer> changes(int location) {
    NavigableMap<Long, Integer> changes = new TreeMap<>();
    List<Replay.Step> steps = replay.steps.get(location);
    int depth = 0;
    for (Replay.Step step : steps) {
      if (step.stack().depth() != depth) {
        changes.put(step.ticks(), step.stack().top().region);
      }
      depth = step.stack().depth();
    }
    if (depth > 0) {
      changes.put(steps.getLast().ticks(), Trace.NO_REGION);
    }
    return changes;
  }

  private List<Sample> probed(int location, Selection selection, int pixels) {
    NavigableMap<Long, Integer> changes = changes(location);
    long end = replay.ticks(selection.toNanos());
    List<Long> taken = new ArrayList<>();
    Long first = changes.lowerKey(replay.ticks(selection.fromNanos() + 1));
    taken.add(first == null ? null : changes.lowerKey(first));
    taken.add(first);
    if (replay.steps.get(location).stream()
            .filter(step -> replay.isIn(step.ticks(), selection))
            .count()
        <= pixels) {
      taken.addAll(
          changes.subMap(Math.min(end, replay.ticks(selection.fromNanos() + 1)), end).keySet());
    }
    for (int pixel = 0; pixel < pixels; pixel++) {
      taken.add(changes.lowerKey(replay.ticks(selection.border(pixel, pixels) + 1)));
    }
    long after = first == null ? end : Math.max(end, first + 1);
    taken.add(
        changes.ceilingKey(after) != null ? changes.ceilingKey(after) : changes.lowerKey(after));
    return taken.stream()
        .filter(Objects::nonNull)
        .distinct()
        .sorted()
        .map(ticks ->
            new Sample(
                replay.nanos(ticks),
                replay.nanos(Objects.requireNonNullElse(changes.higherKey(ticks), ticks)),
                changes.get(ticks),
                OptionalInt.empty()))
        .toList();
  }
}
