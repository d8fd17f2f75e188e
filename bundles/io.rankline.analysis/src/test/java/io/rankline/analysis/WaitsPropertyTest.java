package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.Test;

/** What holds of any run, however damaged, and of any picture of its waits. */
public class WaitsPropertyTest extends RandomRunCase {
  @Test(timeout = 120_000)
  public void anyRecordsGetAnAnswerThatAddsUp() {
    for (Trace clocked : List.of(trace, trace.repaired())) {
      Diagnosis diagnosis = clocked.diagnose(anySelection());
      assertFalse(diagnosis.findings().isEmpty());
      PathProfile path = diagnosis.criticalPath();
      double parts = path.byRegion().stream().mapToDouble(PathProfile.Region::seconds).sum();
      assertEquals(path.seconds(), parts, 1e-9 * path.seconds());
      assertFalse(clocked.whyWaiting(anyLocation(), anyInstant()).text().isEmpty());
      Selection selection = anySelection();
      assertGroups(selection, clocked.rankGroups(selection));
    }
  }

  /** Only selected ranks are in a group, and none in two. The largest group comes first. */
  private void assertGroups(Selection selection, List<RankGroup> groups) {
    Set<Integer> left = new HashSet<>();
    selection.locations().forEach(location -> left.add(location / run.threads));
    for (RankGroup group : groups) {
      group.ranks().forEach(rank -> assertTrue(groups.toString(), left.remove(rank)));
      assertTrue(group.text(), group.ranks().contains(group.typicalRank()));
      assertTrue(group.text(), group.ranks().size() <= groups.get(0).ranks().size());
    }
  }

  @Test
  public void aPictureHasAllWaitingInFewSpans() throws IOException {
    Simulation.Shape shape =
        Simulation.Shape.values()[(int) seed % Simulation.Shape.values().length];
    Simulation simulation = new Simulation(shape, seed, true, Simulation.Timing.TRUE);
    Trace simulated = simulation.run.open(scratch.newFolder().toPath());
    Selection all = simulated.everything();
    Waiting waiting = simulated.diagnose(all).waiting();
    int pixels = 1 + random.nextInt(seed % 2 == 0 ? 20 : 2000);
    for (WaitRow row : simulated.waits(all, pixels)) {
      double nanos = 0;
      long reached = Long.MIN_VALUE;
      for (WaitRow.Span span : row.spans()) {
        assertTrue(span.startNanos() >= reached && span.share() > 0 && span.share() <= 1);
        long length = span.endNanos() - span.startNanos();
        assertTrue(span.share() == 1 || length <= all.toNanos() / pixels);
        nanos += span.share() * length;
        reached = span.endNanos();
      }
      Waiting.Times times = waiting.byRank().get(row.location()).times();
      assertEquals(times.known() + times.of(WaitKind.UNKNOWN), nanos / 1e9, 1e-9);
      assertTrue(row.spans().size() <= 2 * pixels + 1);
    }
    assertTrue(simulated.criticalPath(all, pixels).size() <= 2 * pixels + 1);
  }
}
