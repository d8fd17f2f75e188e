package io.rankline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs each command once, so that the launcher can note which classes they load and cache them for
 * a quicker start. Arguments: a scratch folder, then traces.
 */
public final class Rehearsal {
  private static final String DEFINITIONS =
      """
      DTRf4240
      DP1NM"Process 0"
      DP2NM"Process 1"
      DFG1NM"MPI"
      DF1G1NM"MPI_Sendrecv"
      """;
  private static final String EVENTS = "1\n*1\nE1\nS2L8T0C0\n2\n*2\nE1\nR1L8T0C0\n3\n*2\nL1\n";

  private Rehearsal() {}

  /** Writes only into the scratch folder. */
  public static void main(String[] arguments) throws IOException {
    Path scratch = Path.of(arguments[0]);
    Path otf = Files.createDirectories(scratch.resolve("otf"));
    Files.writeString(otf.resolve("t.otf"), "1:1,2\n");
    Files.writeString(otf.resolve("t.0.def"), DEFINITIONS);
    Files.writeString(otf.resolve("t.1.events"), EVENTS);
    List<String> traces = new ArrayList<>(List.of(arguments).subList(1, arguments.length));
    traces.add(otf.toString());

    Main.setUpProcess();
    PrintStream silence = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    Console console =
        new Console(Writer.nullWriter(), silence, true, scratch.resolve("cache"), null);
    for (String trace : traces) {
      Main.run(console, "index", trace);
      Main.run(console, "open", trace);
      Main.run(console, "diagnose", trace);
      Main.run(console, "compare", trace, trace);
      Main.run(console, "report", trace, "-o", scratch.resolve("t.html").toString());
      Main.run(console, "info", trace, "--json");
      Main.run(console, "profile", trace, "--csv", "--from=1ms", "--ranks=0-1", "--offset=0=1us");
      for (String command : List.of("profile", "calltree", "messages", "counters", "events")) {
        Main.run(console, command, trace);
      }
      Main.run(console, "render", trace, "-o", scratch.resolve("t.png").toString(), "--width=400");
      Main.run(console, "render", trace, "-o", scratch.resolve("t.svg").toString(), "--width=400");
    }
  }
}
