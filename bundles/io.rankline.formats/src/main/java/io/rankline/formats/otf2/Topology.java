package io.rankline.formats.otf2;

import io.rankline.formats.output.Catalog;
import io.rankline.model.Communicator;
import io.rankline.model.Definitions;
import io.rankline.model.EventSink;
import io.rankline.model.Location;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The processes, locations and communicators of an archive that is being written. Communicators
 * keep their indices as ids, and two more follow them: all ranks, and all locations.
 */
final class Topology {
  private static final int OTHER_PARADIGM = 3;
  private static final int FIRST_LISTS = 2;

  private final Definitions definitions;
  private final List<Location> locations;
  private final List<Communicator> communicators = new ArrayList<>();

  /** Each location's place among all, where the first of each rank stand ahead of the others. */
  private final int[] positions;

  private final int[] processes;
  private final IntArrayList masters = new IntArrayList();
  private final Map<Integer, Int2IntOpenHashMap> ranks = new ConcurrentHashMap<>();
  private final boolean merges;

  Topology(Definitions definitions) {
    this.definitions = definitions;
    locations = definitions.locations();
    positions = new int[locations.size()];
    processes = new int[locations.size()];
    IntArrayList others = new IntArrayList();
    for (int i = 0; i < positions.length; i++) {
      (locations.get(i).thread() == 0 ? masters : others).add(i);
      processes[i] = masters.size() - 1;
    }
    IntArrayList all = new IntArrayList(masters);
    all.addAll(others);
    for (int position = 0; position < all.size(); position++) {
      positions[all.getInt(position)] = position;
    }
    for (Communicator one : definitions.communicators()) {
      communicators.add(
          new Communicator(
              one.id(), one.name(), present(one.members()), present(one.remoteMembers())));
    }
    communicators.add(new Communicator(0, "All ranks", masters, List.of()));
    communicators.add(new Communicator(0, "All locations", all, List.of()));
    merges = !others.isEmpty() || communicators.stream().anyMatch(one -> one.members().isEmpty());
  }

  private static List<Integer> present(List<Integer> members) {
    return members.contains(EventSink.UNKNOWN)
        ? members.stream().filter(member -> member >= 0).toList()
        : members;
  }

  /** The id of a location. Those of other formats are numbered as Score-P does it. */
  long id(int location) {
    return definitions.format().equals("otf2")
        ? locations.get(location).id()
        : (long) locations.get(location).thread() << 32 | processes[location];
  }

  int process(int location) {
    return processes[location];
  }

  /** Whether messages that the source keeps apart may share a channel. */
  boolean merges() {
    return merges;
  }

  int allRanks() {
    return communicators.size() - 2;
  }

  int allLocations() {
    return communicators.size() - 1;
  }

  int position(int location) {
    return positions[location];
  }

  /** The rank of a location's process in a communicator, as another sees it; unknown if none. */
  int rank(int communicator, int location, int seenFrom) {
    if (communicator < 0 || location < 0) {
      return EventSink.UNKNOWN;
    }
    if (communicator == allRanks()) {
      return processes[location];
    }
    Communicator both = communicators.get(communicator);
    if (both.members().isEmpty() && both.remoteMembers().isEmpty()) {
      return processes[location] == processes[seenFrom] ? 0 : EventSink.UNKNOWN;
    }
    return ranksOf(communicator).get(processes[location]);
  }

  /** By process. The two sides of an inter-communicator each count from 0. */
  private Int2IntOpenHashMap ranksOf(int communicator) {
    return ranks.computeIfAbsent(
        communicator,
        index -> {
          Int2IntOpenHashMap byProcess = new Int2IntOpenHashMap();
          byProcess.defaultReturnValue(EventSink.UNKNOWN);
          Communicator both = communicators.get(index);
          for (List<Integer> side : List.of(both.members(), both.remoteMembers())) {
            for (int rank = side.size() - 1; rank >= 0; rank--) {
              byProcess.put(processes[side.get(rank)], rank);
            }
          }
          return byProcess;
        });
  }

