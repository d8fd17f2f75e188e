package io.rankline.formats.otf2;

import io.rankline.formats.output.Catalog;
import io.rankline.formats.output.Names;
import io.rankline.model.CallingContext;
import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.MpiOperation;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.model.SourceLocation;
import io.rankline.model.TraceContent;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Writes the global definitions. Regions, metric members and calling contexts keep their indices as
 * ids. All locations may ask for the others, which are defined as they are needed.
 */
final class GlobalWriter {
  private static final int LONGEST_STRING = 1 << 17;
  private static final int REMEMBERED_STRINGS = 1 << 16;
  private static final int REGIONS = 2;

  /** A parameter of the type with this number: 0 string, 1 signed, 2 unsigned. */
  private record Parameter(String name, int type) {}

  /** An attribute for a field of a record that OTF2 lacks. */
  private record Named(String name, ValueType type, int repeat) {}

  private final TraceContent content;
  private final Definitions definitions;
  private final ChunkOutput out;
  private final Losses losses;
  private final Topology topology;
  private final Catalog<String> strings;
  private final Catalog<Named> attributes;
  private final Catalog<Parameter> parameters;
  private final Catalog<IntArrayList> metrics;
  private final Catalog<SourceLocation> lines;
  private final Handles handles;
  private final long[] events;
  private long firstTicks = Long.MAX_VALUE;
  private long lastTicks;

  GlobalWriter(TraceContent content, ChunkOutput out, Losses losses) {
    this.content = content;
    this.out = out;
    this.losses = losses;
    definitions = content.definitions();
    topology = new Topology(definitions);
    events = new long[definitions.locations().size()];
    strings = new Catalog<>(out, 0, REMEMBERED_STRINGS, this::defineString);
    handles = new Handles(out);
    attributes =
        new Catalog<>(
            out,
            0,
            (key, id) -> {
              int name = strings.id(key.name);
              int empty = strings.id("");
              out.definition(11, 4)
                  .number(id)
                  .number(name)
                  .u8(Values.codeOf(key.type))
                  .number(empty)
                  .end();
            });
    parameters =
        new Catalog<>(
            out,
            0,
            (key, id) -> {
              int name = strings.id(key.name);
              out.definition(23, 3).number(id).number(name).u8(key.type).end();
            });
    metrics =
        new Catalog<>(
            out,
            0,
            (members, id) -> {
              out.definition(20, members.size() + 4).number(id).u8(members.size());
              members.forEach((int member) -> out.number(member));
              out.u8(2).u8(0).end(); // recorded at any time, by any kind of location
            });
    lines =
        new Catalog<>(
            out,
            0,
            (line, id) -> {
              int file = strings.id(line.file());
              out.definition(33, 3).number(id).number(file).number(line.line()).end();
            });
    defineRegions();
    defineCounters();
  }

  private void defineString(String text, int id) {
    String fitted = Names.cut(text, LONGEST_STRING).replace('\0', ' ');
    losses.add(Loss.Kind.NAMES, fitted.equals(text) ? 0 : 1);
    byte[] utf8 = fitted.getBytes(StandardCharsets.UTF_8);
    out.definition(10, utf8.length / Long.BYTES + 2).number(id).text(utf8).end();
  }

  private void defineRegions() {
    int empty = strings.id("");
    for (int i = 0; i < definitions.regions().size(); i++) {
      Region region = definitions.regions().get(i);
      SourceLocation source = region.source();
      int name = strings.id(region.name());
      int file = source == null ? EventSink.UNKNOWN : strings.id(source.file());
      int line = source == null ? 0 : source.line();
      out.definition(15, 11).number(i).number(name).number(empty).u8(0);
      out.number(file).number(line).number(0).number(name);
      out.u8(roleOf(region)).u8(paradigmOf(region)).number(0).end();
    }
  }

  private static int roleOf(Region region) {
    if (region.kind() == RegionKind.IO) {
      return Archive.FILE_IO;
    }
    return switch (region.operation().orElse(MpiOperation.OTHER)) {
      case SEND, RECEIVE, SEND_RECEIVE, START_SEND, START_RECEIVE -> 28;
      case BARRIER -> 15;
      case BROADCAST, SCATTER, SCATTERV -> 23;
      case GATHER, GATHERV, REDUCE -> 24;
      case SCAN, EXSCAN -> 26;
      case INIT, FINALIZE, WAIT, TEST, PROBE, OTHER -> 1;
      default -> 25;
    };
  }

