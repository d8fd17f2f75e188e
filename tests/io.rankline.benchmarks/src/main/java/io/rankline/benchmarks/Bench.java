package io.rankline.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes traces, starts programs and times them.
 *
 * @param root of the checkout
 * @param tools the folder of the generator and drain programs
 * @param work keeps the traces for later runs
 * @param scale the factor on every trace's number of events
 */
record Bench(Path root, Path tools, Path work, List<Format> formats, double scale, int runs) {
  /** A trace on disk. */
  record Generated(Path file, long events) {}

  /** One side of a comparison. */
  interface Contender {
    /** Runs once, and returns the seconds that count. */
    double run(int round) throws IOException;
  }

  /**
   * The median seconds of each contender. They take turns, so that a drift of the machine hits all
   * alike. The first rounds fill the caches and do not count.
   */
  static double[] race(int warmUps, int rounds, Contender... contenders) throws IOException {
    double[][] seconds = new double[contenders.length][warmUps + rounds];
    for (int round = 0; round < warmUps + rounds; round++) {
      for (int i = 0; i < contenders.length; i++) {
        seconds[i][round] = contenders[i].run(round);
      }
    }
    return Arrays.stream(seconds)
        .map(all -> Arrays.stream(all).skip(warmUps).sorted().toArray())
        .mapToDouble(sorted -> (sorted[(rounds - 1) / 2] + sorted[rounds / 2]) / 2)
        .toArray();
  }

  Generated generate(Workload workload) throws IOException {
    Format format = workload.format();
    long events = Math.round(workload.events() * scale);
    String name = format.name() + "-" + workload.shape() + "-" + workload.ranks() + "-" + events;
    Path folder = work.resolve(name);
    // Written last, so that an interrupted trace is made again.
    Path count = work.resolve(name + ".events");
    if (!Files.exists(count) || !Files.exists(folder)) {
      delete(folder);
      List<String> command = new ArrayList<>(List.of(tool(format.generator())));
      command.addAll(format.flags());
      command.addAll(List.of("--shape", workload.shape(), "--ranks", "" + workload.ranks()));
      command.addAll(List.of("--events", "" + events, folder.toString()));
      time(command, Map.of());
      Files.writeString(count, Files.readString(output()).replaceAll("\\D", ""));
    }
    return new Generated(
        folder.resolve(format.mainFile()), Long.parseLong(Files.readString(count)));
  }

  /** The same for a format that the project's own test writers write. */
  Generated generate(TraceWriter writer, Workload workload) throws IOException {
    Run run = Run.ofEvents(workload.ranks(), Math.round(workload.events() * scale));
    String name = writer.name() + "-simulated-" + run.ranks() + "-" + run.steps();
    Path folder = work.resolve(name);
    Path main = work.resolve(name + ".main");
    if (!Files.exists(main) || !Files.exists(folder)) {
      delete(folder);
      Files.writeString(
          main, folder.relativize(writer.write(run, Files.createDirectory(folder))).toString());
    }
    return new Generated(folder.resolve(Files.readString(main)), run.events());
  }

  String tool(String name) {
    return tools.resolve(name).toString();
  }

  /** The seconds of a whole {@code ./rankline} process. */
  double rankline(Path cache, String javaOptions, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(root.resolve("rankline").toString()));
    command.addAll(arguments);
    String inherited = System.getenv().getOrDefault("RANKLINE_JAVA_OPTS", "");
    return time(
        command,
        Map.of(
            "RANKLINE_CACHE",
            cache.toString(),
            "RANKLINE_JAVA_OPTS",
            inherited + " " + javaOptions));
  }

  /** The seconds of a whole process, which must succeed. */
  double time(List<String> command, Map<String, String> environment) throws IOException {
    Path errors = work.resolve("stderr");
    ProcessBuilder builder = new ProcessBuilder(command).directory(work.toFile());
    builder.redirectOutput(output().toFile()).redirectError(errors.toFile());
    builder.environment().putAll(environment);
    long start = System.nanoTime();
    int status = builder.start().onExit().join().exitValue();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (status != 0) {
      String cause = new String(Files.readAllBytes(errors), UTF_8).strip();
      throw new IOException(String.join(" ", command) + " exited with " + status + ": " + cause);
    }
    return seconds;
  }

  /** What the last process printed. */
  Path output() {
    return work.resolve("stdout");
  }

  Path cache() {
    return work.resolve("benchmark-cache");
  }

  Path emptyCache() throws IOException {
    delete(cache());
    return cache();
  }

  static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
