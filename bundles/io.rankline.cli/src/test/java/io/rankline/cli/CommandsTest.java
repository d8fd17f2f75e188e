package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonObject;
import io.rankline.cli.CommandLineFixture.Answer;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.Rule;
import org.junit.Test;

public class CommandsTest {
  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  @Test
  public void infoCountsTheWholeTrace() throws IOException {
    Answer answer = cli.run("info", "--json", cli.trace("work"));
    assertEquals("2 14 0.1 1 1024", counts(answer));
    assertEquals("otf", answer.json().get("format").getAsString());
    assertEquals(0, answer.json().getAsJsonArray("problems").size());
    assertEquals("", answer.err());
  }

  @Test
  public void theWayInWhichEzTraceEndsAThreadIsNoDamage() throws IOException {
    Answer answer = cli.run("info", "--json", CommandLineFixture.EXAMPLE);
    assertEquals(0, answer.json().getAsJsonArray("problems").size());
    assertEquals("", answer.err());
  }

  @Test
  public void infoCountsAPart() throws IOException {
    Path trace = cli.trace("work");
    assertEquals("2 6 0.03 0 0", counts(cli.run("info", "--json", trace, "--to", "30ms")));
    assertEquals("1 7 0.1 1 1024", counts(cli.run("info", "--json", trace, "--ranks", "1")));
  }

  @Test
  public void profileIsATableForPeople() throws IOException {
    assertEquals(
        """
        Share  Exclusive  Inclusive  Calls  Kind         Region
        50.0%   50.00 ms   100.0 ms      1  Computation  main
        40.0%   40.00 ms   40.00 ms      1  MPI          MPI_Recv
        """,
        cli.run("profile", cli.trace("work"), "--ranks=1", "--top", "2").out());
  }

  @Test
  public void profileOfTheRunAndOfARange() throws IOException {
    Path trace = cli.trace("work");
    assertEquals(
        Map.of(
            "main", "2 200 110", "work", "2 40 40", "MPI_Send", "1 10 10", "MPI_Recv", "1 40 40"),
        cli.run("profile", "--json", trace).profile());
    assertEquals(
        Map.of("main", "0 50 5", "work", "0 10 10", "MPI_Send", "1 10 10", "MPI_Recv", "0 25 25"),
        cli.run("profile", "--json", trace, "--from", "0.03", "--to", "55ms").profile());
  }

  @Test
  public void groupsAsCsv() throws IOException {
    List<String> lines =
        cli.run("profile", "--csv", "--by=group", cli.trace("work")).out().lines().toList();
    assertEquals(
        "share,exclusive_s,inclusive_s,calls,least_s,mean_s,most_s,least_rank,most_rank,name",
        lines.get(0));
    String[] mpi = lines.get(2).split(",");
    assertEquals(0.05, Double.parseDouble(mpi[1]), 1e-12);
    assertEquals(List.of("2", "MPI"), List.of(mpi[3], mpi[9]));
  }

  @Test
  public void clocksChangeInTheOrderGiven() throws IOException {
    Path trace = cli.trace("work");
    // Rank 1 begins at 10 ms, and its work lasts from 30 to 50 ms.
    assertEquals(
        Map.of("main", "1 30 20", "work", "1 10 10"),
        cli.run(
                "profile",
                "--json",
                trace,
                "--ranks=1",
                "--to=40ms",
                "--skew=all=0:2",
                "--offset=1=10ms")
            .profile());
    // It begins at 20 ms, and its work at 40 ms.
    assertEquals(
        Map.of("main", "1 24 20", "work", "1 4 4"),
        cli.run(
                "profile",
                "--json",
                trace,
                "--ranks=1",
                "--to=44ms",
                "--offset",
                "1=10ms",
                "--skew",
                "all=0:2")
            .profile());
  }

  @Test
  public void aRangeBeyondTheTraceIsEmptyAndWarns() throws IOException {
    Answer answer = cli.run("profile", "--json", cli.trace("work"), "--from", "250");
    assertEquals(Map.of(), answer.profile());
    assertTrue(answer.err(), answer.err().contains("runs from 0 s to 100.0 ms"));
  }

