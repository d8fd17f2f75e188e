package io.rankline.analysis;

import io.rankline.store.CallCursor;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Replays the calls of a selection into a {@link PathTable}, and picks the heaviest paths. */
final class CallTreeQuery implements TimeBase.Pieces {
  /** About 6 MB a table. */
  private static final int PATHS = 1 << 17;

  private static final int MOST_TABLES = 16;

  private final Source source;
  private PathTable table;
  private int[] places = new int[64];
  private int location;

  private CallTreeQuery(Source source) {
    this.source = source;
    table = new PathTable(Math.max(PATHS, 4 * source.definitions().regions().size()));
  }

  static CallTree run(Source source, Selection selection, int mostNodes) {
    List<Integer> locations = selection.locations();
    PathTable all =
        Cores.inShares(
                Math.min(MOST_TABLES, locations.size()),
                (share, shares) -> {
                  CallTreeQuery query = new CallTreeQuery(source);
                  for (int i = share; i < locations.size(); i += shares) {
                    query.location = locations.get(i);
                    source
                        .time(query.location)
                        .divide(source.track(query.location), selection, query);
                  }
                  return query.table;
                })
            .stream()
            .reduce(PathTable::plus)
            .orElseThrow();
    return tree(source, all, mostNodes);
  }

  @Override
  public void piece(long fromTicks, long toTicks, double pace, boolean countsCalls) {
    CallCursor calls = source.calls(location, fromTicks);
    int top = place(calls, 1);
    long since = fromTicks;
    while (calls.nextBefore(toTicks)) {
      table.charge(top, (calls.ticks() - since) * pace);
      since = calls.ticks();
      top = place(calls, calls.level());
      if (calls.enters() && countsCalls) {
        table.count(top, 1);
      }
    }
    table.charge(top, (toTicks - since) * pace);
  }

  /** Finds the places of the stack from a level up, and returns that of its top. */
  private int place(CallCursor calls, int fromLevel) {
    int depth = calls.depth();
    if (fromLevel <= depth) {
      int level = fromLevel;
      if (depth >= places.length) {
        places = Arrays.copyOf(places, 2 * depth);
      }
      if (table.isFull()) {
        table = table.pruned();
        level = 1;
      }
      for (; level <= depth; level++) {
        places[level] = table.child(places[level - 1], calls.regionAt(level));
      }
    }
    return places[depth];
  }

  private static CallTree tree(Source source, PathTable table, int mostNodes) {
    double[] inclusive = table.inclusive();
    boolean counted = source.counted(0).isPresent();
    // A path that was only passed through, as the stack changed within a tick, is none.
    boolean[] occurs = new boolean[table.size()];
    for (int node = table.size() - 1; node > 0; node--) {
      occurs[node] |= inclusive[node] > 0 || (counted && table.calls(node) > 0);
      occurs[table.parent(node)] |= occurs[node];
    }
    // The sort is stable, so a node comes after its parent, which has at least its time.
    int[] heaviest = IntStream.range(1, table.size()).filter(node -> occurs[node]).toArray();
    IntArrays.stableSort(heaviest, (a, b) -> Double.compare(inclusive[b], inclusive[a]));
    Map<Integer, List<Integer>> children = new HashMap<>();
    double[] omitted = new double[table.size()];
    for (int i = 0; i < heaviest.length; i++) {
      int parent = table.parent(heaviest[i]);
      if (i < mostNodes) {
        children.computeIfAbsent(parent, _ -> new ArrayList<>()).add(heaviest[i]);
      } else {
        omitted[parent] += inclusive[heaviest[i]];
      }
    }

    double perSecond = (double) source.definitions().ticksPerSecond();
    record Visit(int node, int parent, int depth, double offset) {}
    List<CallTree.Node> nodes = new ArrayList<>();
    Deque<Visit> waiting = new ArrayDeque<>(List.of(new Visit(0, CallTree.ROOT, 0, 0)));
    while (!waiting.isEmpty()) {
      Visit visit = waiting.pop();
      int node = visit.node;
      if (node != 0) {
        nodes.add(
            new CallTree.Node(
                nodes.size(),
                visit.parent,
                visit.depth,
                table.region(node),
                source.counted(table.calls(node)),
                inclusive[node] / perSecond,
                table.exclusive(node) / perSecond,
                (table.omitted(node) + omitted[node]) / perSecond,
                visit.offset / perSecond));
      }
      List<Visit> callees = new ArrayList<>();
      double offset = visit.offset;
      for (int child : children.getOrDefault(node, List.of())) {
        callees.add(new Visit(child, nodes.size() - 1, visit.depth + 1, offset));
        offset += inclusive[child];
      }
      Collections.reverse(callees);
      callees.forEach(waiting::push);
    }
    return new CallTree(
        nodes, inclusive[0] / perSecond, heaviest.length <= mostNodes && !table.hasSealed());
  }
}
