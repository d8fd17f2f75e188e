package io.rankline.formats.clog2;

import io.rankline.formats.input.ProcessRows;
import io.rankline.model.Communicator;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The rank in the world of each rank in each communicator. */
final class Communicators {
  private static final int WORLD = 0;
  private static final int FREED = 10;
  private static final int INTER = 1000;

  /** An inter-communicator is followed by its local side, and then by its remote side. */
  private static final int TO_REMOTE_SIDE = 2;

  private final Long2IntOpenHashMap worldRanks = new Long2IntOpenHashMap();
  private final Map<Integer, Integer> sizes = new TreeMap<>();
  private final IntOpenHashSet inter = new IntOpenHashSet();
  private final Int2IntOpenHashMap indices = new Int2IntOpenHashMap();

  Communicators() {
    worldRanks.defaultReturnValue(EventSink.UNKNOWN);
    indices.defaultReturnValue(EventSink.UNKNOWN);
  }

  private static long key(int communicator, int rank) {
    return (long) communicator << Integer.SIZE | Integer.toUnsignedLong(rank);
  }

  /** Takes the fields of a communicator record. */
  void add(int kind, int communicator, int rank, int worldRank) {
    if (kind == INTER) {
      inter.add(communicator);
    }
    if (kind != FREED
        && communicator != WORLD
        && ProcessRows.isProcess(rank)
        && ProcessRows.isProcess(worldRank)) {
      worldRanks.put(key(communicator, rank), worldRank);
      sizes.merge(communicator, rank + 1, Math::max);
    }
  }

  void addAll(Communicators later) {
    worldRanks.putAll(later.worldRanks);
    later.sizes.forEach((communicator, size) -> sizes.merge(communicator, size, Math::max));
    inter.addAll(later.inter);
  }

  /** The rank in the world, or {@link EventSink#UNKNOWN}. */
  int worldRank(int communicator, int rank) {
    return communicator == WORLD ? rank : worldRanks.get(key(communicator, rank));
  }

  /** The communicator in which partners count, for a file whose messages do not say it yet. */
  int ofPartners(int communicator) {
    return inter.contains(communicator) ? communicator + TO_REMOTE_SIDE : communicator;
  }

  /** Adds the communicators to the definitions. */
  void define(ProcessRows rows, DefinitionsBuilder definitions) {
    int processes = rows.processes();
    sizes.put(WORLD, processes);
    sizes.keySet().removeAll(inter);
    sizes.forEach((id, size) -> {
      IntArrayList members = new IntArrayList();
      for (int rank = 0; rank < Math.min(size, processes); rank++) {
        members.add(rows.location(worldRank(id, rank), 0));
      }
      String name = id == WORLD ? "MPI_COMM_WORLD" : "communicator " + id;
      indices.put(
          (int) id, definitions.addCommunicator(new Communicator(id, name, members, List.of())));
    });
  }

  /** The index in the definitions, or {@link EventSink#UNKNOWN}. */
  int index(int communicator) {
    return indices.get(communicator);
  }
}
