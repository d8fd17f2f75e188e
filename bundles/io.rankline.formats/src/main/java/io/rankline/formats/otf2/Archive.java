package io.rankline.formats.otf2;

import io.rankline.formats.input.IdTable;
import io.rankline.model.CallingContext;
import io.rankline.model.Counter;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.Problems;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.nio.file.Path;
import java.util.Map;

/** An archive's global definitions, resolved. All locations share it while they are read. */
final class Archive {
  static final int FILE_IO = 27;
  private static final int FILE_IO_METADATA = 38;
  static final Map<Integer, String> PARADIGMS =
      Map.of(
          3,
          "OpenMP",
          4,
          "MPI",
          5,
          "CUDA",
          6,
          "Measurement",
          7,
          "Pthread",
          13,
          "SHMEM",
          18,
          "OpenACC",
          19,
          "OpenCL",
          23,
          "HIP");

  private final Anchor anchor;
  private final Path folder;
  private final GlobalDefinitions global;
  private final DefinitionsBuilder definitions;
  private final Places places;
  private final Ranks ranks;
  private final IdTable regions;
  private final IdTable counters;
  private final Int2IntOpenHashMap contexts = new Int2IntOpenHashMap();
  private final EventLayouts layouts;

  Archive(Anchor anchor, GlobalDefinitions global, DefinitionsBuilder definitions) {
    this.anchor = anchor;
    this.global = global;
    this.definitions = definitions;
    folder = Anchor.beside(anchor.file(), "");
    definitions.ticksPerSecond(global.ticksPerSecond);
    places = new Places(global, definitions);
    ranks = new Ranks(global, places, definitions);
    layouts = new EventLayouts(definitions);
    regions = IdTable.ofRegions(definitions);
    counters = IdTable.ofCounters(definitions);
    defineRegions();
    defineCounters();
    defineContexts();
  }

  private void defineRegions() {
    for (Map.Entry<Integer, GlobalDefinitions.RawRegion> entry : global.regions.entrySet()) {
      GlobalDefinitions.RawRegion raw = entry.getValue();
      long id = Integer.toUnsignedLong(entry.getKey());
      String name = global.strings.getOrDefault(raw.name(), "region " + id);
      boolean doesIo = raw.role() == FILE_IO || raw.role() == FILE_IO_METADATA;
      String group = doesIo ? RegionKind.IO.label() : PARADIGMS.getOrDefault(raw.paradigm(), "");
      regions.put(
          id,
          definitions.addRegion(Region.of(id, name, group, global.source(raw.file(), raw.line()))));
    }
  }

  private void defineCounters() {
    for (Map.Entry<Integer, GlobalDefinitions.Member> entry : global.members.entrySet()) {
      GlobalDefinitions.Member member = entry.getValue();
      long id = Integer.toUnsignedLong(entry.getKey());
      Counter counter =
          new Counter(
              id,
              global.string(member.name()),
              global.string(member.unit()),
              (member.mode() & 15) == 0,
              Counter.Scope.values()[member.mode() >> 4 & 3],
              Values.typeOf(member.valueType()),
              member.scale());
      counters.put(id, definitions.addCounter(counter));
    }
  }

  private void defineContexts() {
    contexts.defaultReturnValue(EventSink.UNKNOWN);
    for (int id : global.contexts.keySet()) {
      contexts.put(id, contexts.size());
    }
    for (Map.Entry<Integer, GlobalDefinitions.Context> entry : global.contexts.entrySet()) {
      GlobalDefinitions.Context context = entry.getValue();
      int region =
          regions.require(Integer.toUnsignedLong(context.region()), new Problems(), anchor.file());
      definitions.addContext(
          new CallingContext(
              Integer.toUnsignedLong(entry.getKey()),
              contexts.get(context.parent()),
              region,
              global.source(context.line())));
    }
  }

  Path file(int location, String ending) {
    return folder.resolve(Long.toUnsignedString(places.id(location)) + ending);
  }

  Anchor anchor() {
    return anchor;
  }

  GlobalDefinitions global() {
    return global;
  }

  DefinitionsBuilder definitions() {
    return definitions;
  }

  Places places() {
    return places;
  }

  Ranks ranks() {
    return ranks;
  }

  IdTable regions() {
    return regions;
  }

  IdTable counters() {
    return counters;
  }

  EventLayouts layouts() {
    return layouts;
  }

  int context(int id) {
    return contexts.get(id);
  }
}
