package io.rankline.formats.otf;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.Location;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Puts a trace's processes in the order of rows: each by its id, and its threads after it. */
final class Processes {
  private final DefinitionLines lines;
  private final DefinitionsBuilder builder;
  private final Long2IntOpenHashMap locations = new Long2IntOpenHashMap();
  private final Map<Long, Integer> undeclared = new ConcurrentHashMap<>();
  private final int ranks;
  private final int declaredLocations;

  Processes(DefinitionLines lines, Master master, DefinitionsBuilder builder, Problems problems) {
    this.lines = lines;
    this.builder = builder;
    locations.defaultReturnValue(EventSink.UNKNOWN);
    Set<Long> ids = new TreeSet<>(master.streamOfProcess().keySet());
    for (DefinitionLines.Line line : lines.all(Keyword.DEF_PROCESS)) {
      ids.add(line.id());
    }
    Map<Long, List<Long>> families = new TreeMap<>();
    for (long id : ids) {
      long root = rootOf(id);
      List<Long> family = families.computeIfAbsent(root, _ -> new ArrayList<>());
      family.add(id == root ? 0 : family.size(), id);
    }
    ranks = families.size();
    declaredLocations = ids.size();
    int nextRank = 0;
    for (List<Long> family : families.values()) {
      int rank = nextRank++;
      for (int thread = 0; thread < family.size(); thread++) {
        long id = family.get(thread);
        boolean declared = lines.find(Keyword.DEF_PROCESS, id) != null;
        if (!declared) {
          problems.add(ProblemKind.UNDEFINED_ID, () -> "process " + id);
        }
        String name = nameOf(id);
        Location.Kind kind =
            name.startsWith("CUDA") ? Location.Kind.GPU_STREAM : Location.Kind.THREAD;
        int index = locations.size();
        // Messages name threads and streams themselves, so each is its own endpoint.
        builder.addLocation(
            new Location(id, name, nameOf(family.get(0)), "", kind, rank, thread, index, declared));
        locations.put(id, index);
      }
    }
  }

  private long rootOf(long id) {
    long root = id;
    for (int steps = lines.all(Keyword.DEF_PROCESS).size(); steps >= 0; steps--) {
      DefinitionLines.Line line = lines.find(Keyword.DEF_PROCESS, root);
      long parent = line == null ? 0 : line.number(1);
      if (parent == 0 || lines.find(Keyword.DEF_PROCESS, parent) == null) {
        return root;
      }
      root = parent;
    }
    return id; // its parents form a ring
  }

  private String nameOf(long id) {
    String name = lines.name(Keyword.DEF_PROCESS, id);
    return name.isBlank() ? "Process " + id : name;
  }

  int count() {
    return locations.size();
  }

  /** The location of a process, or {@link EventSink#UNKNOWN}. */
  int find(long id) {
    return locations.get(id);
  }

  /** A row for records under an id that is no process: mostly the counters of a whole node. */
  int undeclared(long id, Problems problems) {
    return undeclared.computeIfAbsent(
        id,
        _ -> {
          boolean isGroup = lines.find(Keyword.DEF_PROCESS_GROUP, id) != null;
          if (!isGroup) {
            problems.add(ProblemKind.UNDEFINED_ID, () -> "process " + id);
          }
          String name = isGroup ? lines.name(Keyword.DEF_PROCESS_GROUP, id) : nameOf(id);
          Location.Kind kind = isGroup ? Location.Kind.METRIC : Location.Kind.THREAD;
          return builder.addLocation(index ->
              new Location(
                  id, name, name, "", kind, ranks + index - declaredLocations, 0, index, false));
        });
  }
}
