package io.rankline.benchmarks;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.rankline.benchmarks.Bench.Contender;
import io.rankline.benchmarks.Bench.Generated;
import io.rankline.render.Units;
import io.rankline.tests.writers.TraceWriter;
import io.rankline.tests.writers.TraceWriters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The cost of the first contact with a trace: a whole process, with no index yet. */
final class Indexing {
  private static final String SMALL_HEAP = "-Xmx256m";
  private static final double MOST_BYTES_AN_EVENT = 8;

  private Indexing() {}

  static void start(Bench bench) throws IOException {
    Report.table("Start-up on the example", "Rankline", "java -version");
    String example = bench.root().resolve("examples/heat").toString();
    List<String> java =
        List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-version");
    Path cache = bench.cache();
    double[] seconds =
        Bench.race(
            1,
            3 * bench.runs(),
            _ -> bench.time(java, Map.of()),
            _ -> bench.rankline(bench.emptyCache(), "", List.of("info", example)),
            _ -> bench.rankline(cache, "", List.of("info", example)));
    Report.times("info, no index yet", seconds[1], seconds[0], 10);
    Report.times("info, index built", seconds[2], seconds[0], 10);
  }

  static void againstLibraries(Bench bench) throws IOException {
    Report.table("Cold index, against decoding alone", "Rankline", "against");
    for (Format format : bench.formats()) {
      Workload workload = Workload.standard(format);
      Generated trace = bench.generate(workload);
      List<String> drain = List.of(bench.tool(format.drain()), trace.file().toString());
      double[] seconds = race(bench, _ -> bench.time(drain, Map.of()), trace);
      Report.times(workload.label() + ": " + format.drain(), seconds[1], seconds[0], 0.5);
      Report.times("the same with " + SMALL_HEAP, seconds[2], seconds[0], 0.5);
      reportSize(bench, trace);
    }
  }

  static void shapes(Bench bench) throws IOException {
    Report.table("Cold index: time an event, against the 64-rank stencil", "this", "against");
    for (Format format : bench.formats()) {
      Workload standard = Workload.standard(format);
      Generated usual = bench.generate(standard);
      for (Workload workload :
          List.of(
              standard.withShape("deep"),
              standard.withShape("skewed"),
              standard.withRanks(2),
              standard.withRanks(4096))) {
        Generated trace = bench.generate(workload);
        double[] seconds = race(bench, coldIndex(bench, usual, ""), trace);
        double against = seconds[0] / usual.events();
        reportPerEvent(workload.label(), seconds[1] / trace.events(), against, 2);
        reportPerEvent("the same with " + SMALL_HEAP, seconds[2] / trace.events(), against, 2);
        reportSize(bench, trace);
      }
    }
  }

  static void formats(Bench bench) throws IOException {
    Report.table(
        "Cold index with " + SMALL_HEAP + ": time a record, against OTF2", "this", "otf2-gen");
    Workload workload = Workload.standard(Format.OTF2).withEvents(20_000_000);
    Generated usual = bench.generate(workload);
    for (TraceWriter writer : TraceWriters.usual()) {
      Generated trace =
          bench.generate(writer, workload.withEvents(workload.events() * writer.eventsPerRecord()));
      long records = trace.events() / writer.eventsPerRecord();
      double[] seconds =
          Bench.race(
              1,
              bench.runs(),
              coldIndex(bench, usual, SMALL_HEAP),
              coldIndex(bench, trace, SMALL_HEAP));
      JsonObject info = ask(bench, "info", trace);
      if (info.get("problem_count").getAsLong() > 0) {
        throw new IOException(trace.file() + ": was read with problems: " + info.get("problems"));
      }
      reportPerEvent(
          writer.name() + ", " + Units.count(records) + " records",
          seconds[1] / records,
          seconds[0] / usual.events(),
          writer.isText() ? 8 : 4);
    }
  }

  private static JsonObject ask(Bench bench, String command, Generated trace) throws IOException {
    bench.rankline(bench.cache(), "", List.of(command, "--json", trace.file().toString()));
    return JsonParser.parseString(Files.readString(bench.output())).getAsJsonObject();
  }

  /** The seconds of the rival, of indexing the trace, and of doing so in a small heap. */
  private static double[] race(Bench bench, Contender rival, Generated trace) throws IOException {
    return Bench.race(
        1, bench.runs(), rival, coldIndex(bench, trace, ""), coldIndex(bench, trace, SMALL_HEAP));
  }

  private static Contender coldIndex(Bench bench, Generated trace, String javaOptions) {
    return _ ->
        bench.rankline(bench.emptyCache(), javaOptions, List.of("index", trace.file().toString()));
  }

  private static void reportPerEvent(String name, double seconds, double against, double limit) {
    Report.ratio(
        name,
        Report.decimal(seconds * 1e9) + " ns",
        Report.decimal(against * 1e9) + " ns",
        seconds / against,
        limit);
  }

  /** Of the index that the last run left. Its events must be those that the generator wrote. */
  private static void reportSize(Bench bench, Generated trace) throws IOException {
    JsonObject answer = ask(bench, "index", trace);
    long events = answer.get("events").getAsLong();
    if (events != trace.events()) {
      throw new IOException(trace.file() + ": " + events + " events indexed of " + trace.events());
    }
    long bytes = answer.get("index_bytes").getAsLong();
    Report.ratio(
        "its index: bytes, against events",
        Units.bytes(bytes),
        Units.count(events),
        (double) bytes / events,
        MOST_BYTES_AN_EVENT);
  }
}
