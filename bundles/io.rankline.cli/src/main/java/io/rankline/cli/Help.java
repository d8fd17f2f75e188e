package io.rankline.cli;

import java.util.List;
import org.apache.commons.cli.Option;

/** The texts behind --help. */
final class Help {
  private Help() {}

  static String of(List<Command> commands) {
    StringBuilder text =
        new StringBuilder(
            """
            Rankline analyses traces of MPI, OpenMP and GPU runs.

            Usage: rankline COMMAND [OPTIONS] TRACE

            TRACE is a trace's main file or folder. The format is found from the content.

            Commands:
            """);
    for (Command command : commands) {
      entry(text, command.name(), 14, command.summary());
    }
    return text.append(
            """

            Examples:
              rankline open examples/heat
              rankline profile run/traces.otf2 --from 2 --to 2.5 --ranks 0-63
              rankline render run/traces.otf2 -o timeline.png
              rankline profile --help
              rankline --version

            Environment:
              RANKLINE_CACHE      the folder that keeps the indexes
              RANKLINE_JAVA_OPTS  options for the JVM, such as -Xmx512m

            Exit status: 0 done, 1 the input or the system is at fault, 2 wrong usage,
            3 compare --fail-above has found a slowdown.
            """)
        .toString();
  }

  static String of(Command command) {
    StringBuilder text = new StringBuilder("Usage: rankline ");
    text.append(command.name()).append(" [OPTIONS] ").append(command.operands()).append("\n\n");
    text.append(command.summary()).append(".\n").append(command.details()).append("\nOptions:\n");
    for (Option option : command.options().getOptions()) {
      String names = (option.getOpt() == null ? "" : "-" + option.getOpt() + ", ") + "--";
      names += option.getLongOpt() + (option.hasArg() ? " " + option.getArgName() : "");
      entry(text, names, 26, option.getDescription());
    }
    entry(text, "-h, --help", 26, "show this text");
    return text.toString();
  }

  private static void entry(StringBuilder text, String term, int width, String meaning) {
    text.append("  ").append(term).append(" ".repeat(Math.max(1, width - term.length())));
    text.append(meaning).append('\n');
  }
}
