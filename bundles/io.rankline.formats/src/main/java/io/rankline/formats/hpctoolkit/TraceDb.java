package io.rankline.formats.hpctoolkit;

import io.rankline.formats.input.Slice;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Finds the timelines in {@code trace.db}, and their places in {@code profile.db}. */
final class TraceDb {
  private static final int TRAILER_BYTES = 8;
  private static final int MOST_LEVELS = 32;

  /** An array in a section. */
  private record Table(Section section, long first, long count, int stride) {
    long row(long index) {
      return first + index * stride;
    }
  }

  private record Line(long profile, long from, long to) {}

  private final boolean early;
  private final Map<Integer, String> kindNames;
  private final Problems problems;

  /** {@code early} is the big-endian layout that goes with {@code experiment.xml}. */
  TraceDb(boolean early, Map<Integer, String> kindNames, Problems problems) {
    this.early = early;
    this.kindNames = kindNames;
    this.problems = problems;
  }

  /** The timelines, in the order of the file. */
  List<Timeline> timelines(Path traces, Path profiles) throws IOException {
    if (FileKind.of(traces) != (early ? FileKind.EARLY_TRACES : FileKind.TRACES)) {
      throw new TraceException(traces, 0, "the header of HPCToolkit's traces");
    }
    List<Line> lines = lines(traces);
    List<Place> places = places(profiles, lines);
    long size = Files.size(traces);
    long end = lines.stream().mapToLong(Line::to).max().orElse(0);
    if (end > size - (early ? 0 : TRAILER_BYTES)) {
      problems.add(ProblemKind.TRUNCATED_FILE, () -> String.valueOf(traces.getFileName()));
    }
    // In the order of their offsets, so that damaged ones cannot have a byte read twice.
    Timeline[] timelines = new Timeline[lines.size()];
    List<Integer> order = new ArrayList<>();
    lines.forEach(_ -> order.add(order.size()));
    order.sort(Comparator.comparingLong(index -> lines.get(index).from()));
    long reached = 0;
    for (int index : order) {
      Line line = lines.get(index);
      Slice samples = new Slice(traces, 0, 0);
      if (line.from() != line.to() && (line.from() < reached || line.to() < line.from())) {
        problems.add(
            ProblemKind.MALFORMED_RECORD,
            () -> "timeline " + index + " in " + traces.getFileName());
      } else if (line.from() != line.to()) {
        samples = new Slice(traces, Math.min(line.from(), size), Math.min(line.to(), size));
        reached = samples.to();
      }
      timelines[index] = new Timeline(places.get(index), samples, Timeline.RECORD_BYTES, early);
    }
    return List.of(timelines);
  }

  private List<Line> lines(Path file) throws IOException {
    Table table = table(file, "the list of timelines", early ? 22 : 24);
    Section section = table.section();
    List<Line> lines = new ArrayList<>();
    for (long i = 0; i < table.count(); i++) {
      long at = table.row(i);
      long pointers = at + (early ? 6 : 8);
      if (!early || section.u16(at + 4) == 0) {
        lines.add(new Line(section.u32(at), section.u64(pointers), section.u64(pointers + 8)));
      }
    }
    return lines;
  }

  private Table table(Path file, String name, int rowBytes) throws IOException {
    Table table;
    if (early) {
      long count = Section.of(file, "the header", 18, 4, ByteOrder.BIG_ENDIAN).u32(18);
      Section section = earlySection(file, 0, name);
      table = new Table(section, section.start(), count, rowBytes);
    } else {
      Section section = Section.numbered(file, 0, name);
      long at = section.start();
      table = new Table(section, section.u64(at), section.u32(at + 8), section.u8(at + 12));
    }
    table.section().checkArray(table.first(), table.count(), table.stride(), rowBytes);
    return table;
  }

  private static Section earlySection(Path file, int index, String name) throws IOException {
    long at = 24 + 2L * Long.BYTES * index;
    Section header = Section.of(file, "the header", at, 2 * Long.BYTES, ByteOrder.BIG_ENDIAN);
    return Section.of(
        file, name, header.u64(at + Long.BYTES), header.u64(at), ByteOrder.BIG_ENDIAN);
  }

  /** Without a sound {@code profile.db}, the samples are still worth showing. */
  private List<Place> places(Path file, List<Line> lines) throws IOException {
    List<Place> places = new ArrayList<>();
    String name = String.valueOf(file.getFileName());
    if (Files.exists(file)) {
      try {
        readPlaces(file, lines, places);
      } catch (TraceException damaged) {
        problems.add(ProblemKind.MALFORMED_RECORD, lines.size() - places.size(), () -> name);
      }
    } else {
      problems.add(ProblemKind.MISSING_FILE, () -> name);
    }
    while (places.size() < lines.size()) {
      places.add(Place.unknown(places.size()));
    }
    return places;
  }

  private void readPlaces(Path file, List<Line> lines, List<Place> places) throws IOException {
    Table profiles = table(file, "the list of profiles", early ? 52 : 40);
    Section tuples =
        early ? earlySection(file, 1, "the tuples") : Section.numbered(file, 1, "the tuples");
    for (Line line : lines) {
      long tuple = profiles.section().u64(profiles.row(line.profile()) + (early ? 0 : 32));
      Place.Tuple levels = new Place.Tuple();
      for (int i = 0; i < Math.min(tuples.u16(tuple), MOST_LEVELS); i++) {
        if (early) {
          long at = tuple + 2 + 18L * i;
          boolean physical = tuples.u16(at) >>> 14 == 0;
          levels.add(kindName(tuples.u16(at) & 0x3fff), tuples.u64(at + (physical ? 2 : 10)));
        } else {
          long at = tuple + 8 + 16L * i;
          boolean physical = (tuples.u16(at + 2) & 1) != 0;
          levels.add(kindName(tuples.u8(at)), physical ? tuples.u64(at + 8) : tuples.u32(at + 4));
        }
      }
      places.add(levels.place());
    }
  }

  private String kindName(int kind) {
    return kindNames.getOrDefault(kind, "level " + kind);
  }
}
