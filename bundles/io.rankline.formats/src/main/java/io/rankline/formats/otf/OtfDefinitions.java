package io.rankline.formats.otf;

import io.rankline.formats.input.IdTable;
import io.rankline.model.Communicator;
import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.Problems;
import io.rankline.model.Region;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A trace's definitions, resolved. All streams share them while they are read. */
final class OtfDefinitions {
  static final String COMMENT = "Comment";

  private static final long DEFAULT_RESOLUTION = 1_000_000;
  private static final int VALUE_TYPE_BITS = 480;
  private static final int FLOAT = 256;
  private static final int DOUBLE = 288;

  private final DefinitionLines lines;
  private final Master master;
  private final DefinitionsBuilder builder;
  private final Processes processes;
  private final IdTable regions;
  private final IdTable communicators;
  private final IdTable counters;
  private final Map<Keyword, Integer> eventTypes = new EnumMap<>(Keyword.class);
  private final BitSet floatCounters = new BitSet();
  private final int commentType;
  private boolean hasNamesakes;

  OtfDefinitions(
      DefinitionLines lines, Master master, DefinitionsBuilder builder, Problems problems) {
    this.lines = lines;
    this.master = master;
    this.builder = builder;
    processes = new Processes(lines, master, builder, problems);
    regions = IdTable.ofRegions(builder);
    communicators = IdTable.ofCommunicators(builder);
    counters = IdTable.ofCounters(builder);
    defineTrace();
    defineRegions();
    defineCommunicators();
    defineCounters();
    defineEventTypes();
    commentType =
        builder.addEventType(
            new EventType(COMMENT, EventKind.MARKER, List.of(), Definitions.NO_COLOR));
  }

  private void defineTrace() {
    builder.ticksPerSecond(DEFAULT_RESOLUTION);
    for (DefinitionLines.Line line : lines.all(Keyword.DEF_RESOLUTION)) {
      builder.ticksPerSecond(line.id() > 0 ? line.id() : DEFAULT_RESOLUTION);
    }
    for (DefinitionLines.Line line : lines.all(Keyword.DEF_CREATOR)) {
      builder.property("Creator", line.text(0));
    }
    for (DefinitionLines.Line line : lines.all(Keyword.DEF_VERSION)) {
      builder.property("OTF version", line.number(0) + "." + line.number(1) + "." + line.number(2));
    }
  }

  private void defineRegions() {
    for (DefinitionLines.Line line : lines.all(Keyword.DEF_FUNCTION)) {
      String group = lines.name(Keyword.DEF_FUNCTION_GROUP, line.number(1));
      regions.put(
          line.id(),
          builder.addRegion(
              Region.of(line.id(), line.text(0), group, lines.source(line.number(2)))));
    }
    hasNamesakes = regions.size() > builder.regionCount();
  }

  private void defineCommunicators() {
    for (DefinitionLines.Line line : lines.all(Keyword.DEF_PROCESS_GROUP)) {
      IntArrayList members = new IntArrayList();
      for (int i = 1; i < line.numbers().size(); i++) {
        members.add(processes.find(line.number(i)));
      }
      communicators.put(
          line.id(),
          builder.addCommunicator(new Communicator(line.id(), line.text(0), members, List.of())));
    }
  }

  private void defineCounters() {
    for (DefinitionLines.Line line : lines.all(Keyword.DEF_COUNTER)) {
      int properties = (int) line.number(2);
      int valueType = properties & VALUE_TYPE_BITS;
      ValueType integer = (valueType & 32) != 0 ? ValueType.SIGNED : ValueType.UNSIGNED;
      ValueType type = valueType == FLOAT || valueType == DOUBLE ? ValueType.DOUBLE : integer;
      Counter.Scope scope = Counter.Scope.values()[properties >> 2 & 3];
      int index =
          builder.addCounter(
              new Counter(
                  line.id(), line.text(0), line.text(1), (properties & 3) == 0, scope, type, 1));
      counters.put(line.id(), index);
      floatCounters.set(index, valueType == FLOAT);
    }
  }

  private void defineEventTypes() {
    EventType.Field file = new EventType.Field("file", ValueType.LABEL);
    EventType.Field id = number("id");
    EventType.Field handle = number("handle");
    EventType.Field operation = number("operation");
    EventType.Field bytes = number("bytes");
    EventType.Field duration = new EventType.Field("duration", ValueType.TICKS);
    define(Keyword.PROCESS_BEGIN, "Process begin", EventKind.OTHER);
    define(Keyword.PROCESS_END, "Process end", EventKind.OTHER);
    define(Keyword.NO_OPERATION, "No operation", EventKind.OTHER);
    define(
        Keyword.FILE_OPERATION,
        "File operation",
        EventKind.IO,
        file,
        handle,
        operation,
        bytes,
        duration);
    define(Keyword.FILE_BEGIN, "File operation begin", EventKind.IO, id);
    define(
        Keyword.FILE_END, "File operation end", EventKind.IO, file, id, handle, operation, bytes);
    define(
        Keyword.OLD_FILE_END, "File operation end", EventKind.IO, file, handle, operation, bytes);
    define(
        Keyword.RMA_END,
        "RMA end",
        EventKind.OTHER,
        new EventType.Field("remote", ValueType.LOCATION),
        new EventType.Field("communicator", ValueType.COMMUNICATOR),
        id);
  }

  private static EventType.Field number(String name) {
    return new EventType.Field(name, ValueType.NUMBER);
  }

  private void define(Keyword keyword, String name, EventKind kind, EventType.Field... fields) {
    eventTypes.put(
        keyword,
        builder.addEventType(new EventType(name, kind, List.of(fields), Definitions.NO_COLOR)));
  }

  DefinitionLines lines() {
    return lines;
  }

  Master master() {
    return master;
  }

  DefinitionsBuilder builder() {
    return builder;
  }

  Processes processes() {
    return processes;
  }

  int location(long process) {
    return processes.find(process);
  }

  IdTable regions() {
    return regions;
  }

  IdTable communicators() {
    return communicators;
  }

  IdTable counters() {
    return counters;
  }

  boolean countsInFloats(int counter) {
    return floatCounters.get(counter);
  }

  /** Whether some functions share a name, and so a region. */
  boolean hasNamesakes() {
    return hasNamesakes;
  }

  int eventType(Keyword keyword) {
    return Objects.requireNonNull(eventTypes.get(keyword));
  }

  int commentType() {
    return commentType;
  }
}
