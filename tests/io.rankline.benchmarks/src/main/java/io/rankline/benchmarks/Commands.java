package io.rankline.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The commands that print the views' tables, as whole processes with the index built. */
final class Commands {
  private static final List<String> FROM_SUMS =
      List.of("profile --by rank", "profile --by group", "messages", "messages --list", "events");

  private Commands() {}

  static void run(Bench bench) throws IOException {
    Workload workload = Workload.standard(Format.OTF2);
    Path longer = bench.generate(workload).file();
    Path shorter = bench.generate(workload.withEvents(workload.events() / 10)).file();
    Report.table("Commands whose cost must not grow with the trace", "long trace", "a tenth");
    for (String command : FROM_SUMS) {
      double[] seconds =
          Bench.race(
              1, bench.runs(), process(bench, command, longer), process(bench, command, shorter));
      Report.times(command, seconds[0], seconds[1], 1.5);
    }
  }

  private static Bench.Contender process(Bench bench, String command, Path trace) {
    List<String> arguments = new ArrayList<>(List.of(command.split(" ")));
    arguments.add(trace.toString());
    return _ -> bench.rankline(bench.cache(), "", arguments);
  }
}