  /** The values are those of the OTF2 library. */
  @Test
  public void theExampleHasTheReferenceValues() {
    Path example = CommandLineFixture.EXAMPLE;
    assertEquals("8 1698 2.163979108 168 86016", counts(cli.run("info", "--json", example)));
    Map<String, String> profile = cli.run("profile", "--json", example).profile();
    assertEquals("9 937 937", profile.get("refine_hot_spot"));
    assertEquals("96 3214 0", profile.get("exchange_halos"));
    assertEquals("32 3417 3417", profile.get("MPI_Allreduce"));
  }

  @Test
  public void indexWritesToTheCacheAndNotBesideTheTrace() throws IOException {
    Path trace = cli.trace("work");
    assertEquals(14, cli.run("index", "--json", trace).json().get("events").getAsLong());
    assertTrue(Files.isDirectory(cli.path("cache")));
    try (Stream<Path> files = Files.list(trace.getParent())) {
      assertEquals(4, files.count());
    }
  }

  @Test
  public void renderWritesTheFormatAndSizeAskedFor() throws IOException {
    Path trace = cli.trace("work");
    assertEquals(
        0,
        cli.run("render", trace, "-o", cli.path("a.PNG"), "--width=640", "--height=200").status());
    BufferedImage image = ImageIO.read(cli.path("a.PNG").toFile());
    assertEquals(List.of(640, 200), List.of(image.getWidth(), image.getHeight()));
    assertEquals(0, cli.run("render", trace, "-o", cli.path("a.svg"), "--ranks=1").status());
    String svg = Files.readString(cli.path("a.svg"));
    assertTrue(svg.contains(">MPI_Recv<"));
    assertFalse(svg.contains(">MPI_Send<"));
  }

  @Test
  public void openWithoutADisplayPrintsSummaryProfileAndTheWayToAPicture() throws IOException {
    String out = cli.run("open", cli.trace("work")).out();
    for (String words : List.of("100.0 ms", "1.02 kB", "MPI_Recv", "rankline render ")) {
      assertTrue(out, out.contains(words));
    }
  }

  @Test
  public void openWithADisplayHandsOverOnlyGoodTraces() throws IOException {
    Path trace = cli.trace("work");
    cli.runWithDisplay("open", trace, cli.path("gone.otf")).assertOneLine(1, "gone.otf");
    assertFalse(Files.exists(cli.path("handover")));
    assertEquals(new Answer(0, "", ""), cli.runWithDisplay("open", trace.getParent()));
    assertEquals("\0" + trace + "\0", Files.readString(cli.path("handover")));
  }

  @Test
  public void everyCommandHasHelpWithExamples() {
    for (Command command : Main.COMMANDS) {
      assertTrue(cli.run("--help").out().contains(command.summary()));
      String help = cli.run(command.name(), "--help").out();
      assertTrue(help, help.contains("Examples:\n  rankline " + command.name() + " "));
      assertEquals(help, cli.run("help", command.name()).out());
    }
  }

  @Test
  public void namesNeitherControlTheTerminalNorBecomeFormulas() throws IOException {
    String name = "=1+1;@a,\u001b[2J\u009b\u202e";
    Path trace = cli.trace(name);
    for (String out :
        List.of(
            cli.run("open", trace).out(),
            cli.run("profile", trace, "--csv").out(),
            cli.run("profile", trace, "--json").out(),
            cli.run("info", name).err())) {
      assertTrue(out, out.contains("[2J"));
      assertFalse(out, out.matches("(?s).*[\u001b\u009b\u202e].*"));
    }
    assertEquals("2 40 40", cli.run("profile", trace, "--json").profile().get(name));
    assertTrue(cli.run("profile", trace, "--csv").out().contains(",\"'=1+1;'@a,"));
  }

  private static String counts(Answer answer) {
    JsonObject json = answer.json();
    List<String> keys = List.of("locations", "events", "duration_s", "messages", "message_bytes");
    return String.join(" ", keys.stream().map(key -> json.get(key).toString()).toList());
  }
}
