package io.rankline.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Conversion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

/** No name in a trace acts as markup, a formula, a terminal's command or a path. */
public class NamesStayTextTest {
  @Rule public final CommandLineFixture cli = new CommandLineFixture();

  /** One name for a region, its source file, a group, a process, a counter and its unit. */
  private Path traceWith(String name) throws IOException {
    Path trace = cli.trace(name);
    Path definitions = trace.resolveSibling("t.0.def");
    String quoted = '"' + name + '"';
    Files.writeString(
        definitions,
        ("DSF1NM" + quoted + "\nDS1F1LN1\nDCNT1G0NM" + quoted + "P1U" + quoted + "\n")
            + Files.readString(definitions)
                .replace("DF2G1NM" + quoted, "DF2G1NM" + quoted + "X1")
                .replace("\"Application\"", quoted)
                .replace("\"Rank 0\"", quoted));
    Path events = trace.resolveSibling("t.1.events");
    Files.writeString(events, Files.readString(events).replace("E2\n", "E2\nCNT1V5\n"));
    return trace;
  }

  /** What each table that has names prints, in the format that some options ask for. */
  private List<String> tables(Path trace, String options) {
    return Stream.of(
            "profile",
            "profile --by=group",
            "profile --by=location",
            "calltree",
            "counters",
            "events")
        .map(command -> cli.runLine(command + options, trace).printed())
        .toList();
  }

  @Test
  public void noTableControlsTheTerminal() throws IOException {
    Path trace = traceWith("a\u001b[2J\u009b\u202e");
    for (String options : List.of("", " --csv", " --json")) {
      for (String table : tables(trace, options)) {
        assertTrue(table, table.contains("[2J"));
        assertFalse(table, table.matches("(?s).*[\u001b\u009b\u202e].*"));
      }
    }
  }

  @Test
  public void noCellOfATableBeginsAFormula() throws IOException {
    for (String name : List.of("=SUM(A1)", "+SUM(A1)", "-SUM(A1)", "@SUM(A1)", "a; =SUM(A1)")) {
      for (String table : tables(traceWith(name), " --csv")) {
        assertTrue(table, table.contains("SUM(A1)"));
        assertFalse(table, table.matches("(?s)(.*[,;\n])?[\\s\"]*[-=+@]SUM.*"));
      }
    }
  }

  @Test
  public void theReportEscapesMarkup() throws IOException {
    Path page = cli.path("report.html");
    cli.run("report", traceWith("<script>&amp;"), "-o", page).printed();
    String html = Files.readString(page);
    assertTrue(html.contains(">&lt;script&gt;&amp;amp;</td>"));
    assertFalse(html.contains("<script"));
  }

  @Test
  public void aFileThatATraceNamesIsNeitherShownNorWritten() throws IOException {
    Path mine = Files.writeString(cli.path("mine.c"), "private words");
    for (String name : List.of(mine.toString(), "../mine.c")) {
      Path trace = traceWith(name);
      Path out = cli.newFolder().toPath();
      List<Path> before = filesOutside(out);
      cli.run("report", trace, "-o", out.resolve("t.html")).printed();
      for (String format : Conversion.formats()) {
        cli.run("convert", trace, out.resolve("t." + format)).printed();
      }
      assertEquals(before, filesOutside(out));
      assertEquals("private words", Files.readString(mine));
      String shown = tables(trace, "") + Files.readString(out.resolve("t.html"));
      assertFalse(shown.contains("private words"));
    }
  }

  /** All that lies neither in a folder nor in the cache. */
  private List<Path> filesOutside(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(cli.getRoot().toPath())) {
      return all.filter(path -> !path.startsWith(folder) && !path.startsWith(cli.path("cache")))
          .sorted()
          .toList();
    }
  }
}
