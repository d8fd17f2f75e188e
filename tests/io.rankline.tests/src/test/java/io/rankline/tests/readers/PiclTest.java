package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Trace;
import io.rankline.model.MpiOperation;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.Rule;
import org.junit.Test;

/** PICL files small enough to work out by hand. */
public class PiclTest {
  private static final String OLD =
      """
      1 0 999990 0 0 0 0
      1 0 999990 1 0 0 0
      20 1 0 0 -2 0 0
      4 1 10 0 1 5 64
      11 1 10 0 0 0
      7 1 12 1 5
      11 1 12 1 0 0
      11 1 30 0 0 20
      8 1 40 1 0 5 64
      11 1 40 1 0 28
      21 1 45 0 -2 0 0
      19 1 60 0 0
      19 1 60 1 0
      """;

  @Rule public final Workspace workspace = new Workspace();

  private Trace open(String text) throws IOException {
    return workspace.open(workspace.file("trace1", text));
  }

  private static void assertIsOld(Trace trace) {
    assertEquals(
        List.of("bcast0 1 45 25", "recv_blocking 1 28 28", "send 1 20 20"), Facts.profile(trace));
    assertEquals(List.of("0@40>1@50 5 64"), Facts.arrows(trace));
    assertEquals(70_000, trace.info().durationNanos());
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void theSecondCompstatsEndsACall() throws IOException {
    Trace trace = open(OLD);
    assertIsOld(trace);
    assertEquals(
        Optional.of(MpiOperation.RECEIVE), Facts.region(trace, "recv_blocking").operation());
    assertEquals(Optional.of(MpiOperation.BROADCAST), Facts.region(trace, "bcast0").operation());
  }

  @Test
  public void theVerboseFormReadsTheSame() throws IOException {
    assertIsOld(
        open(
            """
            trace_start clock 0 999990 node 0 event 0 compstats 0 commstats 0
            trace_start clock 0 999990 node 1 event 0 compstats 0 commstats 0
            block_begin clock 1 0 node 0 block type -2 location type 0 parameter type 0
            send clock 1 10 node 0 to 1 type 5 lth 64
            compstats clock 1 10 node 0 idle 0 0
            recv_blocking clock 1 12 node 1 type 5
            compstats clock 1 30 node 0 idle 0 20
            recv_waking clock 1 40 node 1 from 0 type 5 lth 64
            block_end clock 1 45 node 0 block type -2 location type 0 parameter type 0
            trace_exit clock 1 60 node 0 space 0
            trace_exit clock 1 60 node 1 space 0
            """));
  }

  @Test
  public void aCallMayEndManyPartsAfterItBegins() throws IOException {
    String filler = "# a remark that takes up room\n".repeat(10_000);
    assertIsOld(
        open(
            OLD.replace("11 1 10 0", filler + "11 1 10 0")
                .replace("11 1 30 0", filler + "11 1 30 0")));
  }

  @Test
  public void aHostWithRecordsComesFirst() throws IOException {
    Trace trace =
        open(
            """
            1 0 0 1 0 0 0
            4 0 1 1 -32768 9 8
            11 0 1 1 0 0
            11 0 2 1 0 0
            6 0 3 -32768 1 9 8
            11 0 3 -32768 0 0
            11 0 7 -32768 0 0
            10 0 8 1
            11 0 8 1 0 0
            11 0 11 1 0 0
            16 0 12 1 half way
            19 0 13 1 0
            """);
    assertEquals(List.of("Host", "Node 0", "Node 1"), Facts.rows(trace));
    assertEquals(List.of("2@2>0@7 9 8"), Facts.arrows(trace));
    assertEquals(List.of("recv 1 4 4", "send 1 1 1", "sync 1 3 3"), Facts.profile(trace));
    assertTrue(Facts.events(trace).contains("2@12 trace_message text=half way"));
  }

  @Test
  public void callsThatNeverEndKeepTheirMessages() throws IOException {
    Trace trace =
        open(
            "1 0 0 0 0 0 0\n4 0 1 0 0 9 8\n11 0 1 0 0 0\n6 0 5 0 0 9 8\n11 0 5 0 0 0\n19 0 7 0 0\n");
    assertEquals(List.of("recv 1 2 2", "send 1 4 4"), Facts.profile(trace));
    assertEquals(List.of("0@5>0@7 9 8"), Facts.arrows(trace));
    assertEquals(List.of("unclosed_region 2"), Facts.problems(trace));
  }

  @Test
  public void newPiclHasEntriesExitsMarksAndTotals() throws IOException {
    Trace trace =
        open(
            """
            -3 -901 -0.000002 0 0 0
            -3 -901 0.000000 1 0 0 2
            -202 0 0.000000 -1 0 2 2 0 1
            -2 -904 0.000001 0 0 3 2 1 1 1
            -3 -27 0.000010 0 0 3 2 400 100 1
            -4 -27 0.000012 0 0 1 2 1
            -3 -61 0.000013 1 0 1 2 1
            -4 -61 0.0000205 1 0 1 "%d %d %d" 400 100 0
            -103 -1 0.000030 0 0 1 "%d%d" -27 400\s
            -4 -901 0.000030 0 0 0
            -4 -901 0.000030 1 0 0
            """);
    assertEquals(
        List.of("isend 1 2 2", "tracing 2 62 52.5", "wait 1 7.5 7.5"), Facts.profile(trace));
    assertEquals(List.of("0@12>1@22.5 100 400"), Facts.arrows(trace));
    assertTrue(
        Facts.events(trace)
            .containsAll(
                List.of(
                    "0@3 mark event=-904 values=1 1 1",
                    "0@32 total bytes sent event=-1 values=-27 400")));
    assertEquals(List.of(), Facts.problems(trace));
  }
}
