package io.rankline.benchmarks;

import io.rankline.analysis.Logfile;
import io.rankline.benchmarks.Bench.Generated;
import io.rankline.model.Progress;
import io.rankline.render.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Thumbnails and profiles beside OTF's own tools, and the logfile in a small heap. */
public final class Library {
  private static final int LOOKUPS = 1_000_000;

  /** The widest that otfaux writes, and its default. */
  private static final String WIDTH = "4096";

  private Library() {}

  static void againstOtfTools(Bench bench) throws IOException {
    Report.table("No index yet, against OTF's tools", "Rankline", "against");
    Format otf =
        Format.ALL.stream().filter(format -> format.name().equals("otf")).findAny().orElseThrow();
    Path trace = bench.generate(Workload.standard(otf)).file();
    String copy = linked(trace, bench.work().resolve("otf-tools")).toString();
    String thumb = bench.work().resolve("rankline.thumb").toString();
    List<String> thumbnail = List.of("thumbnail", trace.toString(), "-o", thumb, "--width", WIDTH);
    double[] seconds =
        Bench.race(
            0,
            bench.runs(),
            _ -> bench.time(List.of("otfaux", "--thumbnail", copy), Map.of()),
            _ -> bench.rankline(bench.emptyCache(), "", thumbnail),
            _ -> bench.time(List.of("otfprofile", "-i", copy, "-f", "100", "--notex"), Map.of()),
            _ -> bench.rankline(bench.emptyCache(), "", List.of("profile", trace.toString())));
    Report.times("thumbnail: otfaux --thumbnail", seconds[1], seconds[0], 0.25);
    Report.times("profile: otfprofile", seconds[3], seconds[2], 0.2);
  }

  /** The tools write beside the trace, and otfaux into its definitions, so they get their own. */
  private static Path linked(Path trace, Path folder) throws IOException {
    Files.createDirectories(folder);
    try (Stream<Path> files = Files.list(trace.resolveSibling(""))) {
      for (Path file : files.toList()) {
        Path own = folder.resolve(file.getFileName());
        Files.deleteIfExists(own);
        if (file.toString().endsWith(".events")) {
          Files.createSymbolicLink(own, file);
        } else {
          Files.copy(file, own);
        }
      }
    }
    return folder.resolve(trace.getFileName());
  }

  static void logfile(Bench bench) throws IOException {
    Report.table(
        "The logfile with -Xmx256m, against indexing in the same process", "this", "index");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Workload standard = Workload.standard(Format.OTF2);
    for (Workload workload : List.of(standard, standard.withRanks(4096))) {
      Generated trace = bench.generate(workload);
      String classPath = System.getProperty("java.class.path");
      String cache = bench.emptyCache().toString();
      bench.time(
          List.of(
              java,
              "-Xmx256m",
              "-cp",
              classPath,
              Library.class.getName(),
              trace.file().toString(),
              cache),
          Map.of());
      double[] figures =
          Files.readAllLines(bench.output()).stream().mapToDouble(Double::parseDouble).toArray();
      Report.times(workload.label() + ": building the table", figures[1], figures[0], 15);
      Report.times(
          "all " + Units.count((long) figures[4]) + " states in order", figures[2], figures[0], 5);
      Report.times(Units.count(LOOKUPS) + " states at random", figures[3], figures[0], 3);
    }
  }

  /**
   * Given a trace and an empty cache, prints the seconds of indexing, of building the table, of
   * reading all states and of looking some up, and then the number of states.
   */
  public static void main(String[] arguments) throws IOException {
    long since = System.nanoTime();
    try (Logfile log = Logfile.open(Path.of(arguments[0]), Path.of(arguments[1]), Progress.NONE)) {
      since = printLap(since);
      long states = log.stateCount();
      since = printLap(since);
      long backwards = log.states().filter(state -> state.duration() < 0).count();
      since = printLap(since);
      SplittableRandom random = new SplittableRandom(1);
      for (int i = 0; i < LOOKUPS; i++) {
        backwards += log.state(random.nextLong(states)).duration() < 0 ? 1 : 0;
      }
      printLap(since);
      if (backwards > 0) {
        throw new IOException(backwards + " states end before they begin");
      }
      System.out.println(states);
    }
  }

  private static long printLap(long sinceNanos) {
    System.out.println((System.nanoTime() - sinceNanos) / 1e9);
    return System.nanoTime();
  }
}
