package io.rankline.tests.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Trace;
import io.rankline.model.Problem;
import io.rankline.model.ProblemKind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import org.junit.Rule;
import org.junit.Test;

/** The limits on a line of a text log, on a name, and on the text of an event. */
public class LongTextTest {
  private static final int LINE_BYTES = 16 << 20;
  private static final String PROCESS = "DP1NM\"p\"\n";
  private static final String DEFINITIONS = PROCESS + "DF1G0NM\"f\"\n";
  private static final String ENTER = "0\n*1\nE1\n";
  private static final String LEAVE = "a\n*1\nL1\n";

  @Rule public final Workspace workspace = new Workspace();

  @Test
  public void aNameMayNearlyFillTheLongestLine() throws IOException {
    String name = "n".repeat(LINE_BYTES - 100);
    Trace trace =
        workspace.open(
            workspace.otf("1:1\n", PROCESS + "DF1G0NM\"" + name + "\"\n", ENTER + LEAVE));
    assertEquals(List.of(), Facts.problems(trace));
    assertTrue("the name is whole", name.equals(trace.definitions().regions().get(0).name()));
  }

  /** A call, with a comment in line 4 whose end would read as an enter. */
  private static String overlong(int bytes) {
    return ENTER + "#\"x" + " ".repeat(bytes) + "E1\n" + LEAVE;
  }

  private static void assertLineFourIsSkipped(Trace trace, String file) {
    assertEquals(List.of("0@0 Enter f", "0@10 Leave f"), Facts.events(trace));
    String place = file + ", line 4, which is past the limit of 16 MiB";
    assertEquals(
        List.of(new Problem(ProblemKind.MALFORMED_RECORD, 1, place)), trace.info().problems());
  }

  @Test
  public void aLongerLineIsSkippedWholeAndNamed() throws IOException {
    for (int bytes : new int[] {LINE_BYTES, 5 * LINE_BYTES / 2}) {
      assertLineFourIsSkipped(
          workspace.open(workspace.otf("1:1\n", DEFINITIONS, overlong(bytes))), "run.1.events");
    }
  }

  @Test
  public void aStreamThatInflatesAThousandfoldMeetsOnlyTheLimitOnLines() throws IOException {
    Path master = workspace.otf("1:1\n", DEFINITIONS);
    Path packed = master.resolveSibling("run.1.events.z");
    byte[] plain = overlong(5 * LINE_BYTES / 2).getBytes(UTF_8);
    try (OutputStream out = new DeflaterOutputStream(Files.newOutputStream(packed))) {
      out.write(plain);
    }
    assertTrue(Files.size(packed) < plain.length / 1000);
    assertLineFourIsSkipped(workspace.open(master), "run.1.events.z");
  }

  @Test
  public void theTextOfAnEventIsCutAfter64KiB() throws IOException {
    String kept = "x".repeat(64 << 10);
    Trace trace =
        workspace.open(
            workspace.otf("1:1\n", DEFINITIONS, ENTER + "#\"" + kept + "lost\"\n" + LEAVE));
    assertEquals(
        List.of("0@0 Enter f", "0@0 Comment text=KEPT", "0@10 Leave f"),
        Facts.events(trace).stream().map(event -> event.replace(kept, "KEPT")).toList());
  }
}