  private static int paradigmOf(Region region) {
    for (Map.Entry<Integer, String> paradigm : Archive.PARADIGMS.entrySet()) {
      if (paradigm.getValue().equals(region.group())) {
        return paradigm.getKey();
      }
    }
    return switch (region.kind()) {
      case OPENMP -> 3;
      case MPI -> GlobalDefinitions.MPI;
      case GPU -> 5;
      case TRACER -> 6;
      default -> 1;
    };
  }

  private void defineCounters() {
    for (int i = 0; i < definitions.counters().size(); i++) {
      Counter counter = definitions.counters().get(i);
      int name = strings.id(counter.name());
      int empty = strings.id("");
      int unit = strings.id(counter.unit());
      // Scales come only from OTF2, so each is a power of two or of ten.
      int twos = Math.getExponent(counter.scale());
      boolean isBinary = twos != 0 && Math.scalb(1.0, twos) == counter.scale();
      out.definition(19, 9).number(i).number(name).number(empty).u8(0);
      out.u8((counter.accumulates() ? 0 : 1) | counter.scope().ordinal() << 4);
      out.u8(Values.codeOf(counter.type())).u8(isBinary ? 0 : 1);
      out.signed(isBinary ? twos : Math.round(Math.log10(counter.scale()))).number(unit).end();
    }
  }

  /** Writes what was not known, or could not be named, before the events. */
  void finish() {
    long first = Math.min(firstTicks, lastTicks);
    out.definition(5, 4).number(definitions.ticksPerSecond()).number(first);
    out.number(lastTicks - first).number(-1).end();
    topology.definePlaces(out, strings, events);
    defineGroups(topology.defineCommunicators(out, strings));
    handles.define(strings, topology.allLocations(), losses);
    if (!definitions.unrecorded().contains(Definitions.Unrecorded.CALLS)) {
      defineContexts();
    }
  }

  /** The groups that neither a paradigm nor a role stands for. */
  private void defineGroups(int firstId) {
    Map<String, LongArrayList> groups = new LinkedHashMap<>();
    for (int i = 0; i < definitions.regions().size(); i++) {
      Region region = definitions.regions().get(i);
      if (!region.group().equals(region.kind().label())
          && !Archive.PARADIGMS.containsValue(region.group())) {
        groups.computeIfAbsent(region.group(), _ -> new LongArrayList()).add(i);
      }
    }
    int id = firstId;
    for (Map.Entry<String, LongArrayList> group : groups.entrySet()) {
      Topology.group(
          out, id++, strings.id(group.getKey()), REGIONS, 0, group.getValue().longStream());
    }
  }

  private void defineContexts() {
    for (int i = 0; i < definitions.contexts().size(); i++) {
      CallingContext context = definitions.contexts().get(i);
      SourceLocation source = context.source();
      int line = source == null ? EventSink.UNKNOWN : lines.id(source);
      out.definition(34, 4)
          .number(i)
          .number(context.region())
          .number(line)
          .number(context.parent())
          .end();
    }
    if (content.holds(EventKind.SAMPLE.ordinal())) {
      int name = strings.id("Sampling"); // of an unknown period
      out.definition(36, 6).number(0).number(name).u8(0).u8(1).number(0).number(0).end();
    }
  }

  /** Notes what a location has written. */
  synchronized void wrote(int location, long count, long first, long last) {
    events[location] = count;
    if (count > 0) {
      firstTicks = Math.min(firstTicks, first);
      lastTicks = Math.max(lastTicks, last);
    }
  }

  Topology topology() {
    return topology;
  }

  Handles handles() {
    return handles;
  }

  int string(String text) {
    return strings.id(text);
  }

  int attribute(String name, ValueType type, int repeat) {
    return attributes.id(new Named(name, type, repeat));
  }

  int parameter(String name, int type) {
    return parameters.id(new Parameter(name, type));
  }

  /** The class of some metric members. The list must not change. */
  int metric(IntArrayList members) {
    return metrics.id(members);
  }
}
