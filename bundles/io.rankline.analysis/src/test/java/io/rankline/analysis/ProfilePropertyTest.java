package io.rankline.analysis;

import static org.junit.Assert.assertEquals;

import io.rankline.model.ProblemKind;
import io.rankline.model.Region;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.Test;

/** The profile of any range equals a naive replay, to the tick. */
public class ProfilePropertyTest extends RandomRunCase {
  /** Times are in ticks. A range may begin and end between two. */
  private record Sums(long calls, double inclusive, double exclusive) {}

  @Test
  public void anyRangeEqualsTheReplay() {
    for (int trial = 0; trial < 25; trial++) {
      Selection selection = anySelection();
      Profile profile = trace.profile(selection);
      assertSums(selection, expected(selection, Region::name), profile.regions());
      assertSums(selection, expected(selection, Region::group), profile.groups());
    }
  }

  @Test
  public void damageIsCountedByKind() {
    Map<ProblemKind, Long> counted = new EnumMap<>(ProblemKind.class);
    trace.info().problems().forEach(problem -> counted.put(problem.kind(), problem.count()));
    assertEquals(replay.problems, counted);
  }

  @Test
  public void aSkewStretchesTimesAndKeepsCalls() {
    Trace skewed =
        trace.withClocks(
            Clocks.RECORDED.with(
                trace.everything().locations(), clock -> clock.offset(777).skew(50, 3)));
    List<Profile.Row> stretched = skewed.profile(skewed.everything()).regions();
    Map<String, Sums> plain = expected(trace.everything(), Region::name);
    assertEquals(
        plain.values().stream().filter(sums -> sums.calls() > 0).count(), stretched.size());
    for (Profile.Row row : stretched) {
      assertEquals(plain.get(row.name()).calls(), row.calls().orElseThrow());
      assertEquals(
          3.0 * plain.get(row.name()).inclusive(),
          row.inclusiveSeconds() * run.ticksPerSecond,
          0.25 + 1e-14 * plain.get(row.name()).inclusive());
    }
  }

  private void assertSums(Selection selection, Map<String, Sums> expected, List<Profile.Row> rows) {
    // Bounds are doubles here, and where ticks are finer than nanoseconds, they go by the rounded.
    double nanos =
        4 * Math.ulp((double) selection.toNanos()) + (run.ticksPerSecond > 1e9 ? 2 : 1e-3);
    double slack = selection.locations().size() * nanos * run.ticksPerSecond / 1e9;
    Map<String, Sums> actual = new HashMap<>();
    for (Profile.Row row : rows) {
      actual.put(
          row.name(),
          new Sums(
              row.calls().orElseThrow(),
              row.inclusiveSeconds() * run.ticksPerSecond,
              row.exclusiveSeconds() * run.ticksPerSecond));
    }
    Sums none = new Sums(0, 0, 0);
    for (String name :
        Stream.concat(expected.keySet().stream(), actual.keySet().stream()).toList()) {
      Sums want = expected.getOrDefault(name, none);
      Sums got = actual.getOrDefault(name, none);
      assertEquals(name + " in " + selection, want.calls(), got.calls());
      assertEquals(name + " in " + selection, want.inclusive(), got.inclusive(), slack);
      assertEquals(name + " in " + selection, want.exclusive(), got.exclusive(), slack);
    }
  }

  private Map<String, Sums> expected(Selection selection, Function<Region, String> key) {
    double from = selection.fromNanos() * (run.ticksPerSecond / 1e9);
    double to = selection.toNanos() * (run.ticksPerSecond / 1e9);
    Map<String, double[]> sums = new HashMap<>();
    IntFunction<double[]> of =
        region -> sums.computeIfAbsent(key.apply(run.regions.get(region)), name -> new double[3]);
    for (int location : selection.locations()) {
      Map<double[], Double> coveredUntil = new IdentityHashMap<>();
      for (Replay.Instance call : replay.calls.get(location)) {
        double[] row = of.apply(call.region);
        long start = replay.nanos(call.start);
        row[0] += selection.fromNanos() <= start && start < selection.toNanos() ? 1 : 0;
        double covered = coveredUntil.getOrDefault(row, from);
        row[1] += Math.max(0, Math.min(to, call.end) - Math.max(covered, call.start));
        coveredUntil.put(row, Math.max(covered, call.end));
      }
      List<Replay.Step> steps = replay.steps.get(location);
      for (int i = 0; i + 1 < steps.size(); i++) {
        double length =
            Math.min(to, steps.get(i + 1).ticks()) - Math.max(from, steps.get(i).ticks());
        if (length > 0 && steps.get(i).stack().depth() > 0) {
          of.apply(steps.get(i).stack().top().region)[2] += length;
        }
      }
    }
    Map<String, Sums> expected = new HashMap<>();
    sums.forEach((name, row) -> expected.put(name, new Sums((long) row[0], row[1], row[2])));
    return expected;
  }
}
