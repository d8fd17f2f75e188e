package io.rankline.cli;

import io.rankline.model.RemotePath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** The options and operands that follow a command's name. */
final class Arguments {
  private final CommandLine line;

  private Arguments(CommandLine line) {
    this.line = line;
  }

  static Option flag(String name, String meaning) {
    return new Option(null, name, false, meaning);
  }

  static Option valued(String name, String valueName, String meaning) {
    Option option = new Option(null, name, true, meaning);
    option.setArgName(valueName);
    return option;
  }

  static Option output(String meaning) {
    return Option.builder("o").longOpt("output").hasArg().argName("FILE").desc(meaning).get();
  }

  static boolean askForHelp(String[] words) {
    for (int i = 0; i < words.length && !words[i].equals("--"); i++) {
      if (words[i].equals("--help") || words[i].equals("-h")) {
        return true;
      }
    }
    return false;
  }

  static Arguments parse(Command command, String[] words) throws UsageException {
    // An abbreviation in a script would break when a later release adds a similar option.
    DefaultParser parser =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get();
    try {
      return new Arguments(parser.parse(command.options(), words));
    } catch (UnrecognizedOptionException unknown) {
      throw new UsageException(command.name() + " has no option " + unknown.getOption());
    } catch (MissingArgumentException missing) {
      throw new UsageException("--" + missing.getOption().getLongOpt() + " needs a value");
    } catch (ParseException wrong) {
      throw new UsageException(String.valueOf(wrong.getMessage()));
    }
  }

  boolean has(String name) {
    return line.hasOption(name);
  }

  /** The value of an option; the last one if it is repeated. */
  Optional<String> value(String name) {
    String[] values = line.getOptionValues(name);
    return values == null ? Optional.empty() : Optional.of(values[values.length - 1]);
  }

  /** The values of an option that may be repeated. */
  List<String> values(String name) {
    return line.hasOption(name) ? List.of(line.getOptionValues(name)) : List.of();
  }

  /** One of some words, of which the first is the default. */
  String choice(String name, List<String> words) throws UsageException {
    String text = value(name).orElse(words.get(0));
    String word = text.toLowerCase(Locale.ROOT);
    if (!words.contains(word)) {
      throw new UsageException(
          "--" + name + " needs one of " + String.join(", ", words) + ", not '" + text + "'");
    }
    return word;
  }

  void refuseBoth(String one, String other) throws UsageException {
    if (has(one) && has(other)) {
      throw new UsageException("choose either --" + one + " or --" + other);
    }
  }

  void needs(String one, String other) throws UsageException {
    if (has(one) && !has(other)) {
      throw new UsageException("--" + one + " needs --" + other);
    }
  }

  /** A whole number from 1 to {@code most}. */
  OptionalInt number(String name, int most) throws UsageException {
    Optional<String> text = value(name);
    if (text.isEmpty()) {
      return OptionalInt.empty();
    }
    long number = text.get().matches("\\d{1,18}") ? Long.parseLong(text.get()) : 0;
    if (number < 1 || number > most) {
      throw new UsageException(
          "--" + name + " needs a whole number from 1 to " + most + ", not '" + text.get() + "'");
    }
    return OptionalInt.of((int) number);
  }

  /** Each use of an option, in the order of the command line. */
  List<Option> inOrder() {
    return List.of(line.getOptions());
  }

  List<Path> traces() throws UsageException {
    List<Path> paths = new ArrayList<>();
    for (String word : line.getArgList()) {
      if (word.isEmpty()) {
        throw new UsageException("the name of the trace is empty");
      }
      paths.add(RemotePath.parse(word));
    }
    return paths;
  }

  /** The one trace that the command takes. */
  Path trace() throws UsageException {
    List<Path> paths = traces();
    if (paths.size() != 1) {
      throw new UsageException(
          paths.isEmpty() ? "name a trace" : "name one trace, not " + paths.size());
    }
    return paths.get(0);
  }
}
