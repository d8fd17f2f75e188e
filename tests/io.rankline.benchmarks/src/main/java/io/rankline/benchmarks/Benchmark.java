package io.rankline.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** Runs the chosen sections, and prints their ratios as Markdown. */
public final class Benchmark {
  private static final List<Section> SECTIONS =
      List.of(
          new Section("features", Features::run),
          new Section("start", Indexing::start),
          new Section("index", Indexing::againstLibraries),
          new Section("shapes", Indexing::shapes),
          new Section("formats", Indexing::formats),
          new Section("otf-tools", Library::againstOtfTools),
          new Section("logfile", Library::logfile),
          new Section("convert", Converting::eachWriter),
          new Section("billion", Scale::events),
          new Section("ranks", Scale::ranks),
          new Section("shares", Scale::shares),
          new Section("diagnose", Diagnosing::againstDecoding),
          new Section("queries", Queries::asProcesses),
          new Section("commands", Commands::run),
          new Section("zoom", Workbench::zooms),
          new Section("opening", Workbench::opening),
          new Section("remote", RemoteViews::run),
          new Section("warm", Queries::inWarmProcess));

  private static final String USAGE =
      """
      Usage: releng/benchmark --tools FOLDER --work FOLDER [OPTIONS] [SECTION...]

        --tools FOLDER   holds the generator and drain programs, such as otf2-gen and otf2-drain
        --work FOLDER    keeps the generated traces for later runs: about 20 GB at full scale
        --scale X        the factor on all sizes; 1 is 100 M events (1)
        --runs N         timed runs of each side, of which the median counts (5)
        --formats A,B    for index and shapes, from: %s (all)

      Sections: %s (all)
      """;

  private record Section(String name, Body body) {}

  private interface Body {
    void run(Bench bench) throws IOException;
  }

  private Benchmark() {}

  /** Exits with 1 if a program fails, and 2 on wrong usage. A missed limit is only printed. */
  public static void main(String[] arguments) {
    Options options = new Options().addOption("h", "help", false, null);
    for (String name : List.of("tools", "work", "scale", "runs", "formats")) {
      options.addOption(null, name, true, null);
    }
    try {
      CommandLine line = new DefaultParser().parse(options, arguments);
      if (line.hasOption("help")) {
        System.out.printf(
            Locale.ROOT, USAGE, names(Format.ALL, Format::name), names(SECTIONS, Section::name));
      } else {
        run(choose(line.getArgList(), SECTIONS, Section::name), bench(line));
      }
    } catch (ParseException | NumberFormatException wrong) {
      System.err.println("benchmark: " + wrong.getMessage() + " (see --help)");
      System.exit(2);
    } catch (IOException fault) {
      System.err.println("benchmark: " + fault.getMessage());
      System.exit(1);
    }
  }

  private static Bench bench(CommandLine line) throws ParseException, IOException {
    if (!line.hasOption("tools") || !line.hasOption("work")) {
      throw new ParseException("--tools and --work are needed");
    }
    double scale = Double.parseDouble(line.getOptionValue("scale", "1"));
    int runs = Integer.parseInt(line.getOptionValue("runs", "5"));
    if (!(scale > 0) || runs < 1) {
      throw new ParseException("--scale and --runs must be above 0");
    }
    List<String> formats =
        line.hasOption("formats") ? List.of(line.getOptionValue("formats").split(",")) : List.of();
    return new Bench(
        Path.of(System.getProperty("rankline.root")),
        Path.of(line.getOptionValue("tools")).toAbsolutePath(),
        Files.createDirectories(Path.of(line.getOptionValue("work")).toAbsolutePath()),
        choose(formats, Format.ALL, Format::name),
        scale,
        runs);
  }

  private static void run(List<Section> sections, Bench bench) throws IOException {
    System.out.printf(
        Locale.ROOT,
        "Java %s, %d cores, %,d events in a long trace, medians of at least %d alternating runs%n",
        Runtime.version(),
        Runtime.getRuntime().availableProcessors(),
        Math.round(Workload.standard(Format.OTF2).events() * bench.scale()),
        bench.runs());
    for (Section section : sections) {
      section.body.run(bench);
    }
    bench.emptyCache();
  }

  /** All, if no names are given. */
  private static <T> List<T> choose(List<String> wanted, List<T> all, Function<T, String> name)
      throws ParseException {
    if (!all.stream().map(name).toList().containsAll(wanted)) {
      throw new ParseException("choose from " + names(all, name));
    }
    return all.stream()
        .filter(one -> wanted.isEmpty() || wanted.contains(name.apply(one)))
        .toList();
  }

  private static <T> String names(List<T> all, Function<T, String> name) {
    return String.join(", ", all.stream().map(name).toList());
  }
}
