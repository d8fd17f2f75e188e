package io.rankline.benchmarks;

import io.rankline.benchmarks.Bench.Contender;
import io.rankline.benchmarks.Bench.Generated;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The cost of a diagnosis: a whole process in a small heap, with no index yet. */
final class Diagnosing {
  private static final String HEAP = "-Xmx512m";

  /** Over the few seconds of the run, this moves a clock by many times a message's latency. */
  private static final double MOST_DRIFT = 1e-4;

  private Diagnosing() {}

  static void againstDecoding(Bench bench) throws IOException {
    Report.table("Cold diagnose with " + HEAP + ", against decoding alone", "Rankline", "against");
    Workload workload = Workload.standard(Format.OTF2);
    Generated trace = bench.generate(workload);
    List<String> drain = List.of(bench.tool(Format.OTF2.drain()), trace.file().toString());
    List<String> skews = new ArrayList<>();
    for (int rank = 1; rank < workload.ranks(); rank++) {
      skews.add("--skew=" + rank + "=0:" + (1 + MOST_DRIFT * Math.sin(rank)));
    }
    double[] seconds =
        Bench.race(
            1,
            bench.runs(),
            _ -> bench.time(drain, Map.of()),
            cold(bench, trace, List.of()),
            cold(bench, trace, skews));
    Report.times(workload.label() + ": " + Format.OTF2.drain(), seconds[1], seconds[0], 2);
    Report.times("every clock drifting, against sound clocks", seconds[2], seconds[1], 3);
  }

  private static Contender cold(Bench bench, Generated trace, List<String> options) {
    List<String> arguments = new ArrayList<>(List.of("diagnose", trace.file().toString()));
    arguments.addAll(options);
    return _ -> bench.rankline(bench.emptyCache(), HEAP, arguments);
  }
}
