package io.rankline.benchmarks;

import io.rankline.analysis.Cache;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.benchmarks.Bench.Contender;
import io.rankline.model.Progress;
import io.rankline.render.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Each {@link Feature} through each interface, on a small and a large trace. */
final class Features {
  private static final String ROW = "| %-26s |" + " %9s |".repeat(6) + "%n";
  private static final String NONE = "";

  /** No other section has these numbers of ranks, nor these shapes with many ranks. */
  private static final List<Workload> WORKLOADS =
      List.of(
          new Workload(Format.OTF2, "deep", 12, 300_000),
          new Workload(Format.OTF2, "skewed", 600, 80_000_000));

  private final Bench bench;
  private final Path trace;
  private final Path out;
  private final Map<String, Double> workbench;

  private Features(Bench bench, Workload workload) throws IOException {
    this.bench = bench;
    trace = bench.generate(workload).file().toRealPath();
    out = bench.work().resolve("output");
    workbench = Workbench.measure(bench, "features", trace);
  }

  static void run(Bench bench) throws IOException {
    List<Features> sizes = new ArrayList<>();
    for (Workload workload : WORKLOADS) {
      sizes.add(new Features(bench, workload));
    }
    System.out.printf(Locale.ROOT, "%n### Every feature, on a small and then a large trace%n%n");
    row("", List.of("command", "library", "workbench", "command", "library", "workbench"));
    row("---", Collections.nCopies(6, "---:"));
    List<String> peer = new ArrayList<>();
    for (Features size : sizes) {
      List<String> drain = List.of(bench.tool(Format.OTF2.drain()), size.trace.toString());
      peer.addAll(List.of(size.median(_ -> bench.time(drain, Map.of())), NONE, NONE));
    }
    row(Format.OTF2.drain(), peer);
    for (Feature feature : Feature.all()) {
      List<String> cells = new ArrayList<>();
      for (Features size : sizes) {
        cells.addAll(List.of(size.command(feature), size.library(feature), size.view(feature)));
      }
      row(feature.name(), cells);
    }
    Bench.delete(sizes.get(0).out);
  }

  private static void row(String name, List<String> cells) {
    System.out.printf(Locale.ROOT, ROW, Stream.concat(Stream.of(name), cells.stream()).toArray());
  }

  private String command(Feature feature) throws IOException {
    if (feature.command().isEmpty()) {
      return NONE;
    }
    List<String> words =
        Arrays.stream(feature.command().split(" "))
            .map(word ->
                word.equals("TRACE") ? trace.toString() : word.replace("OUT", out.toString()))
            .toList();
    return median(_ -> {
      prepare(feature.start());
      return bench.rankline(bench.cache(), "", words);
    });
  }

  private String library(Feature feature) throws IOException {
    Feature.Call call = feature.call();
    if (call == null) {
      return NONE;
    }
    return median(_ -> {
      prepare(feature.start());
      long start = System.nanoTime();
      try (Trace opened = Traces.open(trace, bench.cache(), Progress.NONE)) {
        start = feature.start() == Feature.Start.NOTHING ? start : System.nanoTime();
        call.on(opened, opened.everything(), out);
      }
      return (System.nanoTime() - start) / 1e9;
    });
  }

  private String view(Feature feature) {
    Double seconds = workbench.get(feature.inWorkbench());
    return seconds == null ? NONE : Units.seconds(seconds);
  }

  private void prepare(Feature.Start start) throws IOException {
    Bench.delete(out);
    Files.createDirectory(out);
    if (start != Feature.Start.ALL) {
      new Cache(bench.cache()).remove(entry -> entry.trace().equals(Optional.of(trace.toString())));
    }
    if (start != Feature.Start.NOTHING) {
      Traces.open(trace, bench.cache(), Progress.NONE).close();
    }
  }

  private String median(Contender contender) throws IOException {
    return Units.seconds(Bench.race(0, bench.runs(), contender)[0]);
  }
}
