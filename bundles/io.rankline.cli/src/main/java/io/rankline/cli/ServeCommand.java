package io.rankline.cli;

import io.rankline.remote.Server;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.logging.LogManager;
import org.apache.commons.cli.Options;

/** The far side of a remote trace. */
final class ServeCommand implements Command {
  @Override
  public String name() {
    return "serve";
  }

  @Override
  public String operands() {
    return "";
  }

  @Override
  public String summary() {
    return "Answer another Rankline's queries; ssh:// addresses start this";
  }

  @Override
  public String details() {
    return """
    It speaks on standard input and output, opens no port, and ends with its input.
    There is no need to run it by hand: name ssh://[user@]host[:port]/path in any
    command. Without input, it prints its protocol and release.

    Examples:
      rankline serve </dev/null
    """;
  }

  @Override
  public Options options() {
    return new Options();
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    if (!arguments.traces().isEmpty()) {
      throw new UsageException("serve takes no trace: its client names one");
    }
    // LSP4J logs each request that is cancelled too late, and the client would quote that.
    LogManager.getLogManager().reset();
    System.setOut(System.err);
    Server.serve(System.in, new FileOutputStream(FileDescriptor.out), console.cache());
  }
}
