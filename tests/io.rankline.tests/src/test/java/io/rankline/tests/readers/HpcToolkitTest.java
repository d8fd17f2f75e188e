package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Sample;
import io.rankline.analysis.SampledRow;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.Location;
import io.rankline.model.RegionKind;
import io.rankline.tests.writers.HpcContext;
import io.rankline.tests.writers.HpcWriter;
import io.rankline.tests.writers.HpcWriter.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** HPCToolkit databases small enough to work out by hand, in each layout. */
@RunWith(Parameterized.class)
public class HpcToolkitTest {
  private static final long EPOCH_MICROS = 1_700_000_000_000_000L;
  private static final List<Line> ONE = List.of(new Line(0, 0));

  @Rule public final Workspace workspace = new Workspace();

  @Parameterized.Parameter public HpcWriter.Layout layout;

  private final HpcContext idle = HpcContext.root();
  private final HpcContext main = idle.call("main");
  private final HpcContext solve = main.line(10).call("solve");

  @Parameterized.Parameters(name = "{0}")
  public static HpcWriter.Layout[] layouts() {
    return HpcWriter.Layout.values();
  }

  /** Each timeline gets these samples: microseconds, then the id of a context. */
  private Path write(List<Line> lines, int... samples) throws IOException {
    return new HpcWriter(layout)
        .write(
            workspace.folder(),
            idle,
            lines,
            out -> {
              for (int line = 0; line < lines.size(); line++) {
                for (int i = 0; i < samples.length; i += 2) {
                  out.add(line, 1000 * (EPOCH_MICROS + samples[i]), samples[i + 1]);
                }
              }
            });
  }

  @Test
  public void loopsAndLinesAreNoFramesButInlinedFunctionsAre() throws IOException {
    HpcContext loop = solve.loop(20);
    Trace trace =
        workspace.open(
            write(
                ONE,
                0,
                main.line(5).id(),
                10,
                loop.line(21).id(),
                30,
                loop.line(22).id(),
                40,
                loop.inlined("dot").line(3).id(),
                70,
                idle.id(),
                100,
                main.line(5).id()));
    assertEquals(
        List.of("<no activity> -1 30 30", "[I] dot -1 30 30", "main -1 70 10", "solve -1 60 30"),
        Facts.profile(trace));
    assertEquals(RegionKind.IDLE, Facts.region(trace, "<no activity>").kind());
    assertEquals("0@30 Sample context=solve at solver.c:22", Facts.events(trace).get(2));
    assertEquals(OptionalLong.empty(), trace.info().messages());
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void recursionCountsOnceAndTheLaterOfTwoSamplesAtOneTimeHolds() throws IOException {
    int inner = solve.line(30).call("solve").line(31).id();
    Trace trace =
        workspace.open(write(ONE, 0, idle.id(), 0, inner, 20, solve.line(32).id(), 25, inner));
    assertEquals(List.of("main -1 25 0", "solve -1 25 25"), Facts.profile(trace));
  }

  @Test
  public void whatRunsOnlyInsideMpiIsMpi() throws IOException {
    HpcContext wait = main.line(11).call("MPI_Wait").line(1);
    wait.call("memcpy").line(1);
    solve.line(1).call("memcpy").line(1);
    Trace trace =
        workspace.open(write(ONE, 0, wait.call("poll_queue").line(1).id(), 10, idle.id()));
    assertEquals(RegionKind.MPI, Facts.region(trace, "poll_queue").kind());
    assertEquals(RegionKind.COMPUTATION, Facts.region(trace, "memcpy").kind());
  }

  @Test
  public void rowsAreInNumericOrderWithStreamsLast() throws IOException {
    List<Line> lines =
        List.of(new Line(10, 0), new Line(2, 500), new Line(2, 10), new Line(2, 9), new Line(2, 0));
    Trace trace = workspace.open(write(lines, 0, idle.id()));
    assertEquals(
        List.of(
            "Rank 2",
            "Rank 2 / Thread 9",
            "Rank 2 / Thread 10",
            "Rank 2 / GPU stream 500",
            "Rank 10"),
        Facts.rows(trace));
    assertEquals(Location.Kind.GPU_STREAM, trace.definitions().locations().get(3).kind());
  }

  @Test
  public void anIdThatTheTreeLacksIsUnknown() throws IOException {
    Trace trace = workspace.open(write(ONE, 0, 4711, 10, main.line(5).id(), 15, idle.id()));
    assertEquals(List.of("<unknown> -1 10 10", "main -1 5 5"), Facts.profile(trace));
    assertEquals(List.of("undefined_id 1"), Facts.problems(trace));
  }

  @Test
  public void aDatabaseWithoutItsTreeIsRefusedWithTheRemedy() throws IOException {
    Path tree = write(ONE, 0, idle.id());
    Files.delete(tree);
    String message = workspace.refusal(tree.getParent());
    assertTrue(
        message,
        message.contains(
            layout == HpcWriter.Layout.UNMERGED ? "run hpcprof" : "lacks its meta.db"));
  }

  @Test
  public void samplingGivesTheRecordsThatHoldAndTheirEdges() throws IOException {
    int[] samples = new int[2 * 200];
    for (int i = 0; i < 200; i++) {
      samples[2 * i] = 10 * i;
      samples[2 * i + 1] = solve.line(100 + i).id();
    }
    Trace trace = workspace.open(write(ONE, samples));
    Selection all = trace.everything();
    assertEquals(
        List.of(90L, 100L, 350L, 600L, 850L, 1110L),
        startMicros(trace, all.between(109_000, 1_109_000), 4));
    assertEquals(
        List.of(300L, 310L, 320L, 330L, 340L),
        startMicros(trace, all.between(315_000, 340_000), 4));
    assertEquals(List.of(0L, 990L, 1990L), startMicros(trace, all, 2));

    SampledRow row = trace.sample(all, 2).get(0);
    Sample found = row.at(999_999).orElseThrow();
    assertEquals(
        solve.line(199).id(),
        trace.definitions().contexts().get(found.context().orElseThrow()).id());
    assertEquals(Facts.region(trace, "solve"), trace.definitions().regions().get(found.region()));
    assertEquals(Optional.empty(), row.at(1_000_000));
  }

  private static List<Long> startMicros(Trace trace, Selection selection, int pixels) {
    return trace.sample(selection, pixels).get(0).samples().stream()
        .map(sample -> sample.startNanos() / 1000)
        .toList();
  }
}
