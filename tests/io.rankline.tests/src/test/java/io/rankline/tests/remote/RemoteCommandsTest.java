package io.rankline.tests.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.analysis.settings.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.Rule;
import org.junit.Test;

/** Addresses on the command line and in sessions. */
public class RemoteCommandsTest {
  private static final Path HEAT = FarSide.address(FarSide.EXAMPLE);

  @Rule public final FarSide far = new FarSide();

  /** The exit status, and all that is printed. */
  private String run(Object... words) throws IOException {
    List<String> command = new ArrayList<>(FarSide.RANKLINE);
    List.of(words).forEach(word -> command.add(word.toString()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("RANKLINE_SSH", far.path("ssh").toString());
    builder.environment().put("RANKLINE_CACHE", far.path("cache").toString());
    builder.environment().put("RANKLINE_CONFIG", far.path("config").toString());
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    return process.onExit().join().exitValue() + "\n" + printed;
  }

  @Test
  public void aCommandPrintsWhatItDoesHere() throws IOException {
    String expected = run("profile", FarSide.EXAMPLE, "--offset=1=3ms", "--from=1", "--json");
    assertTrue(expected, expected.startsWith("0\n") && expected.contains("diffuse"));
    assertEquals(expected, run("profile", HEAT, "--offset=1=3ms", "--from=1", "--json"));
  }

  @Test
  public void convertWritesOnTheFarSideAndSaysSo() throws IOException {
    Path output = far.path("heat.json");
    String refusal = run("convert", HEAT, output);
    assertTrue(refusal, refusal.startsWith("2\n") && refusal.contains("ssh://cluster/"));
    assertFalse(Files.exists(output));
    String done = run("convert", HEAT, FarSide.address(output));
    assertTrue(done, done.startsWith("0\n") && done.contains("ssh://cluster" + output));
    assertTrue(Files.readString(output).contains("diffuse"));
  }

  @Test
  public void whatNeedsTheFilesSaysWhereToRunIt() throws IOException {
    String refusal = run("index", HEAT, "--slurm");
    assertTrue(refusal, refusal.startsWith("1\n") && refusal.contains("run it on cluster"));
  }

  @Test
  public void aSessionKeepsTheAddress() throws IOException {
    Session.OpenTrace trace =
        new Session.OpenTrace(
            HEAT,
            new Session.Range(0, 5),
            Optional.empty(),
            new RankFilter(List.of()),
            Map.of(),
            LegendEdits.NONE,
            Map.of());
    new Session("a", List.of(trace), 0).write(far.path("a.rankline"));
    assertEquals(List.of(trace), Session.read(far.path("a.rankline")).traces());
  }
}
