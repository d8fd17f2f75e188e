package io.rankline.cli;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The command line: chooses the command, and turns each fault into one line and an exit status. */
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;
  static final int SLOWER = 3;

  static final List<Command> COMMANDS =
      List.of(
          new OpenCommand(),
          new IndexCommand(),
          new InfoCommand(),
          new DiagnoseCommand(),
          new CompareCommand(),
          new ReportCommand(),
          new ProfileCommand(),
          new CallTreeCommand(),
          new MessagesCommand(),
          new CountersCommand(),
          new EventsCommand(),
          new RenderCommand(),
          new ThumbnailCommand(),
          new ConvertCommand(),
          new SlogProfileCommand(),
          new CacheCommand(),
          new ServeCommand());

  private Main() {}

  /** Runs one command and ends the process. */
  public static void main(String[] arguments) {
    System.exit(run(setUpProcess(), arguments));
  }

  static Console setUpProcess() {
    Console console = Console.ofProcess();
    Thread.setDefaultUncaughtExceptionHandler((_, fault) -> {
      console.note(describe(fault));
      Runtime.getRuntime().halt(FAILED);
    });
    return console;
  }

  static int run(Console console, String... arguments) {
    String help = "rankline --help";
    try {
      String first = arguments.length == 0 ? "--help" : arguments[0];
      boolean asksForHelp = first.equals("--help") || first.equals("-h") || first.equals("help");
      if (first.equals("--version")) {
        String version = Main.class.getPackage().getImplementationVersion();
        console.out().write("rankline " + Objects.toString(version, "(not packaged)") + "\n");
      } else if (asksForHelp) {
        console.out().write(arguments.length > 1 ? Help.of(find(arguments[1])) : Help.of(COMMANDS));
      } else {
        Command command = find(first);
        help = "rankline " + command.name() + " --help";
        String[] rest = Arrays.copyOfRange(arguments, 1, arguments.length);
        if (Arguments.askForHelp(rest)) {
          console.out().write(Help.of(command));
        } else {
          command.run(Arguments.parse(command, rest), console);
        }
      }
      console.out().flush();
      return DONE;
    } catch (UsageException wrong) {
      console.note(wrong.getMessage() + " (see '" + help + "')");
      return WRONG_USAGE;
    } catch (SlowdownException slower) {
      console.note(String.valueOf(slower.getMessage()));
      return SLOWER;
    } catch (IOException | RuntimeException | Error fault) {
      String cause = describe(fault);
      if (cause.equals("Broken pipe")) {
        return DONE; // as in "rankline profile TRACE | head": the reader has all that it wants
      }
      console.note(cause);
      return FAILED;
    }
  }

  private static Command find(String name) throws UsageException {
    for (Command command : COMMANDS) {
      if (command.name().equals(name)) {
        return command;
      }
    }
    List<String> names = COMMANDS.stream().map(Command::name).toList();
    throw new UsageException(
        "'" + name + "' is no command; choose from " + String.join(", ", names));
  }

  /** Looks through the wrappers that worker threads and libraries put around a fault. */
  static String describe(Throwable fault) {
    for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        return "out of memory ("
            + cause.getMessage()
            + "); allow more, for example with RANKLINE_JAVA_OPTS=-Xmx"
            + 2 * (megabytes + 1)
            + "m";
      }
      if (cause instanceof IOException) {
        return Objects.toString(cause.getMessage(), cause.toString());
      }
      if (cause instanceof InvalidPathException path) {
        return path.getInput() + ": " + path.getReason();
      }
    }
    StackTraceElement[] frames = fault.getStackTrace();
    return "internal error: " + fault + (frames.length == 0 ? "" : ", in " + frames[0]);
  }
}
