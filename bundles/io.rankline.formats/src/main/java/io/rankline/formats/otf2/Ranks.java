package io.rankline.formats.otf2;

import io.rankline.formats.input.IdTable;
import io.rankline.model.Communicator;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The locations that the ranks of each communicator stand for. */
final class Ranks {
  private static final Side NOBODY = new Side(new IntArrayList(), new IntArrayList(), false);

  /**
   * One group of a communicator.
   *
   * @param byRank what the ranks in events index: the members, or all ranks of the paradigm
   */
  record Side(IntArrayList members, IntArrayList byRank, boolean isSelf) {
    int location(int rank, int own) {
      if (isSelf) {
        return own;
      }
      return rank >= 0 && rank < byRank.size() ? byRank.getInt(rank) : EventSink.UNKNOWN;
    }
  }

  private record Sides(Side first, @Nullable Side second) {}

  private final GlobalDefinitions global;
  private final Places places;
  private final Map<GlobalDefinitions.Group, Side> sides = new IdentityHashMap<>();
  private final List<Sides> communicators = new ArrayList<>();
  private final IdTable ids;

  Ranks(GlobalDefinitions global, Places places, DefinitionsBuilder definitions) {
    this.global = global;
    this.places = places;
    ids = IdTable.ofCommunicators(definitions);
    for (Map.Entry<Integer, GlobalDefinitions.Comm> entry : global.comms.entrySet()) {
      GlobalDefinitions.Comm comm = entry.getValue();
      long id = Integer.toUnsignedLong(entry.getKey());
      Side first = side(global.groups.get(comm.group()));
      Side second = side(global.groups.get(comm.remoteGroup()));
      String name = global.string(comm.name());
      ids.put(
          id,
          definitions.addCommunicator(
              new Communicator(
                  id,
                  name.isBlank() ? "communicator " + id : name,
                  first.members(),
                  second.members())));
      communicators.add(new Sides(first, comm.remoteGroup() == EventSink.UNKNOWN ? null : second));
    }
  }

  private Side side(GlobalDefinitions.@Nullable Group group) {
    if (group == null) {
      return NOBODY;
    }
    Side side = sides.get(group);
    if (side == null) {
      IntArrayList members = places.members(group);
      boolean usesAll = group.globalRanks() && group.kind() == GlobalDefinitions.RANK_SUBSET;
      IntArrayList byRank =
          usesAll ? side(global.allRanks.get(group.paradigm())).members() : members;
      side = new Side(members, byRank, group.kind() == GlobalDefinitions.SELF);
      sides.put(group, side);
    }
    return side;
  }

  IdTable ids() {
    return ids;
  }

  /** The group in which a location's peers count: of an inter-communicator, the other side. */
  Side peersOf(int communicator, int location) {
    if (communicator < 0 || communicator >= communicators.size()) {
      return NOBODY;
    }
    Sides both = communicators.get(communicator);
    Side second = both.second();
    IntArrayList members = both.first().members();
    for (int i = 0; second != null && i < members.size(); i++) {
      if (places.endpoint(members.getInt(i)) == places.endpoint(location)) {
        return second;
      }
    }
    return both.first();
  }
}
