package io.rankline.render;

import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes a small OTF trace with one stream. Times are in microseconds. */
final class OtfWriter {
  private record Event(long time, int rank, String text) {}

  private final int ranks;
  private final Map<String, Integer> regions = new LinkedHashMap<>();
  private final List<Event> events = new ArrayList<>();

  OtfWriter(int ranks) {
    this.ranks = ranks;
  }

  OtfWriter call(int rank, String region, long start, long end) {
    int id = regions.computeIfAbsent(region, _ -> regions.size() + 1);
    events.add(new Event(start, rank, "E" + hex(id)));
    events.add(new Event(end, rank, "L" + hex(id)));
    return this;
  }

  OtfWriter message(int sender, long sent, int receiver, long received) {
    events.add(new Event(sent, sender, "S" + hex(receiver + 1) + "L8T0C0"));
    events.add(new Event(received, receiver, "R" + hex(sender + 1) + "L8T0C0"));
    return this;
  }

  Trace open(Path folder) throws IOException {
    StringJoiner master = new StringJoiner(",", "1:", "\n");
    StringBuilder definitions = new StringBuilder();
    for (int rank = 0; rank < ranks; rank++) {
      master.add(hex(rank + 1));
      definitions.append("DP" + hex(rank + 1) + "NM\"Rank " + rank + "\"\n");
    }
    regions.forEach((name, id) -> definitions.append("DF" + hex(id) + "G0NM\"" + name + "\"\n"));
    StringBuilder stream = new StringBuilder();
    events.sort(Comparator.comparingLong(Event::time));
    events.forEach(
        e -> stream.append(hex(e.time) + "\n*" + hex(e.rank + 1) + "\n" + e.text + "\n"));
    Path trace = Files.createDirectory(folder.resolve("run"));
    Files.writeString(trace.resolve("t.otf"), master.toString());
    Files.writeString(trace.resolve("t.0.def"), definitions);
    Files.writeString(trace.resolve("t.1.events"), stream);
    return Traces.open(trace, folder.resolve("cache"), Progress.NONE);
  }

  private static String hex(long number) {
    return Long.toHexString(number);
  }
}
