package io.rankline.cli;

import java.io.IOException;
import org.apache.commons.cli.Options;

/** One word after "rankline". List each in {@link Main#COMMANDS}. */
interface Command {
  String name();

  /** What follows the name, such as "TRACE -o FILE". */
  default String operands() {
    return "TRACE";
  }

  /** One line for the list of commands. */
  String summary();

  /** The rest of its help, with examples. */
  String details();

  Options options();

  void run(Arguments arguments, Console console) throws IOException, UsageException;
}
