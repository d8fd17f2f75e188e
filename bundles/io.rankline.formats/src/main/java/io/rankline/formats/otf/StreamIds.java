package io.rankline.formats.otf;

import io.rankline.formats.input.IdCache;
import io.rankline.formats.input.IdTable;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.MpiOperation;
import io.rankline.model.Problems;
import io.rankline.model.RegionNames;
import io.rankline.model.TraceReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the ids in one stream's events into indices of the definitions. */
final class StreamIds {
  private static final int BARRIER = 1;

  private final OtfDefinitions definitions;
  private final IdCache regions;
  private final IdCache namesakes;
  private final IdCache communicators;
  private final IdCache counters;
  private final IdCache peers;
  private final IdCache recorders;
  private final IdCache operations;
  private final IdCache sources;
  private final IdCache files;
  private final IdCache keys;

  StreamIds(OtfDefinitions definitions, long stream, Path file, TraceReader.Output output) {
    this.definitions = definitions;
    Problems problems = output.problems();
    DefinitionLines lines = definitions.lines();
    DefinitionsBuilder builder = definitions.builder();
    regions = cache(definitions.regions(), problems, file);
    namesakes =
        new IdCache(
            definitions.hasNamesakes() ? definitions.regions().size() : 0,
            id -> (int) builder.region(regions.get(id)).id());
    communicators = cache(definitions.communicators(), problems, file);
    counters = cache(definitions.counters(), problems, file);
    peers = new IdCache(64, id -> definitions.location(wide(id)));
    int members = definitions.master().streams().getOrDefault(stream, List.of()).size();
    recorders = new IdCache(members, id -> findRecorder(wide(id), stream, problems));
    operations =
        new IdCache(8, id -> findOperation(lines.find(Keyword.DEF_COLLECTIVE, wide(id))).ordinal());
    sources = new IdCache(64, id -> builder.label(Objects.toString(lines.source(wide(id)), "")));
    files = new IdCache(8, id -> builder.label(lines.name(Keyword.DEF_FILE, wide(id))));
    keys = new IdCache(8, id -> builder.label(keyName(lines, wide(id))));
  }

  private static long wide(int id) {
    return Integer.toUnsignedLong(id);
  }

  private static IdCache cache(IdTable table, Problems problems, Path file) {
    return new IdCache(table.size(), id -> table.require(wide(id), problems, file));
  }

  private static String keyName(DefinitionLines lines, long id) {
    String name = lines.name(Keyword.DEF_KEY, id);
    return name.isEmpty() ? "key " + id : name;
  }

  private int findRecorder(long process, long stream, Problems problems) {
    if (definitions.master().streamOfProcess().getOrDefault(process, stream) != stream) {
      return EventSink.UNKNOWN;
    }
    int location = definitions.location(process);
    return location != EventSink.UNKNOWN
        ? location
        : definitions.processes().undeclared(process, problems);
  }

  private static MpiOperation findOperation(DefinitionLines.@Nullable Line line) {
    if (line == null) {
      return MpiOperation.OTHER;
    }
    return line.number(1) == BARRIER ? MpiOperation.BARRIER : RegionNames.operationOf(line.text(0));
  }

  OtfDefinitions definitions() {
    return definitions;
  }

  int region(long id) {
    return regions.get((int) id);
  }

  /** Whether a function shares its region with one that was defined before it. */
  boolean isNamesake(long id) {
    return definitions.hasNamesakes() && namesakes.get((int) id) != (int) id;
  }

  /** Group 0 means that none is recorded. */
  int communicator(long id) {
    return id == 0 ? EventSink.UNKNOWN : communicators.get((int) id);
  }

  int counter(long id) {
    return counters.get((int) id);
  }

  int peer(long process) {
    return peers.get((int) process);
  }

  /** The location for a process line; unknown if the process belongs to another stream. */
  int recorder(long process) {
    return recorders.get((int) process);
  }

  int operation(long id) {
    return operations.get((int) id);
  }

  int source(long id) {
    return sources.get((int) id);
  }

  int file(long id) {
    return files.get((int) id);
  }

  int key(long id) {
    return keys.get((int) id);
  }
}
