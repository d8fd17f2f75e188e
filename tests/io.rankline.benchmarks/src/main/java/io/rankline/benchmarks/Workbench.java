package io.rankline.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Times the real workbench on a virtual display, through the plug-ins' WorkbenchBenchmark. */
final class Workbench {
  private static final double AIM_SECONDS = 0.1;
  private static final double LEAST_GAIN = 50;

  private Workbench() {}

  static void zooms(Bench bench) throws IOException {
    Path trace = bench.generate(Workload.standard(Format.OTF2).withRanks(4096)).file();
    Map<String, Double> figures = measure(bench, "zoom", trace);
    long looks = Math.round(Objects.requireNonNull(figures.remove("looks")));
    long inQuery = Math.round(Objects.requireNonNull(figures.remove("looks in a query")));
    Report.table("From a zoom to the finished paint, on 4,096 ranks", "time", "aim");
    figures.forEach((name, seconds) -> Report.times(name, seconds, AIM_SECONDS, 1));
    Report.ratio(
        "Looks at the UI thread that found a query, of all",
        "" + inQuery,
        "" + looks,
        (double) inQuery / (double) looks,
        0);
  }

  static void opening(Bench bench) throws IOException {
    Path trace = bench.generate(Workload.standard(Format.OTF2).withEvents(50_000_000)).file();
    Map<String, Double> ours = measure(bench, "open", trace);
    Map<String, Double> stock = measure(bench, "stock", trace);
    Report.table("From open to the painted timeline, with no index", "Rankline", "stock");
    gain("Wall time", take(ours, "wall"), take(stock, "wall"));
    gain("CPU time", take(ours, "cpu"), take(stock, "cpu"));
    gain(
        "CPU time, stock less its reader",
        take(ours, "cpu"),
        take(stock, "cpu") - take(stock, "reader"));
  }

  private static double take(Map<String, Double> figures, String name) {
    return Objects.requireNonNull(figures.get(name), name);
  }

  private static void gain(String name, double ours, double stock) {
    Report.times(
        name + ": " + Math.round(stock / ours) + " times as fast", ours, stock, 1 / LEAST_GAIN);
  }

  /** Each measurement has a new workbench with a heap of 1 GB, and an empty cache. */
  static Map<String, Double> measure(Bench bench, String method, Path trace) throws IOException {
    bench.time(
        List.of(
            "xvfb-run",
            "--auto-servernum",
            "--server-args=-screen 0 1600x1000x24",
            bench.root().resolve("releng/mvn").toString(),
            "verify",
            "-Dtest=WorkbenchBenchmark",
            "-Dworkbench.patience=7200",
            "-Dworkbench.cache=" + bench.emptyCache(),
            "--projects",
            "!:io.rankline.product,!:io.rankline.tracecompass,!:io.rankline.install.tests"),
        Map.of(
            "RANKLINE_BENCHMARK",
            method,
            "RANKLINE_BENCHMARK_TRACE",
            trace.toString(),
            "GDK_BACKEND",
            "x11"));
    Map<String, Double> figures = new LinkedHashMap<>();
    for (String line : Files.readAllLines(bench.output(), StandardCharsets.ISO_8859_1)) {
      String[] cells = line.split("\t", -1);
      if (cells[0].equals("figure")) {
        figures.put(cells[1], Double.valueOf(cells[2]));
      }
    }
    return figures;
  }
}
