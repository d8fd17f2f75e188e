package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;

/** The diagnosis and the repair of clocks as commands. */
public class DiagnoseCommandTest {
  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  /** The fixture's trace with rank 0 late by 30 ms, so that its message arrives 10 ms early. */
  private Path misaligned() throws IOException {
    Path output = cli.path("misaligned/t.otf");
    Files.createDirectories(output.getParent());
    assertEquals(0, cli.run("convert", cli.trace("work"), output, "--offset", "0=30ms").status());
    return output;
  }

  private String violations(Object... words) {
    return cli.run(words).json().get("clock_violations").toString();
  }

  /** Rank 1 waits from 20 to 40 ms. The ranks compute for 90 and 60 ms. */
  @Test
  public void theFiguresOfOneLateSend() throws IOException {
    JsonObject json = cli.run("diagnose", cli.trace("work"), "--json").json();
    assertEquals(0.02, json.getAsJsonObject("waiting_s").get("late_sender").getAsDouble(), 1e-9);
    assertEquals(75 / 90.0, json.get("load_balance").getAsDouble(), 1e-9);
    JsonObject culprit = json.getAsJsonArray("culprits").get(0).getAsJsonObject();
    assertEquals(0, culprit.get("rank").getAsInt());
    assertEquals("work", culprit.get("region").getAsString());
  }

  @Test
  public void theExampleNamesItsHotSpotFirstAndAlone() {
    JsonArray culprits =
        cli.run("diagnose", CommandLineFixture.EXAMPLE, "--json").json().getAsJsonArray("culprits");
    assertEquals(1, culprits.size());
    String first = cli.run("diagnose", CommandLineFixture.EXAMPLE).out().lines().findFirst().get();
    assertTrue(first, first.startsWith("Rank 5 ") && first.contains("refine_hot_spot"));
  }

  @Test
  public void aNameInASentenceDoesNotControlTheTerminal() throws IOException {
    String out = cli.run("diagnose", cli.trace("$1\u001b[2J")).out();
    assertTrue(out, out.lines().findFirst().get().contains("$1"));
    assertFalse(out, out.contains("\u001b"));
  }

  @Test
  public void clocksAreRepairedUnlessRawIsAskedFor() throws IOException {
    Path trace = misaligned();
    assertEquals("{\"before\":1,\"after\":0}", violations("diagnose", trace, "--json"));
    assertEquals("{\"before\":1,\"after\":1}", violations("diagnose", trace, "--json", "--raw"));
    Path picture = cli.path("t.svg");
    assertTrue(cli.run("render", trace, "-o", picture).err().contains("Times are repaired"));
    String repaired = Files.readString(picture);
    assertTrue(repaired.contains("clocks repaired"));
    assertFalse(cli.run("render", trace, "-o", picture, "--raw").err().contains("repaired"));
    assertFalse(Files.readString(picture).contains("clocks repaired"));
  }

  @Test
  public void convertWritesTheRepairedTraceOnRequest() throws IOException {
    Path output = cli.path("repaired.otf");
    assertEquals(0, cli.run("convert", misaligned(), output, "--repair").status());
    assertEquals("{\"before\":0,\"after\":0}", violations("diagnose", output, "--json"));
  }
}