  /** Writes the hosts, processes and locations. */
  void definePlaces(ChunkOutput out, Catalog<String> strings, long[] events) {
    int machine = strings.id("machine");
    out.definition(12, 4).number(0).number(machine).number(machine).number(-1).end();
    Catalog<String> hosts =
        new Catalog<>(
            out,
            1,
            (host, id) -> {
              int name = strings.id(host);
              int kind = strings.id("node");
              out.definition(12, 4).number(id).number(name).number(kind).number(0).end();
            });
    for (int process = 0; process < masters.size(); process++) {
      Location master = locations.get(masters.getInt(process));
      int name = strings.id(master.process());
      int host = master.node().isEmpty() ? 0 : hosts.id(master.node());
      out.definition(13, 5).number(process).number(name).u8(1).number(host).number(-1).end();
    }
    for (int i = 0; i < locations.size(); i++) {
      int name = strings.id(locations.get(i).name());
      out.definition(14, 5).number(id(i)).number(name).u8(locations.get(i).kind().ordinal() + 1);
      out.number(events[i]).number(processes[i]).end();
    }
  }

  /** Writes the communicators and their groups, and returns the number of those. */
  int defineCommunicators(ChunkOutput out, Catalog<String> strings) {
    int empty = strings.id("");
    List<Integer> all = communicators.get(allLocations()).members();
    group(
        out,
        0,
        empty,
        GlobalDefinitions.ALL_RANKS,
        GlobalDefinitions.MPI,
        masters.intStream().mapToLong(this::id));
    group(
        out,
        1,
        empty,
        GlobalDefinitions.ALL_RANKS,
        OTHER_PARADIGM,
        all.stream().mapToLong(this::id));
    Map<List<Integer>, Integer> groups = new HashMap<>();
    for (int i = 0; i < communicators.size(); i++) {
      Communicator one = communicators.get(i);
      // An inter-communicator that a cut has left one side of is a plain one.
      List<List<Integer>> sides =
          Stream.of(one.members(), one.remoteMembers()).filter(side -> !side.isEmpty()).toList();
      IntArrayList ids = new IntArrayList();
      for (List<Integer> side : sides.isEmpty() ? List.of(one.members()) : sides) {
        if (!groups.containsKey(side)) {
          side(out, FIRST_LISTS + groups.size(), empty, side);
        }
        ids.add(FIRST_LISTS + groups.computeIfAbsent(side, _ -> groups.size()));
      }
      int name = strings.id(one.name());
      out.definition(ids.size() == 2 ? 43 : 22, 6).number(i).number(name);
      ids.forEach((int id) -> out.number(id));
      out.number(-1).number(0).end();
    }
    return FIRST_LISTS + groups.size();
  }

  /** MPI's groups hold only the first location of each rank, so teams of threads are OpenMP's. */
  private void side(ChunkOutput out, int id, int name, List<Integer> members) {
    boolean ofRanks = members.stream().allMatch(member -> positions[member] < masters.size());
    group(
        out,
        id,
        name,
        members.isEmpty() ? GlobalDefinitions.SELF : GlobalDefinitions.RANK_SUBSET,
        ofRanks ? GlobalDefinitions.MPI : OTHER_PARADIGM,
        members.stream().mapToLong(member -> positions[member]));
  }

  static void group(ChunkOutput out, int id, int name, int kind, int paradigm, LongStream ids) {
    long[] members = ids.toArray();
    int oldKind =
        kind == GlobalDefinitions.ALL_RANKS
            ? 6
            : kind > GlobalDefinitions.ALL_RANKS ? kind - 1 : kind;
    boolean isOld = paradigm == GlobalDefinitions.MPI || kind < GlobalDefinitions.ALL_RANKS;
    out.definition(18, members.length + 7).number(id).number(name).u8(isOld ? oldKind : 0);
    out.number(members.length);
    for (long member : members) {
      out.number(member);
    }
    out.u8(kind).u8(paradigm).number(0).end();
  }
}
