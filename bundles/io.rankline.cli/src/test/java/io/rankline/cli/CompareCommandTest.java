package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** The fixture's trace against itself with every time stretched, so by a known factor. */
public class CompareCommandTest {
  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  private Path stretched(String factor, String name) throws IOException {
    Path output = cli.newFolder().toPath().resolve(name);
    assertEquals(
        0, cli.run("convert", cli.trace("work"), output, "--skew=all=0:" + factor).status());
    return output;
  }

  /** For each rank on average: main 50 ms + 5 ms, work 20, MPI_Recv 20 and MPI_Send 5. */
  @Test
  public void regionsComeInTheOrderOfTheirChangeAcrossFormats() throws IOException {
    JsonObject json =
        cli.run("compare", cli.trace("work"), stretched("2", "b.otf2"), "--json").json();
    assertEquals(1, json.get("runtime_change").getAsDouble(), 1e-9);
    List<Long> changes = new ArrayList<>();
    for (JsonElement row : json.getAsJsonArray("regions")) {
      changes.add(Math.round(1000 * row.getAsJsonObject().get("change_s").getAsDouble()));
    }
    assertEquals(List.of(55L, 20L, 20L, 5L), changes);
    for (String side : List.of("a", "b")) {
      assertEquals(75 / 90.0, json.getAsJsonObject(side).get("load_balance").getAsDouble(), 1e-9);
    }
  }

  @Test
  public void timesArePerRankSoThatRankCountsMayDiffer() throws IOException {
    Path one = cli.path("one.otf");
    assertEquals(0, cli.run("convert", cli.trace("work"), one, "--ranks=0").status());
    JsonObject work =
        cli.run("compare", cli.trace("work"), one, "--region=work", "--json")
            .json()
            .getAsJsonArray("regions")
            .get(0)
            .getAsJsonObject();
    assertEquals(0.02, work.get("a_exclusive_s").getAsDouble(), 1e-9);
    assertEquals(0.03, work.get("b_exclusive_s").getAsDouble(), 1e-9);
  }

  @Test
  public void aSlowdownAboveTheLimitHasItsOwnStatus() throws IOException {
    Path before = cli.trace("work");
    Path after = stretched("1.1", "b.otf");
    assertEquals(3, cli.run("compare", before, after, "--fail-above=9.9%").status());
    assertEquals(0, cli.run("compare", before, after, "--fail-above=10%").status());
    assertEquals(0, cli.run("compare", after, before, "--fail-above=0%").status());
    cli.run("compare", before, after, "--fail-above=0.05").assertOneLine(2, "percentage");
  }

  @Test
  public void aRunThatBreaksOffNeverPasses() throws IOException {
    Path broken = cli.trace("work");
    Files.delete(broken.resolveSibling("t.2.events"));
    CommandLineFixture.Answer answer =
        cli.run("compare", cli.trace("work"), broken, "--fail-above=5%");
    assertEquals(1, answer.status());
    assertTrue(answer.err(), answer.err().contains("cannot tell"));
  }
}
