package io.rankline.cli;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.Session;
import io.rankline.model.RemotePath;
import io.rankline.render.Printable;
import io.rankline.render.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Options;

/** Readies traces for the workbench, or sums them up where there is no display. */
final class OpenCommand implements Command {
  private static final int REGIONS_SHOWN = 20;

  @Override
  public String name() {
    return "open";
  }

  @Override
  public String operands() {
    return "[TRACE...]";
  }

  @Override
  public String summary() {
    return "Show traces, or a saved session, in the workbench";
  }

  @Override
  public String details() {
    return """
    The first use builds the workbench. With no display, this prints each trace's
    summary and profile instead.

    Examples:
      rankline open examples/heat
      rankline open before/traces.otf2 after/traces.otf2
      rankline open ssh://login.cluster/scratch/run
      rankline open analysis.rankline
    """;
  }

  @Override
  public Options options() {
    return new Options();
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    List<Path> paths = arguments.traces();
    Path handover = console.handover();
    if (handover != null) {
      // Each name ends in NUL. The first is empty, and tells the launcher to go ahead.
      StringBuilder files = new StringBuilder("\0");
      for (Path path : paths) {
        if (path instanceof RemotePath) {
          // The workbench logs in, and one second factor is enough.
          files.append(path).append('\0');
          continue;
        }
        if (path.toString().endsWith(Session.ENDING)) {
          // A damaged session is reported here, and not in a window.
          Session.read(path);
          files.append(path.toAbsolutePath()).append('\0');
          continue;
        }
        try (Trace trace = console.open(path)) {
          files.append(trace.info().file().toAbsolutePath()).append('\0');
        }
      }
      Files.write(handover, files.toString().getBytes(System.getProperty("native.encoding")));
      return;
    }
    if (paths.isEmpty()) {
      throw new UsageException(
          "there is no display for the workbench; name a trace to get its summary");
    }
    List<Path> traces = new ArrayList<>();
    for (Path path : paths) {
      if (path.toString().endsWith(Session.ENDING)) {
        Session.read(path).traces().forEach(trace -> traces.add(trace.file()));
      } else {
        traces.add(path);
      }
    }
    for (Path path : traces) {
      summarize(path, console);
    }
    console
        .out()
        .write(
            "There is no display, so the workbench was not started. For a picture, run:\n"
                + "  rankline render "
                + quoted(traces.isEmpty() ? Path.of("TRACE") : traces.get(0))
                + " -o timeline.png\n");
  }

  private static void summarize(Path path, Console console) throws IOException {
    try (Trace trace = console.openWithoutWarnings(path)) {
      Balance profile = trace.balance(trace.everything());
      Table regions = ProfileTables.regions(trace, profile, REGIONS_SHOWN);
      TextOutput.print(InfoCommand.result(trace, Totals.of(trace)).table(regions), console.out());
      int more = profile.regions().size() - REGIONS_SHOWN;
      if (more > 0) {
        console
            .out()
            .write("and " + Units.count(more) + " more: rankline profile " + quoted(path) + "\n");
      }
      console.out().write("\n");
      console.out().flush();
    }
  }

  /** The path as one word that is safe to paste into a shell. */
  private static String quoted(Path path) {
    String word = Printable.of(path.toString());
    return word.matches("[\\w./+:@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
