package io.rankline.cli;

import static org.junit.Assert.assertEquals;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;

/** The commands convert and slog-profile. */
public class ConvertTest {
  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  @Test
  public void aCutKeepsOpenCallsWhole() throws IOException {
    Path trace = cli.trace("work");
    for (String ending : List.of("otf2", "otf", "alog", "slog")) {
      Path out = cli.path("new/cut." + ending);
      cli.run("convert", trace, out, "--from", "45ms", "--to", "55ms");
      assertEquals(
          Map.of("main", "2 200 150", "MPI_Send", "1 10 10", "MPI_Recv", "1 40 40"),
          cli.run("profile", out, "--json").profile());
    }
  }

  @Test
  public void ranksAndClocksAreApplied() throws IOException {
    Path out = cli.path("one.otf2");
    JsonObject loss =
        cli.run("convert", cli.trace("work"), out, "--ranks", "1", "--skew", "1=0:2", "--json")
            .json()
            .getAsJsonArray("losses")
            .get(0)
            .getAsJsonObject();
    assertEquals("cut_messages 1", loss.get("kind").getAsString() + " " + loss.get("count"));
    assertEquals(
        Map.of("main", "1 200 100", "work", "1 20 20", "MPI_Recv", "1 80 80"),
        cli.run("profile", out, "--json").profile());
  }

  @Test
  public void slipsAreRefusedInOneLine() throws IOException {
    Path trace = cli.trace("work");
    Path out = Files.writeString(cli.path("x.alog"), "mine");
    cli.run("convert", trace).assertOneLine(2, "the file to write");
    cli.run("convert", trace, cli.path("x.txt")).assertOneLine(2, ".otf2", "x.txt");
    cli.run("convert", trace, out).assertOneLine(1, out, "--force");
    cli.run("convert", trace, out.resolve("y.json")).assertOneLine(1, out, "no folder");
    cli.run("convert", trace, trace, "--force").assertOneLine(1, trace, "input");
    cli.run("slog-profile", trace).assertOneLine(1, trace, "no SLOG-1 file");
    assertEquals("mine", Files.readString(out));
    assertEquals(0, cli.run("convert", trace, out, "--force").status());
  }

  @Test
  public void theProfileOfAWrittenSlogHasTheTypesInUse() throws IOException {
    Path out = cli.path("x.slog");
    cli.run("convert", cli.trace("w".repeat(40)), out);
    assertEquals(
        """
         def[0] = [ 1, (1, 1), message, forward arrow, white ]
         def[1] = [ 3, (1, 1), Application, main, red:2x2 ]
         def[2] = [ 4, (1, 1), Application, wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww, blue:black ]
         def[3] = [ 5, (1, 1), MPI, MPI_Recv, green:boxes ]
         def[4] = [ 6, (1, 1), MPI, MPI_Send, cyan:dimple3 ]
        """,
        cli.run("slog-profile", out).out());
  }
}
