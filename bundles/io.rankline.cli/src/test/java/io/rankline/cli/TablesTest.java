package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonObject;
import io.rankline.cli.CommandLineFixture.Answer;
import java.io.IOException;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

/** The tables of the trace that {@link CommandLineFixture#trace} describes, worked out by hand. */
public class TablesTest {
  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  @Test
  public void theSpreadAcrossRanks() throws IOException {
    assertEquals(
        List.of(
            "work 0.01 0.0175 0.025 1 0", "main 0.01 0.01 0.01 0 0", "MPI_Recv 0 0.0075 0.015 0 1"),
        rows("profile --to 35ms", "regions", "name least_s mean_s most_s least_rank most_rank"));
  }

  @Test
  public void byRankAndLocation() throws IOException {
    assertEquals(
        List.of("0 0.1 3 0.01", "1 0.1 3 0.04"),
        rows("profile --by rank", "ranks", "rank exclusive_s calls mpi_s"));
    assertEquals(
        List.of("1 0.04", "0 0.01"),
        rows("profile --by rank --group mpi", "ranks", "rank exclusive_s"));
    assertEquals(
        List.of("0 0.03"),
        rows("profile --by location --region work --top 1", "locations", "rank exclusive_s"));
  }

  @Test
  public void byDurationWithTheLongestCall() throws IOException {
    JsonObject json = run("profile --by duration --region work").json();
    assertEquals(
        "2 0.02 0.03 0.01 0", cells(json, "calls mean_s longest_s longest_start_s longest_rank"));
  }

  @Test
  public void theCallTreeAndAHiddenRegion() throws IOException {
    assertEquals(
        List.of("2 MPI_Recv 0.04 1", "2 work 0.01 1"),
        rows("calltree --ranks 1", "paths", "depth name exclusive_s calls").subList(1, 3));
    assertEquals(
        List.of("main 0.2 0.16", "work 0.04 0.04"),
        rows("calltree --hide-region MPI_*", "paths", "name inclusive_s exclusive_s"));
    assertEquals("false", cells(run("calltree --top 2").json(), "complete"));
  }

  @Test
  public void messagesAsMatrixSizesAndList() throws IOException {
    assertEquals(
        List.of("0 1 1 1024 0.02"),
        rows("messages", "pairs", "sender receiver messages bytes time_s"));
    assertEquals(
        List.of("1024 2047 1"),
        rows("messages --sizes", "sizes", "least_bytes most_bytes messages"));
    assertEquals(
        List.of("0.04 0.06 0 1 0 1024"),
        rows("messages --list", "messages", "send_s receive_s sender receiver tag bytes"));
    assertEquals(List.of(), rows("messages --to 30ms", "pairs", "sender"));
  }

  @Test
  public void eventsByTypeAndUpToALimit() throws IOException {
    assertEquals(
        List.of("0.04 0 MPI_Send", "0.06 1 MPI_Recv"),
        rows("events --type send --type receive", "events", "time_s rank region"));
    assertEquals(
        List.of("0 0", "0 1", "0.01 0"), rows("events --limit 3", "events", "time_s rank"));
    assertTrue(run("events --limit 3").err().contains("the first 3"));
  }

  @Test
  public void aCounterThatAccumulatesIsARate() throws IOException {
    Path trace = cli.trace("work");
    Files.writeString(
        trace.resolveSibling("t.0.def"),
        "DCNT1G0NM\"flops\"P0U\"op\"\n",
        StandardOpenOption.APPEND);
    // It grows by 100 in the first 50 ms, and by 400 in the second.
    Files.writeString(
        trace.resolveSibling("t.1.events"),
        "0 *1 CNT1V0 32 *1 CNT1V64 64 *1 CNT1V1f4 ".replace(' ', '\n'));
    assertEquals(
        List.of("flops op/s 2000 5000 8000 500"),
        rows(
            cli.run("counters", trace, "--json", "--to=100ms"),
            "counters",
            "name unit least mean most increase"));
    assertEquals(
        List.of("0 2000", "0.05 8000"),
        rows(
            cli.run("counters", trace, "--json", "--to=100ms", "--steps=2"),
            "steps",
            "from_s mean"));
    assertTrue(run("counters").err().contains("no counters"));
  }

  @Test
  public void patternsAndNamesChooseRanks() throws IOException {
    for (String filter :
        List.of("--show 1:", "--hide 0", "--named r*1", "--ranks 0-1 --hide 0:0,0")) {
      assertEquals(filter, List.of("1"), rows("profile --by rank " + filter, "ranks", "rank"));
    }
    run("profile --show ,5").assertOneLine(2, "leaves no timeline");
  }

  @Test
  public void aNameThatFitsNoneOrSeveralIsRefused() throws IOException {
    run("profile --by rank --region solve").assertOneLine(2, "no 'solve'", "MPI_Send");
    run("profile --by rank --region MPI_").assertOneLine(2, "may mean MPI_Send, MPI_Recv");
  }

  @Test
  public void renderCutsTheStacksAtADepth() throws IOException {
    assertEquals(
        0, cli.run("render", cli.trace("work"), "-o", cli.path("a.svg"), "--depth=1").status());
    String svg = Files.readString(cli.path("a.svg"));
    assertTrue(svg.contains(">main<") && svg.contains("call depth 1"));
    assertFalse(svg.contains(">MPI_Recv<"));
  }

  private Answer run(String line) throws IOException {
    return cli.runLine(line + " --json", cli.trace("work"));
  }

  private List<String> rows(String line, String table, String keys) throws IOException {
    return rows(run(line), table, keys);
  }

  private static List<String> rows(Answer answer, String table, String keys) {
    return answer.json().getAsJsonArray(table).asList().stream()
        .map(row -> cells(row.getAsJsonObject(), keys))
        .toList();
  }

  private static String cells(JsonObject row, String keys) {
    return Stream.of(keys.split(" "))
        .map(row::getAsJsonPrimitive)
        .map(cell ->
            cell.isNumber()
                ? cell.getAsBigDecimal()
                    .round(new MathContext(6))
                    .stripTrailingZeros()
                    .toPlainString()
                : cell.getAsString())
        .collect(Collectors.joining(" "));
  }
}
