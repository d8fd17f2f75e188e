package io.rankline.benchmarks;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.benchmarks.Bench.Contender;
import io.rankline.model.Progress;
import io.rankline.render.PictureFormat;
import io.rankline.render.TimelinePicture;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Whether a query costs the same on a trace that is ten times as long, with the index built. */
final class Queries {
  private static final int PIXELS = 2000;
  private static final int ROWS = 64;
  private static final int HEIGHT = 1154;
  private static final double LIMIT = 1.5;
  private static final double WARM_UP_SECONDS = 1;
  private static final List<String> RENDER =
      List.of("render", "-o", "timeline.png", "--width=" + PIXELS, "--height=" + HEIGHT);

  private static final List<Query> ALL =
      List.of(
          new Query(
              "timeline of 64 rows", Part.FIRST_ROWS, (t, s) -> t.timeline(s, PIXELS), List.of()),
          new Query(
              "thumbnail in 64 rows",
              Part.WHOLE,
              (t, s) -> t.thumbnail(s, PIXELS, ROWS),
              List.of()),
          new Query("PNG of 64 rows", Part.FIRST_ROWS, Queries::draw, RENDER),
          new Query("PNG of all ranks", Part.WHOLE, Queries::draw, RENDER),
          new Query("profile of the run", Part.WHOLE, Trace::profile, List.of("profile")),
          new Query(
              "profile of random ranges", Part.RANDOM_RANGE, Trace::profile, List.of("profile")));

  /**
   * One question.
   *
   * @param command that asks the same; empty if there is none
   */
  private record Query(String name, Part part, Call call, List<String> command) {}

  private interface Call {
    void ask(Trace trace, Selection selection) throws IOException;
  }

  private interface Timing {
    void report(String name, Query query, Trace longer, Trace shorter) throws IOException;
  }

  private enum Part {
    WHOLE,
    FIRST_ROWS,
    RANDOM_RANGE;

    /** A round takes the same fraction of every trace. */
    Selection of(Trace trace, int round) {
      Selection all = trace.everything();
      double[] ends = new SplittableRandom(round).doubles(2).sorted().toArray();
      return switch (this) {
        case WHOLE -> all;
        case FIRST_ROWS -> all.on(all.locations().subList(0, ROWS));
        case RANDOM_RANGE ->
            all.between((long) (ends[0] * all.toNanos()), (long) (ends[1] * all.toNanos()));
      };
    }
  }

  private Queries() {}

  static void asProcesses(Bench bench) throws IOException {
    Report.table("Queries as whole processes", "long trace", "a tenth");
    forEach(
        bench,
        (name, query, longer, shorter) -> {
          if (!query.command.isEmpty()) {
            double[] seconds =
                Bench.race(
                    1, bench.runs(), process(bench, query, longer), process(bench, query, shorter));
            Report.times(name, seconds[0], seconds[1], LIMIT);
          }
        });
  }

  static void inWarmProcess(Bench bench) throws IOException {
    Report.table("Queries inside a warm process", "long trace", "a tenth");
    forEach(
        bench,
        (name, query, longer, shorter) -> {
          Contender first = call(query, longer);
          Contender second = call(query, shorter);
          int rounds = 0;
          for (double spent = 0; spent < WARM_UP_SECONDS; rounds++) {
            spent += first.run(-rounds) + second.run(-rounds);
          }
          double[] seconds = Bench.race(1, Math.max(rounds, bench.runs()), first, second);
          Report.times(name, seconds[0], seconds[1], LIMIT);
        });
  }

  private static void forEach(Bench bench, Timing timing) throws IOException {
    for (int ranks : new int[] {ROWS, 4096}) {
      Workload workload = Workload.standard(Format.OTF2).withRanks(ranks);
      Path longFile = bench.generate(workload).file();
      Path shortFile = bench.generate(workload.withEvents(workload.events() / 10)).file();
      try (Trace longer = Traces.open(longFile, bench.emptyCache(), Progress.NONE);
          Trace shorter = Traces.open(shortFile, bench.cache(), Progress.NONE)) {
        for (Query query : ALL) {
          timing.report(ranks + " ranks: " + query.name, query, longer, shorter);
        }
      }
    }
  }

  private static Contender call(Query query, Trace trace) {
    return round -> {
      Selection selection = query.part.of(trace, round);
      long start = System.nanoTime();
      query.call.ask(trace, selection);
      return (System.nanoTime() - start) / 1e9;
    };
  }

  private static Contender process(Bench bench, Query query, Trace trace) {
    return round -> {
      Selection selection = query.part.of(trace, round);
      List<String> arguments = new ArrayList<>(query.command);
      arguments.add(trace.info().file().toString());
      arguments.add("--from=" + selection.fromNanos() + "ns");
      arguments.add("--to=" + selection.toNanos() + "ns");
      arguments.add("--ranks=0-" + (selection.locations().size() - 1));
      return bench.rankline(bench.cache(), "", arguments);
    };
  }

  private static void draw(Trace trace, Selection selection) throws IOException {
    new TimelinePicture(trace, selection)
        .write(OutputStream.nullOutputStream(), PictureFormat.PNG, PIXELS, HEIGHT);
  }
}
