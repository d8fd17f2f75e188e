package io.rankline.benchmarks;

import io.rankline.benchmarks.Bench.Contender;
import io.rankline.benchmarks.Bench.Generated;
import io.rankline.render.Units;
import io.rankline.tests.writers.AlogWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Ten times the usual events, a thousand times the usual ranks, and indexing in shares. */
final class Scale {
  private static final String SMALL_HEAP = "-Xmx256m";
  private static final int MANY_RANKS = 65_536;
  private static final int TASKS = 4;

  private Scale() {}

  static void events(Bench bench) throws IOException {
    Report.table("Ten times the events, with " + SMALL_HEAP, "ten times", "usual");
    Workload workload = Workload.standard(Format.OTF2);
    Path usual = bench.generate(workload).file();
    Path longer = bench.generate(workload.withEvents(10 * workload.events())).file();
    double[] cpu =
        Bench.race(
            0,
            1,
            _ ->
                cpu(_ ->
                    bench.rankline(
                        bench.emptyCache(), SMALL_HEAP, List.of("index", longer.toString()))),
            _ ->
                cpu(_ ->
                    bench.rankline(bench.cache(), SMALL_HEAP, List.of("index", usual.toString()))));
    Report.times("index: CPU time", cpu[0], cpu[1], 12);
    compare(bench, "render", longer, usual, _ -> List.of("render", "-o", "timeline.png"));
    compare(
        bench,
        "profile of a range",
        longer,
        usual,
        round -> List.of("profile", "--from=0." + (round + 1), "--to=" + 6 * bench.scale() + "s"));
  }

  private static void compare(
      Bench bench, String name, Path longer, Path usual, IntFunction<List<String>> command)
      throws IOException {
    double[] seconds =
        Bench.race(
            1,
            bench.runs(),
            round -> bench.rankline(bench.cache(), SMALL_HEAP, with(command.apply(round), longer)),
            round -> bench.rankline(bench.cache(), SMALL_HEAP, with(command.apply(round), usual)));
    Report.times(name, seconds[0], seconds[1], 1.5);
  }

  /** The reference generator takes hours for so many ranks, so the trace is a converted log. */
  static void ranks(Bench bench) throws IOException {
    Workload workload = Workload.standard(Format.OTF2).withRanks(MANY_RANKS).withEvents(20_000_000);
    Path log = bench.generate(new AlogWriter(0), workload).file();
    Path trace = log.resolveSibling("otf2").resolve("traces.otf2");
    if (!Files.exists(trace)) {
      Files.createDirectories(trace.getParent());
      bench.rankline(
          bench.emptyCache(), "-Xmx1g", List.of("convert", log.toString(), trace.toString()));
    }
    System.out.printf(
        Locale.ROOT, "%n### %,d ranks, with -Xmx1g and 1,024 open files%n%n", MANY_RANKS);
    Map<String, String> environment =
        Map.of("RANKLINE_CACHE", bench.emptyCache().toString(), "RANKLINE_JAVA_OPTS", "-Xmx1g");
    for (String words :
        List.of("index", "render -o timeline.png", "profile --from 2ms", "messages", "diagnose")) {
      String limited = "ulimit -n 1024 && exec \"$0\" " + words + " \"$1\"";
      String launcher = bench.root().resolve("rankline").toString();
      double seconds =
          bench.time(List.of("sh", "-c", limited, launcher, trace.toString()), environment);
      System.out.printf(Locale.ROOT, "- %s: %s%n", words, Units.seconds(seconds));
    }
  }

  /** Runs the jobs of {@code index --slurm} one after another. */
  static void shares(Bench bench) throws IOException {
    Report.table("Indexing by " + TASKS + " tasks: CPU time", "this", "against");
    Workload workload = Workload.standard(Format.OTF2);
    for (Workload size : List.of(workload, workload.withEvents(10 * workload.events()))) {
      Generated trace = bench.generate(size);
      bench.emptyCache();
      double shares = 0;
      for (String stage : List.of("read", "match")) {
        for (int task = 0; task < TASKS; task++) {
          shares += stage(bench, trace, stage, task);
        }
      }
      double merge = stage(bench, trace, "merge", 0);
      Report.times(
          Units.count(trace.events()) + " events: the merge, against all",
          merge,
          shares + merge,
          0.05);
    }
  }

  private static double stage(Bench bench, Generated trace, String stage, int task)
      throws IOException {
    List<String> command =
        List.of(
            bench.root().resolve("rankline").toString(),
            "index",
            "--tasks=" + TASKS,
            "--stage=" + stage);
    Map<String, String> environment =
        Map.of(
            "RANKLINE_CACHE",
            bench.cache().toString(),
            "SLURM_ARRAY_TASK_ID",
            Integer.toString(task));
    return cpu(_ -> bench.time(with(command, trace.file()), environment));
  }

  private static List<String> with(List<String> command, Path trace) {
    return Stream.concat(command.stream(), Stream.of(trace.toString())).toList();
  }

  /** The CPU seconds of the processes that something starts and waits for. Linux only. */
  private static double cpu(Contender processes) throws IOException {
    double before = childrenCpu();
    processes.run(0);
    return childrenCpu() - before;
  }

  private static double childrenCpu() throws IOException {
    String[] fields = Files.readString(Path.of("/proc/self/stat")).split(" ", -1);
    return (Long.parseLong(fields[15]) + Long.parseLong(fields[16])) / 100.0;
  }
}
