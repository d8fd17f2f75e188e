package io.rankline.tests.fuzz;

import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Clock;
import io.rankline.analysis.Trace;
import io.rankline.tests.readers.Workspace;
import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.Slog2Writer;
import java.io.IOException;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** Each fault that the fuzzer has found, reduced to its cause. */
public class FoundByFuzzingTest {
  @Rule public final Workspace workspace = new Workspace();

  @Test
  public void aTraceWithoutLocationsHasNoCulprit() throws IOException {
    Trace trace =
        workspace.open(new Slog2Writer(6, 20).write(new Run(1, 0, 0), workspace.folder()));
    assertEquals(0, trace.info().locations());
    assertEquals(List.of(), trace.diagnose(trace.everything()).culprits());
  }

  @Test
  public void jumpsOnTopOfEachOtherDoNotBreakAClock() {
    Clock jump =
        Clock.through(new long[] {-1, 0, 1, 2}, new long[] {-1, 0, 1L << 50, (1L << 50) + 1});
    Clock all = Clock.RECORDED;
    for (int round = 0; round < 30; round++) {
      all = all.then(jump).then(Clock.RECORDED.offset(-(1L << 49)));
    }
    assertEquals(30 * 0x1p49, all.shown(2), 0x1p20);
  }

  @Test
  public void knotsThatRoundingJoinsDoNotBreakAClock() {
    Clock fine = Clock.through(new long[] {0, 1, 2, 1 << 20}, new long[] {0, 2, 3, 1 << 20});
    long far = 1L << 60;
    assertEquals(far + (1 << 20), fine.then(Clock.RECORDED.offset(far)).shown(1 << 20), 512);
  }
}
