package io.rankline.formats.otf2;

import io.rankline.formats.input.PlainOutput;
import io.rankline.model.EventSink;
import io.rankline.model.Problems;
import io.rankline.model.SourceLocation;
import io.rankline.model.TraceException;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The global definitions as they stand in the file: any of them may name one that comes later. */
final class GlobalDefinitions {
  static final int ALL_RANKS = 4;
  static final int RANK_SUBSET = 5;
  static final int SELF = 6;
  static final int MPI = 4;

  record Node(int name, int type, int parent) {}

  record Process(int name, int kind, int node, int creator) {}

  record Place(long id, int name, int kind, long events, int process) {}

  record RawRegion(int name, int file, int line, int role, int paradigm) {}

  record Group(int kind, int paradigm, boolean globalRanks, LongArrayList members) {}

  record Comm(int name, int group, int remoteGroup) {}

  record Member(int name, int mode, int valueType, double scale, int unit) {}

  record Line(int file, int line) {}

  record Context(int region, int line, int parent) {}

  final Int2ObjectOpenHashMap<String> strings = new Int2ObjectOpenHashMap<>();
  final Map<Integer, Integer> attributeNames = new HashMap<>();
  final Map<Integer, Integer> parameterNames = new HashMap<>();
  final Map<Integer, Node> nodes = new HashMap<>();
  final Map<Integer, Process> processes = new HashMap<>();
  final Map<Long, Place> places = new LinkedHashMap<>();
  final Map<Integer, RawRegion> regions = new LinkedHashMap<>();
  final Map<Integer, Group> groups = new HashMap<>();

  /** By paradigm, apart from the ids, since EZTrace gives its group's id to another one too. */
  final Map<Integer, Group> allRanks = new HashMap<>();

  final Map<Integer, Comm> comms = new LinkedHashMap<>();
  final Map<Integer, Integer> windowComms = new HashMap<>();
  final Map<Integer, Member> members = new LinkedHashMap<>();
  final Map<Integer, IntArrayList> metricClasses = new HashMap<>();
  final Map<Integer, Integer> metricInstances = new HashMap<>();
  final Map<Integer, Line> lines = new HashMap<>();
  final Map<Integer, Context> contexts = new LinkedHashMap<>();
  long ticksPerSecond;

  static GlobalDefinitions read(Anchor anchor, Problems problems) throws IOException {
    Path file = Anchor.beside(anchor.file(), ".def");
    if (!Files.exists(file)) {
      throw new TraceException(anchor.file(), "its definitions are missing: " + file);
    }
    GlobalDefinitions global = new GlobalDefinitions();
    try (Records in =
        new Records(file, anchor.definitionChunk(), false, new PlainOutput(problems))) {
      for (int type = in.next(); type != Records.END; type = in.next()) {
        global.define(type, in);
      }
    }
    if (global.ticksPerSecond <= 0 || global.places.isEmpty()) {
      String lacking = global.places.isEmpty() ? "no location" : "no clock resolution";
      throw new TraceException(file, "defines " + lacking + "; the file is cut off or damaged");
    }
    return global;
  }

  String string(int id) {
    return strings.getOrDefault(id, "");
  }

  @Nullable SourceLocation source(int file, int line) {
    return string(file).isEmpty() ? null : new SourceLocation(string(file), Math.max(line, 0));
  }

  @Nullable SourceLocation source(int lineId) {
    Line line = lines.get(lineId);
    return line == null ? null : source(line.file(), line.line());
  }

  private void define(int type, Records in) {
    switch (type) {
      case 5 -> ticksPerSecond = in.number();
      case 10 -> strings.put(in.id(), in.text());
      case 11 -> attributeNames.put(in.id(), in.id());
      case 12 -> nodes.put(in.id(), new Node(in.id(), in.id(), in.id()));
      case 13 -> processes.put(in.id(), new Process(in.id(), in.u8(), in.id(), in.id()));
      case 14 -> {
        Place place = new Place(in.number(), in.id(), in.u8(), in.number(), in.id());
        places.put(place.id(), place);
      }
      case 15 -> regions.put(in.id(), region(in));
      case 18 -> group(in);
      case 19 -> members.put(in.id(), member(in));
      case 20 -> metricClasses.put(in.id(), metricClass(in));
      case 21 -> metricInstances.put(in.id(), in.id());
      case 22 -> comms.put(in.id(), new Comm(in.id(), in.id(), EventSink.UNKNOWN));
      case 23 -> parameterNames.put(in.id(), in.id());
      case 24 -> {
        int window = in.id();
        in.id(); // name
        windowComms.put(window, in.id());
      }
      case 33 -> lines.put(in.id(), new Line(in.id(), in.id()));
      case 34 -> contexts.put(in.id(), new Context(in.id(), in.id(), in.id()));
      case 43 -> comms.put(in.id(), new Comm(in.id(), in.id(), in.id()));
      default -> {
        // Topologies, properties and later additions say nothing that Rankline shows.
      }
    }
  }

  private static RawRegion region(Records in) {
    int name = in.id();
    in.id(); // description
    in.u8(); // kind, before version 1.1
    int file = in.id();
    int line = in.id();
    in.id(); // last line
    in.id(); // canonical name
    return new RawRegion(name, file, line, in.u8(), in.u8());
  }

  private void group(Records in) {
    int id = in.id();
    in.id(); // name
    int oldKind = in.u8();
    LongArrayList ranks = new LongArrayList();
    for (long left = in.number(); left > 0 && in.hasMore(); left--) {
      ranks.add(in.number());
    }
    Group group =
        in.hasMore()
            ? new Group(in.u8(), in.u8(), (in.id() & 1) != 0, ranks)
            : new Group(kindOf(oldKind), MPI, false, ranks);
    groups.put(id, group);
    if (group.kind() == ALL_RANKS) {
      allRanks.put(group.paradigm(), group);
    }
  }

  private static int kindOf(int oldKind) {
    return switch (oldKind) {
      case 4 -> RANK_SUBSET;
      case 5 -> SELF;
      case 6 -> ALL_RANKS;
      default -> oldKind;
    };
  }

  private static Member member(Records in) {
    int name = in.id();
    in.id(); // description
    in.u8(); // source
    return new Member(
        name, in.u8(), in.u8(), Math.pow(in.u8() == 0 ? 2 : 10, (double) in.number()), in.id());
  }

  private static IntArrayList metricClass(Records in) {
    IntArrayList ids = new IntArrayList();
    for (int left = in.u8(); left > 0; left--) {
      ids.add(in.id());
    }
    return ids;
  }
}
