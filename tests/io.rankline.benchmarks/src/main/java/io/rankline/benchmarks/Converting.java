package io.rankline.benchmarks;

import com.google.gson.JsonParser;
import io.rankline.analysis.Conversion;
import io.rankline.render.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The cost of writing an indexed trace in each format: a whole process, in a small heap. */
final class Converting {
  /** Against the library's generator, which writes the same events and decodes nothing. */
  private static final double LIMIT = 2;

  /** For the formats whose one file is written by one thread. */
  private static final double ONE_FILE_LIMIT = 4;

  private Converting() {}

  static void eachWriter(Bench bench) throws IOException {
    Workload workload = Workload.standard(Format.OTF2);
    String trace = bench.generate(workload).file().toString();
    Path cache = bench.emptyCache();
    bench.rankline(cache, "", List.of("index", trace));
    Path folder = bench.work().resolve("converted");
    List<String> formats = Conversion.formats();
    long[] bytes = new long[formats.size()];
    Bench.Contender[] contenders = new Bench.Contender[formats.size() + 1];
    for (int i = 0; i < formats.size(); i++) {
      int index = i;
      List<String> command =
          List.of("convert", "--json", trace, folder.resolve("t." + formats.get(i)).toString());
      contenders[i] =
          _ -> {
            double seconds = bench.rankline(cache, "-Xmx256m", command);
            bytes[index] =
                JsonParser.parseString(Files.readString(bench.output()))
                    .getAsJsonObject()
                    .get("bytes")
                    .getAsLong();
            Bench.delete(folder);
            return seconds;
          };
    }
    String events = Long.toString(Math.round(workload.events() * bench.scale()));
    List<String> generate =
        List.of(
            bench.tool(Format.OTF2.generator()),
            "--ranks",
            "" + workload.ranks(),
            "--events",
            events,
            folder.toString());
    contenders[formats.size()] =
        _ -> {
          double seconds = bench.time(generate, Map.of());
          Bench.delete(folder);
          return seconds;
        };
    Bench.delete(folder);
    double[] seconds = Bench.race(0, bench.runs(), contenders);
    Report.table("Converting with -Xmx256m, index built", "Rankline", "otf2-gen");
    for (int i = 0; i < formats.size(); i++) {
      String name = workload.label() + " to " + formats.get(i) + ", " + Units.bytes(bytes[i]);
      Report.times(
          name,
          seconds[i],
          seconds[formats.size()],
          formats.get(i).startsWith("otf") ? LIMIT : ONE_FILE_LIMIT);
    }
  }
}
