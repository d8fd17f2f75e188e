package io.rankline.formats.otf2;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.Location;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Puts an archive's locations in the order of rows, and turns ranks into locations. */
final class Places {
  private static final int ACCELERATOR = 2;
  private static final int METRIC = 3;

  private final GlobalDefinitions global;
  private final List<GlobalDefinitions.Place> rows = new ArrayList<>();
  private final Long2IntOpenHashMap indices = new Long2IntOpenHashMap();
  private final int[] endpoints;

  Places(GlobalDefinitions global, DefinitionsBuilder definitions) {
    this.global = global;
    indices.defaultReturnValue(EventSink.UNKNOWN);
    endpoints = new int[global.places.size()];
    Map<Integer, Integer> endpointOfGroup = new HashMap<>();
    int rank = 0;
    for (Map.Entry<Integer, List<GlobalDefinitions.Place>> process : byProcess().entrySet()) {
      GlobalDefinitions.Process owner = global.processes.get(process.getKey());
      String processName =
          nameOr(owner == null ? "" : global.string(owner.name()), "Process " + rank);
      String node = owner == null ? "" : host(owner.node());
      int thread = 0;
      for (GlobalDefinitions.Place place : process.getValue()) {
        int index = rows.size();
        endpoints[index] =
            Objects.requireNonNullElse(endpointOfGroup.putIfAbsent(place.process(), index), index);
        Location.Kind kind = kindOf(place);
        String name =
            nameOr(
                global.string(place.name()),
                (kind == Location.Kind.METRIC ? "Metrics " : "Thread ") + thread);
        definitions.addLocation(
            new Location(
                place.id(), name, processName, node, kind, rank, thread++, endpoints[index], true));
        indices.put(place.id(), index);
        rows.add(place);
      }
      rank++;
    }
  }

  /** The MPI ranks first, in their order. A GPU context belongs to the process that created it. */
  private Map<Integer, List<GlobalDefinitions.Place>> byProcess() {
    Map<Integer, List<GlobalDefinitions.Place>> processes = new LinkedHashMap<>();
    GlobalDefinitions.Group world = global.allRanks.get(GlobalDefinitions.MPI);
    for (int rank = 0; world != null && rank < world.members().size(); rank++) {
      GlobalDefinitions.Place master = global.places.get(world.members().getLong(rank));
      if (master != null) {
        processes.putIfAbsent(master.process(), new ArrayList<>());
      }
    }
    for (Location.Kind kind : Location.Kind.values()) {
      for (GlobalDefinitions.Place place : global.places.values()) {
        if (kindOf(place) == kind) {
          GlobalDefinitions.Process group = global.processes.get(place.process());
          boolean created =
              group != null && group.kind() == ACCELERATOR && group.creator() != EventSink.UNKNOWN;
          int owner = group != null && created ? group.creator() : place.process();
          processes.computeIfAbsent(owner, _ -> new ArrayList<>()).add(place);
        }
      }
    }
    return processes;
  }

  private static Location.Kind kindOf(GlobalDefinitions.Place place) {
    return switch (place.kind()) {
      case ACCELERATOR -> Location.Kind.GPU_STREAM;
      case METRIC -> Location.Kind.METRIC;
      default -> Location.Kind.THREAD;
    };
  }

  private static String nameOr(String name, String standIn) {
    return name.isBlank() ? standIn : name;
  }

  /** The nearest system tree node of class "node". EZTrace puts the program's name in the tree. */
  private String host(int nodeId) {
    GlobalDefinitions.Node node = global.nodes.get(nodeId);
    for (int steps = 0; node != null && steps < global.nodes.size(); steps++) {
      if ("node".equalsIgnoreCase(global.string(node.type()))) {
        return global.string(node.name());
      }
      node = global.nodes.get(node.parent());
    }
    return "";
  }

  int count() {
    return rows.size();
  }

  long id(int location) {
    return rows.get(location).id();
  }

  boolean announcesEvents(int location) {
    return rows.get(location).events() != 0;
  }

  int index(long id) {
    return indices.get(id);
  }

  /** The location that messages for this one's process are addressed to. */
  int endpoint(int location) {
    return location < 0 ? EventSink.UNKNOWN : endpoints[location];
  }

  /** The location of each member of a group. */
  IntArrayList members(GlobalDefinitions.Group group) {
    GlobalDefinitions.Group all =
        group.kind() == GlobalDefinitions.RANK_SUBSET
            ? global.allRanks.get(group.paradigm())
            : group;
    IntArrayList locations = new IntArrayList(group.members().size());
    for (int i = 0; i < group.members().size(); i++) {
      long rank = group.kind() == GlobalDefinitions.RANK_SUBSET ? group.members().getLong(i) : i;
      boolean exists = all != null && rank >= 0 && rank < all.members().size();
      locations.add(
          all != null && exists ? index(all.members().getLong((int) rank)) : EventSink.UNKNOWN);
    }
    return locations;
  }
}
