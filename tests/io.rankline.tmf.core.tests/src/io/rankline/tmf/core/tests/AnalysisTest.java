package io.rankline.tmf.core.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Profile;
import io.rankline.analysis.Shares;
import io.rankline.analysis.Thumbnail;
import io.rankline.model.RegionKind;
import io.rankline.tmf.core.RanklineAnalysis;
import java.util.List;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystem;
import org.eclipse.tracecompass.statesystem.core.exceptions.StateSystemDisposedException;
import org.eclipse.tracecompass.statesystem.core.exceptions.TimeRangeException;
import org.eclipse.tracecompass.statesystem.core.interval.ITmfStateInterval;
import org.eclipse.tracecompass.tmf.core.synchronization.ITmfTimestampTransform;
import org.eclipse.tracecompass.tmf.core.synchronization.TimestampTransformFactory;
import org.junit.Rule;
import org.junit.Test;

public class AnalysisTest {
  private static final long OFFSET = 5_000_000_000L;
  private static final ITmfTimestampTransform MOVED =
      TimestampTransformFactory.createWithOffset(OFFSET);

  @Rule public final OpenTraces traces = new OpenTraces();

  private RanklineAnalysis analyse(OtfWriter writer, ITmfTimestampTransform transform)
      throws Exception {
    RanklineAnalysis analysis =
        RanklineAnalysis.of(traces.open(traces.write(writer), transform)).get(0);
    analysis.schedule();
    assertTrue(analysis.waitForInitialization());
    return analysis;
  }

  @Test
  public void profilesARangeOfTheMovedTrace() throws Exception {
    Profile profile =
        analyse(OtfWriter.ring(3, 10), MOVED)
            .profile(OFFSET + 25_000, OFFSET + 10_000, new NullProgressMonitor());

    Profile.Row solve = profile.regions().get(0);
    assertEquals("solve", solve.name());
    assertEquals(3 * 2, solve.calls().getAsLong());
    assertEquals(3 * (7e-6 + 5e-6), solve.exclusiveSeconds(), 1e-15);
    assertEquals(3 * 15e-6, profile.seconds(), 1e-15);
  }

  @Test
  public void theThumbnailHasEachKindsShare() throws Exception {
    Thumbnail thumbnail =
        analyse(OtfWriter.ring(4, 1000), MOVED)
            .thumbnail(OFFSET, OFFSET + 10_000_000, 10, 2, new NullProgressMonitor());

    assertEquals(List.of(2, 3), thumbnail.locations(1));
    assertEquals(0.3, Shares.of(thumbnail.shares(1, 5), RegionKind.MPI), 0.01);
  }

  @Test
  public void followsAClockThatRunsTwiceAsFast() throws Exception {
    ITmfStateSystem states =
        analyse(OtfWriter.ring(2, 10), TimestampTransformFactory.createLinear(2.0, OFFSET))
            .getStateSystem();
    int region = states.getQuarks("Processes", "Rank 1", "*", "Region").get(0);

    ITmfStateInterval send = states.querySingleState(OFFSET + 35_000, region);

    assertEquals("MPI_Send", send.getValue());
    assertEquals(OFFSET + 34_000, send.getStartTime());
    assertEquals(OFFSET + 35_999, send.getEndTime());
  }

  @Test
  public void keepsTheInnermostRegionBeyondTheDeepestLevel() throws Exception {
    OtfWriter deep = new OtfWriter(1);
    for (int level = 1; level <= 100; level++) {
      deep.enter(0, level - 1, "level" + level);
    }
    for (int level = 100; level >= 1; level--) {
      deep.leave(0, 300 - level);
    }
    ITmfStateSystem states = analyse(deep, MOVED).getStateSystem();
    int thread = states.getQuarks("Processes", "*", "*").get(0);
    int stack = states.getQuarkRelative(thread, "CallStack");
    List<ITmfStateInterval> state = states.queryFullState(OFFSET + 150);

    assertEquals(RanklineAnalysis.DEEPEST_LEVEL, states.getSubAttributes(stack, false).size());
    assertEquals(100, state.get(stack).getValue());
    assertEquals("level100", state.get(states.getQuarkRelative(thread, "Region")).getValue());
  }

  @Test
  public void refusesTimesOutsideAndQueriesAfterClosing() throws Exception {
    ITmfStateSystem states = analyse(OtfWriter.ring(2, 1), MOVED).getStateSystem();

    assertThrows(TimeRangeException.class, () -> states.queryFullState(OFFSET - 1));
    assertThrows(TimeRangeException.class, () -> states.querySingleState(OFFSET + 10_001, 0));
    traces.closeAll();
    assertThrows(StateSystemDisposedException.class, () -> states.queryFullState(OFFSET));
  }
}
