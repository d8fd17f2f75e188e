package io.rankline.cli;

import io.rankline.analysis.Traces;
import io.rankline.formats.slog.ProfileTable;
import io.rankline.render.Printable;
import java.io.IOException;
import org.apache.commons.cli.Options;

/** Prints the table of interval types in a SLOG-1 file. */
final class SlogProfileCommand implements Command {
  @Override
  public String name() {
    return "slog-profile";
  }

  @Override
  public String summary() {
    return "Print the table of interval types in a SLOG-1 file";
  }

  @Override
  public String details() {
    return """
    Each line has a type, its begin and end bits, class, label and colour, and the
    labels of its arguments, as the SLOG library prints them. It warns where the
    pieces of a type disagree with the whole. The trace is not indexed.

    Examples:
      rankline slog-profile run.slog
      rankline slog-profile run.slog | grep MPI_
    """;
  }

  @Override
  public Options options() {
    return new Options();
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    ProfileTable table = ProfileTable.read(Traces.mainFile(arguments.trace()));
    for (String line : table.toString().lines().toList()) {
      console.out().write(Printable.of(line) + "\n");
    }
    table.inconsistencies().forEach(fault -> console.note("warning: " + fault));
  }
}
