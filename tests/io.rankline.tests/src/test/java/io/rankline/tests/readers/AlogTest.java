package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Trace;
import io.rankline.model.EventKind;
import io.rankline.model.RegionKind;
import java.io.IOException;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** ALOG files small enough to work out by hand. */
public class AlogTest {
  @Rule public final Workspace workspace = new Workspace();

  private Trace open(String text) throws IOException {
    return workspace.open(workspace.file("run.blog", text));
  }

  @Test
  public void statesOverlapStayOpenOrEndWithoutAStart() throws IOException {
    Trace trace =
        open(
            """
            -3 0 0 1 0 0
            -13 0 1 2 0 0 red:gray a
            -13 0 3 4 0 0 blue:gray b
            4 0 0 0 0 100
            1 0 0 0 0 110
            3 0 0 0 0 130
            2 0 0 0 0 160
            4 0 0 0 0 200
            1 0 0 0 0 210
            9 0 0 0 0 215
            """);
    assertEquals(List.of("a 2 55 25", "b 1 70 70"), Facts.profile(trace));
    assertEquals(
        List.of("leave_without_enter 1", "leave_out_of_order 1", "unclosed_region 1"),
        Facts.problems(trace));
  }

  @Test
  public void definitionsGiveNamesAndStyles() throws IOException {
    Trace trace =
        open(
            """
            -1 0 0 0 0 77  P4 May- 9-90
            -13 0 1 2 0 0 navy blue:vlines3 outer loop
            -13 0 3 4 0 0 SkyBlue MPI::Send
            -13 0 5 6 0 0 : BCAST
            -13 0 2 9 0 0 green:gray starts with a taken type
            -13 0 7 8 0 0 gold:
            -3 0 0 3 0 0
            -15 2 0 0 0 0 wörker two
            1 0 0 0 0 5
            2 0 0 0 0 6
            """);
    assertEquals(
        List.of(
            "outer loop navy blue:vlines3",
            "MPI::Send SkyBlue:gray",
            "BCAST red:2x2",
            "state 7 gold:black"),
        trace.definitions().regions().stream()
            .map(region -> region.name() + " " + region.style())
            .toList());
    assertEquals(0x000080, Facts.region(trace, "outer loop").color());
    assertEquals(RegionKind.MPI, Facts.region(trace, "BCAST").kind());
    assertEquals(List.of("Process 0", "Process 1", "wörker two"), Facts.rows(trace));
    assertEquals("P4 May- 9-90", trace.definitions().properties().get("Creator"));
  }

  @Test
  public void loneEventsKeepTheirDataAndText() throws IOException {
    Trace trace =
        open(
            """
            -3 0 0 2 0 0
            -9 0 0 50 0 0 checkpoint
            -9 0 0 1 0 0 names a state's start
            -13 0 1 2 0 0 red:gray a
            50 1 0 -42 0 10 residual 0.125\s
            77 0 0 0 0 10.5
            1 0 0 7 0 12 first
            2 0 0 0 0 13
            """);
    assertEquals(
        List.of(
            "1@0 checkpoint data=-42 text=residual 0.125",
            "0@0.5 event 77 data=0",
            "0@2 Enter a data=7 text=first",
            "0@3 Leave a"),
        Facts.events(trace));
    assertEquals(EventKind.MARKER, Facts.eventType(trace, "checkpoint").kind());
  }

  @Test
  public void messagesPairByBothEndsAndTagAcrossARollover() throws IOException {
    Trace trace =
        open(
            """
            -3 0 0 3 0 0
            -11 0 0 0 0 1000
            -101 0 0 2 0 990 7 128
            -101 1 0 2 0 995 7 64
            -101 1 0 -2 0 996 7 8
            -102 2 0 1 1 5 7 64
            -102 2 0 0 1 20 7 128
            """);
    assertEquals(List.of("1@5>2@15 7 64", "0@0>2@30 7 128"), Facts.arrows(trace));
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void aProcessPastTheStatedNumberKeepsItsRecords() throws IOException {
    Trace trace = open("-3 0 0 1 0 0\n5 0 0 0 0 1\n5 900000 0 0 0 2\n5 -1 0 0 0 3\n5 0 0 0 0 4\n");
    assertEquals(List.of("Process 0", "Process 900000"), Facts.rows(trace));
    assertEquals(List.of("malformed_record 1", "undefined_id 1"), Facts.problems(trace));
  }

  @Test
  public void aTimeThatLostDigitsToACutIsDropped() throws IOException {
    Trace trace = open("-3 0 0 2 0 0\n5 0 0 0 0 12000\n5 0 0 0 0 12010\n5 1 0 0 0 1202");
    assertEquals(10_000, trace.info().durationNanos());
    assertEquals(List.of("truncated_file 1"), Facts.problems(trace));
  }

  @Test
  public void tooManyProcessesAreRefused() throws IOException {
    String message =
        workspace.refusal(workspace.file("run.log", "-3 0 0 2000000000 0 0\n5 0 0 0 0 1\n"));
    assertTrue(message, message.endsWith("1 to 1048576 processes, not 2000000000"));
  }
}
