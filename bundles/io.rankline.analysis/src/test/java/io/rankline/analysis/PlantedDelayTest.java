package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Holds the diagnosis against simulated runs. {@code -Drankline.runs} asks for more of each shape.
 */
public class PlantedDelayTest {
  private static final int RUNS = Integer.getInteger("rankline.runs", 20);

  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  private Trace repaired(Simulation simulation) throws IOException {
    return simulation.run.open(scratch.newFolder().toPath()).repaired();
  }

  private static Simulation.Timing timing(int seed) {
    return seed % 4 == 0 ? Simulation.Timing.DRIFTING : Simulation.Timing.SHIFTED;
  }

  @Test
  public void theFirstCulpritIsThePlantedDelay() throws IOException {
    List<String> wrong = new ArrayList<>();
    for (Simulation.Shape shape : Simulation.Shape.values()) {
      for (int seed = 0; seed < RUNS; seed++) {
        Simulation slow = new Simulation(shape, seed, true, timing(seed));
        Trace trace = repaired(slow);
        Diagnosis diagnosis = trace.diagnose(trace.everything());
        String name = shape + " " + seed;
        assertEquals(name, 0, diagnosis.clocks().violationsAfter());
        checkPath(name, trace, diagnosis.criticalPath());
        long fixedEnd = new Simulation(shape, seed, false, Simulation.Timing.TRUE).end;
        fault(slow, fixedEnd, diagnosis).ifPresent(fault -> wrong.add(name + ": " + fault));
      }
    }
    int runs = RUNS * Simulation.Shape.values().length;
    assertTrue(wrong.size() + " of " + runs + ": " + wrong, wrong.size() <= runs / 100);
  }

  private static Optional<String> fault(Simulation slow, long fixedEnd, Diagnosis diagnosis) {
    if (diagnosis.culprits().isEmpty()) {
      return Optional.of("no culprit");
    }
    Culprit first = diagnosis.culprits().get(0);
    if (!first.locations().equals(List.of(slow.slowRank))
        || !first.work().equals(slow.slowRegion)) {
      return Optional.of(first.work() + " on " + first.locations());
    }
    long since = first.sinceNanos() - diagnosis.selection().fromNanos();
    if (Math.abs(since - slow.slowSince) > 0.1 * slow.end) {
      return Optional.of("since " + since + ", not " + slow.slowSince + " of " + slow.end);
    }
    double gain = first.gainSeconds().orElseThrow() * 1e9;
    return Math.abs(gain - (slow.end - fixedEnd)) > 0.05 * slow.end
        ? Optional.of("gains " + gain + ", not " + (slow.end - fixedEnd) + " of " + slow.end)
        : Optional.empty();
  }

  /** The path has no gap, spans the run, and both of its profiles add up to that span. */
  private static void checkPath(String name, Trace trace, PathProfile profile) {
    Selection all = trace.everything();
    List<PathSegment> path = trace.criticalPath(all, 1 << 20);
    for (int i = 1; i < path.size(); i++) {
      assertEquals(name, path.get(i - 1).endNanos(), path.get(i).startNanos());
    }
    double span = (path.getLast().endNanos() - path.get(0).startNanos()) / 1e9;
    assertEquals(name, (all.toNanos() - all.fromNanos()) / 1e9, span, 0.01 * span);
    assertEquals(name, span, profile.seconds(), 1e-9);
    assertEquals(
        name,
        span,
        profile.byRegion().stream().mapToDouble(PathProfile.Region::seconds).sum(),
        1e-9);
    assertEquals(
        name, span, profile.byRank().stream().mapToDouble(PathProfile.Rank::seconds).sum(), 1e-9);
  }

  @Test
  public void aRunWithoutADelayHasNoCulprit() throws IOException {
    List<String> invented = new ArrayList<>();
    for (Simulation.Shape shape : Simulation.Shape.values()) {
      for (int seed = 0; seed < RUNS; seed++) {
        Trace trace = repaired(new Simulation(shape, seed, false, timing(seed)));
        Diagnosis diagnosis = trace.diagnose(trace.everything());
        if (!diagnosis.culprits().isEmpty()) {
          invented.add(shape + " " + seed + ": " + diagnosis.findings().get(0).text());
        }
      }
    }
    assertEquals(List.of(), invented);
  }
}
