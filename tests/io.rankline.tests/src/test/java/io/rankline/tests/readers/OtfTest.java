package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Trace;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** OTF traces small enough to work out by hand. */
public class OtfTest {
  private static final String DEFINITIONS =
      """
      DP1NM"Rank 0"
      DP100001NM"Thread 1"PT1
      DF1G0NM"main"
      DCNT1G0NM"load"P101U""
      DK1Y5NM"depth"T""
      DXYZ1NM"a later addition"
      """;

  @Rule public final Workspace workspace = new Workspace();

  private Trace open(String definitions, String events) throws IOException {
    return workspace.open(workspace.otf("1:1,100001\n", definitions, events));
  }

  @Test
  public void snapshotsAreNoEventsButCommentsAndCountersAre() throws IOException {
    Trace trace =
        open(
            DEFINITIONS,
            "a\n*1\nK1Y5Vfffffffe\nE1\nTE1Oa\n#\"half way\"\n14\n*100001\nCNT1V3fc00000\n1e\n*1\nL\n");
    assertEquals(List.of("Rank 0", "Rank 0 / Thread 1"), Facts.rows(trace));
    assertEquals(
        List.of(
            "0@0 Enter main depth=-2",
            "0@0 Comment text=half way",
            "1@10 Counter load=1.5",
            "0@20 Leave main"),
        Facts.events(trace));
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void wordsInCapitalsAreCountedToo() throws IOException {
    Trace trace = open(DEFINITIONS + "Killed\n", "a\n*1\nE1\nTIME LIMIT REACHED\nL\n");
    assertEquals(List.of("malformed_record 1", "unknown_record 1"), Facts.problems(trace));
  }

  @Test
  public void emptyFilesAreNotTakenForWholeOnes() throws IOException {
    assertEquals(List.of("truncated_file 1"), Facts.problems(open(DEFINITIONS, "")));
    String message = assertThrows(TraceException.class, () -> open("", "a\n*1\nN\n")).toString();
    assertTrue(message, message.endsWith("its definitions are missing or empty: run.0.def"));
  }

  @Test
  public void aLastTimeThatIsRepeatedAsTheLibraryDoesIsNoCut() throws IOException {
    assertEquals(List.of(), Facts.problems(open(DEFINITIONS, "a\n*1\nE1\nb\n*1\nL\nb\n*1\n")));
    assertEquals(
        List.of("truncated_file 1"),
        Facts.problems(open(DEFINITIONS, "a\n*1\nE1\nb\n*1\nL\nc\n*1\n")));
  }

  @Test
  public void aDamagedFirstTimeIsNoTitle() throws IOException {
    assertEquals(
        List.of("malformed_record 1"), Facts.problems(open(DEFINITIONS, "a?\n*1\nN\nb\n*1\nN\n")));
  }

  @Test
  public void aTimeThatLeapsAheadSparesTheRecordsAfterIt() throws IOException {
    Trace trace =
        open(
            DEFINITIONS,
            "a *1 E1 ff00000014 *1 N N 1e *1 L1 7fffffffffffffff *1 N ".replace(' ', '\n'));
    assertEquals(List.of("main 1 20 20"), Facts.profile(trace));
    assertEquals(List.of("time_leaps_ahead 3"), Facts.problems(trace));
  }

  @Test
  public void aLongPauseIsNoDamage() throws IOException {
    Trace trace = open(DEFINITIONS, "0 *1 E1 ff00000000 *1 N ff00000001 *1 L1 ".replace(' ', '\n'));
    assertEquals(0xff00000001L * 1000, trace.info().durationNanos());
    assertEquals(List.of(), Facts.problems(trace));
  }

  @Test
  public void locationsThatLieCenturiesApartAreRefused() {
    String events = "a *1 N 7f00000000000000 *100001 N ".replace(' ', '\n');
    String message = assertThrows(TraceException.class, () -> open(DEFINITIONS, events)).toString();
    assertTrue(message, message.contains("more than 100 years"));
    assertTrue(
        message, message.endsWith("first record of Rank 0 and the last of Rank 0 / Thread 1"));
  }
}
