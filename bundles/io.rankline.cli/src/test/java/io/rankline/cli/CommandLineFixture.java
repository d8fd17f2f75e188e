package io.rankline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.rules.TemporaryFolder;

/** Runs commands in this process, with a cache and traces of the test's own. */
final class CommandLineFixture extends TemporaryFolder {
  static final Path EXAMPLE = Path.of("../../examples/heat");

  record Answer(int status, String out, String err) {
    /** The output of a command that must have succeeded. */
    String printed() {
      assertEquals(err, 0, status);
      return out;
    }

    JsonObject json() {
      return JsonParser.parseString(printed()).getAsJsonObject();
    }

    /** For each region: calls, inclusive and exclusive milliseconds. */
    Map<String, String> profile() {
      Map<String, String> rows = new TreeMap<>();
      for (JsonElement element : json().getAsJsonArray("regions")) {
        JsonObject row = element.getAsJsonObject();
        long inclusive = Math.round(row.get("inclusive_s").getAsDouble() * 1000);
        long exclusive = Math.round(row.get("exclusive_s").getAsDouble() * 1000);
        rows.put(
            row.get("name").getAsString(), row.get("calls") + " " + inclusive + " " + exclusive);
      }
      return rows;
    }

    void assertOneLine(int expectedStatus, Object... words) {
      assertEquals(err, expectedStatus, status);
      assertEquals("", out);
      assertEquals(err, 1, err.lines().count());
      for (Object word : words) {
        assertTrue(err, err.contains(word.toString()));
      }
    }
  }

  Path path(String name) {
    return getRoot().toPath().resolve(name);
  }

  /**
   * A trace whose answers can be worked out by hand. In milliseconds:
   *
   * <pre>
   * rank 0: main 0-100, work 10-40, MPI_Send 40-50   sends 1,024 bytes at 40
   * rank 1: main 0-100, work 10-20, MPI_Recv 20-60   receives them at 60
   * </pre>
   *
   * @param work the name of the region "work"
   */
  Path trace(String work) throws IOException {
    Path folder = newFolder().toPath();
    Files.writeString(
        folder.resolve("t.0.def"),
        """
        DTR3e8
        DP1NM"Rank 0"
        DP2NM"Rank 1"
        DFG1NM"Application"
        DFG2NM"MPI"
        DF1G1NM"main"
        DF2G1NM"WORK"
        DF3G2NM"MPI_Send"
        DF4G2NM"MPI_Recv"
        """
            .replace("WORK", work));
    String first = "0 *1 E1 a *1 E2 28 *1 L2 E3 S2L400T0C0 32 *1 L3 64 *1 L1 ";
    String second = "0 *2 E1 a *2 E2 14 *2 L2 E4 3c *2 R1L400T0C0 L4 64 *2 L1 ";
    Files.writeString(folder.resolve("t.1.events"), first.replace(' ', '\n'));
    Files.writeString(folder.resolve("t.2.events"), second.replace(' ', '\n'));
    return Files.writeString(folder.resolve("t.otf"), "1:1\n2:2\n");
  }

  Answer run(Object... words) {
    return runWith(false, words);
  }

  /** Runs a command, whose words have blanks between them, on a trace. */
  Answer runLine(String line, Path trace) {
    return run(Stream.concat(Stream.of(line.split(" ")), Stream.of(trace)).toArray());
  }

  Answer runWithDisplay(Object... words) {
    return runWith(true, words);
  }

  private Answer runWith(boolean display, Object... words) {
    StringWriter out = new StringWriter();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            out,
            new PrintStream(err, true, UTF_8),
            false,
            path("cache"),
            display ? path("handover") : null);
    int status =
        Main.run(console, Arrays.stream(words).map(Object::toString).toArray(String[]::new));
    return new Answer(status, out.toString(), err.toString(UTF_8));
  }
}
