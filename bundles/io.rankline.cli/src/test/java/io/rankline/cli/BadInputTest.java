package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.cli.CommandLineFixture.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

public class BadInputTest {
  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  @Test
  public void aMissingFile() throws IOException {
    assertRefused(cli.path("gone.otf2"), "no such file");
  }

  @Test
  public void anEmptyFile() throws IOException {
    assertRefused(Files.createFile(cli.path("t.otf")), "empty");
  }

  @Test
  public void anOpenTypeFont() throws IOException {
    byte[] header = {'O', 'T', 'T', 'O', 0, 10, 0, -128, 0, 3, 0, 32, 'C', 'F', 'F', ' '};
    assertRefused(Files.write(cli.path("sans.otf"), Arrays.copyOf(header, 2000)), "font");
  }

  @Test
  public void aFolderWithoutATrace() throws IOException {
    assertRefused(cli.newFolder().toPath(), "holds no trace");
  }

  @Test
  public void aTraceThatIsCutOffOpensWithWhatIsThere() throws IOException {
    Path trace = cli.trace("work");
    Path events = trace.resolveSibling("t.2.events");
    String text = Files.readString(events);
    Files.writeString(events, text.substring(0, text.indexOf("R1L4") + 4));
    assertOpensWith(trace, "truncated_file", "t.2.events");
    assertEquals("2 40 40", cli.run("profile", "--json", trace).profile().get("work"));
  }

  @Test
  public void aTraceThatLacksARankOpensWithTheOthers() throws IOException {
    Path copy = cli.path("copy");
    try (Stream<Path> files = Files.walk(CommandLineFixture.EXAMPLE)) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(CommandLineFixture.EXAMPLE.relativize(file)));
      }
    }
    Files.delete(copy.resolve("eztrace_log/0.evt"));
    assertOpensWith(copy, "missing_file", "0.evt");
    // Seven ranks are left, with twelve steps each.
    assertTrue(
        String.valueOf(cli.run("profile", "--json", copy).profile().get("diffuse"))
            .startsWith("84 "));
  }

  @Test
  public void aPictureThatCannotBeWritten() throws IOException {
    Path picture = cli.path("no/such.png");
    cli.run("render", cli.trace("work"), "-o", picture).assertOneLine(1, picture, "no such");
  }

  @Test
  public void wrongUsageIsRefusedBeforeTheTraceIsRead() {
    for (String line :
        List.of(
            "plot t",
            "info",
            "info t u",
            "info t --jso",
            "info t --json --csv",
            "info t --from",
            "info t --from soon",
            "info t --to 1e99",
            "info t --from 2 --to 1",
            "info t --ranks 3-1",
            "info t --ranks 0-8:0",
            "info t --ranks 1,",
            "info t --offset 5ms",
            "info t --skew 1=2",
            "info t --skew 1=0:0",
            "info t --skew 1=0:NaN",
            "profile t --top 0",
            "profile t --by colour",
            "profile t --by duration",
            "profile t --region work",
            "messages t --sizes --list",
            "events t --show 1,2,3",
            "render t",
            "render t -o t.gif",
            "render t -o t.png --width 99999",
            "open")) {
      cli.run((Object[]) line.split(" ")).assertOneLine(2, "--help");
    }
  }

  @Test
  public void aPictureThatIsTooLargeIsRefusedWithTheLimit() {
    for (String command : List.of("render", "thumbnail")) {
      for (String side : List.of("--width", "--height")) {
        cli.run(command, "t", "-o", "t.png", side, 16_385).assertOneLine(2, side, "1 to 16384");
      }
    }
  }

  @Test
  public void aRankThatTheTraceLacks() throws IOException {
    cli.run("profile", cli.trace("work"), "--ranks", "7")
        .assertOneLine(2, "no rank 7", "highest is 1");
  }

  @Test
  public void runningOutOfMemoryInAWorkerNamesTheRemedy() {
    String line = Main.describe(new CompletionException(new OutOfMemoryError("Java heap space")));
    assertTrue(line, line.matches("out of memory .* RANKLINE_JAVA_OPTS=-Xmx\\d+m"));
  }

  private void assertRefused(Path path, String cause) {
    for (String command : List.of("open", "index", "info", "profile")) {
      cli.run(command, path).assertOneLine(1, path, cause);
    }
    cli.run("render", path, "-o", cli.path("t.png")).assertOneLine(1, path, cause);
  }

  private void assertOpensWith(Path trace, String kind, String file) {
    Answer info = cli.run("info", "--json", trace);
    assertTrue(
        info.out(),
        info.json().get("problems").toString().contains("{\"kind\":\"" + kind + "\",\"count\":1,"));
    assertTrue(cli.run("info", trace).out().contains(file));
    String warnings = cli.run("profile", trace).err();
    assertTrue(warnings, warnings.startsWith("rankline: warning: ") && warnings.contains(file));
  }
}
