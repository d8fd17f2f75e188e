package io.rankline.analysis.diagnosis;

import io.rankline.analysis.WaitKind;
import io.rankline.model.Communicator;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Links the k-th collective of each member of a group. An instance is one hub: a list of its begins
 * that one end holds, and a link from each other end to that one.
 */
final class CollectiveLinker {
  private final Run run;
  private final CallTable table;
  private final Notes notes;
  private final LinkedCalls.Part part;

  /** The instance at hand: the begin of each member that has it, and that member. */
  private final IntArrayList begins = new IntArrayList();

  private final IntArrayList members = new IntArrayList();
  private long violations;
  private long partial;

  CollectiveLinker(Run run, Notes notes, LinkedCalls.Part part) {
    this.run = run;
    this.notes = notes;
    this.part = part;
    table = notes.table();
  }

  /** The ends that come before a begin which they need. */
  long violations() {
    return violations;
  }

  /** The instances that some member has no record of. */
  long partial() {
    return partial;
  }

  void linkAll(List<Attendance> attendances) {
    SortedMap<Long, List<Attendance>> groups = new TreeMap<>();
    for (Attendance attendance : attendances) {
      groups.computeIfAbsent(attendance.group, _ -> new ArrayList<>()).add(attendance);
    }
    long ranks =
        IntStream.range(0, table.locations())
            .filter(location -> table.has(location) && run.location(location).thread() == 0)
            .count();
    for (List<Attendance> group : groups.values()) {
      group.sort(Comparator.comparingInt(attendance -> attendance.location));
      int size =
          switch (group.get(0).scope()) {
            case COMMUNICATOR -> inRankOrder(group);
            case TEAM -> group.size();
            case PROCESS -> agree(group) ? group.size() : 0;
            case WORLD -> agree(group) && group.size() == ranks ? group.size() : 0;
          };
      long before = violations;
      if (size > 0) {
        link(group, size);
      }
      if (violations > before && group.get(0).scope() == Attendance.Scope.WORLD && trustsClocks()) {
        violations = before;
        group.forEach(this::unlink);
      }
    }
  }

  /** Whether a violation rather shows that calls which were taken to be over all ranks are not. */
  private boolean trustsClocks() {
    int world =
        run.definitions().communicators().stream()
            .mapToInt(any -> any.members().size())
            .max()
            .orElse(0);
    return (run.index().manifest().messages() > 0
            && run.problems(ProblemKind.RECEIVE_BEFORE_SEND) == 0)
        || run.definitions().communicators().stream()
            .anyMatch(any -> any.members().size() > 1 && any.members().size() < world);
  }

  private void unlink(Attendance member) {
    for (int row = table.first(member.location); row < table.end(member.location); row++) {
      if (table.kind(row) == CallTable.BEGIN && table.region(row) + 1 == (int) member.group) {
        table.redescribe(row + 1, CallTable.END, table.pattern(row + 1));
        table.link(row + 1, CallTable.NONE);
      }
    }
  }

  /** A part of a run has only some of the calls, so there the counts are taken on trust. */
  private boolean agree(List<Attendance> group) {
    return part != LinkedCalls.Part.WHOLE
        || group.stream().allMatch(member -> member.count == group.get(0).count);
  }

  /** Sorts a communicator's members, and returns its size; 0 if its instances cannot be told. */
  private int inRankOrder(List<Attendance> group) {
    Communicator communicator = run.definitions().communicators().get((int) group.get(0).group);
    if (communicator.members().size() < 2 && communicator.remoteMembers().isEmpty()) {
      return 1;
    }
    Int2IntOpenHashMap positions = new Int2IntOpenHashMap();
    for (int i = 0; i < communicator.members().size(); i++) {
      int member = communicator.members().get(i);
      if (member >= 0) {
        positions.putIfAbsent(run.location(member).endpoint(), i);
      }
    }
    group.sort(Comparator.comparingInt(member -> positions.get(endpoint(member.location))));
    // Where threads of one process take turns, their calls have no common order.
    long processes = group.stream().map(member -> endpoint(member.location)).distinct().count();
    boolean usable = communicator.remoteMembers().isEmpty() && processes == group.size();
    return usable ? Math.max(group.size(), positions.size()) : 0;
  }

  private int endpoint(int location) {
    return run.location(location).endpoint();
  }

  /** Goes backwards, as each begin leads to the one before. */
  private void link(List<Attendance> group, int size) {
    int most = group.stream().mapToInt(member -> member.count).max().orElse(0);
    for (int instance = most; instance > 0; instance--) {
      run.check().run();
      begins.clear();
      members.clear();
      for (Attendance member : group) {
        if (member.count >= (part == LinkedCalls.Part.END ? 1 : instance)) {
          int begin = member.last;
          begins.add(begin);
          members.add(member.location);
          member.last -= table.peer(begin);
          member.count--;
          table.link(begin, CallTable.NONE);
        }
      }
      if (size == 1) {
        begins.forEach(this::release);
      } else if (begins.size() > 1 && isOneOperation()) {
        partial += begins.size() < size ? 1 : 0;
        linkInstance();
      }
    }
  }

  private boolean isOneOperation() {
    for (int i = 1; i < begins.size(); i++) {
      if (table.pattern(begins.getInt(i) + 1) != table.pattern(begins.getInt(0) + 1)) {
        return false;
      }
    }
    return true;
  }

  private void linkInstance() {
    int pattern = table.pattern(begins.getInt(0) + 1);
    boolean spreads = pattern == WaitKind.LATE_BROADCAST.ordinal();
    if (spreads || pattern == WaitKind.EARLY_REDUCE.ordinal()) {
      int root = root();
      if (root == CallTable.NONE) {
        guessWithoutRoot(spreads);
      } else if (spreads) {
        oneToAll(root);
      } else {
        allToOne(root);
      }
    } else if (pattern == WaitKind.EARLY_SCAN.ordinal()) {
      scan();
    } else {
      allToAll();
    }
  }

  /**
   * The root of a broadcast has come before anyone leaves, and is taken to be the last who has. In
   * a reduction, whoever is still there when the last one comes has waited for that one.
   */
  private void guessWithoutRoot(boolean spreads) {
    long bound =
        spreads ? begins.intStream().mapToLong(table::leave).min().orElseThrow() : Long.MAX_VALUE;
    int latest = CallTable.NONE;
    for (int begin : begins) {
      if (table.enter(begin) <= bound
          && (latest == CallTable.NONE || table.enter(begin) > table.enter(latest))) {
        latest = begin;
      }
    }
    for (int begin : begins) {
      if (begin != latest && table.leave(begin) >= table.enter(latest)) {
        table.guess(begin + 1, latest);
      } else {
        release(begin);
      }
    }
  }

  /** The begin of the root, if the records name one that is there. */
  private int root() {
    int named = EventSink.UNKNOWN;
    for (int i = 0; i < begins.size() && named < 0; i++) {
      named = notes.number(begins.getInt(i));
    }
    for (int i = 0; i < begins.size() && named >= 0; i++) {
      if (endpoint(members.getInt(i)) == endpoint(named)) {
        return begins.getInt(i);
      }
    }
    return CallTable.NONE;
  }

  private void oneToAll(int root) {
    for (int i = 0; i < begins.size(); i++) {
      int begin = begins.getInt(i);
      need(begin, begin != root && does(begin, Notes.TAKES) ? root : CallTable.NONE);
    }
  }

  private void allToOne(int root) {
    int latest = listGivers(root);
    for (int i = 0; i < begins.size(); i++) {
      int begin = begins.getInt(i);
      if (begin == root && latest != CallTable.NONE && does(root, Notes.TAKES)) {
        gather(root, latest);
      } else {
        release(begin);
      }
    }
  }

  private void scan() {
    int latest = CallTable.NONE;
    for (int i = 0; i < begins.size(); i++) {
      int begin = begins.getInt(i);
      need(begin, does(begin, Notes.TAKES) ? latest : CallTable.NONE);
      if (does(begin, Notes.GIVES)
          && (latest == CallTable.NONE || table.enter(begin) > table.enter(latest))) {
        latest = begin;
      }
    }
  }

  private void allToAll() {
    int latest = listGivers(CallTable.NONE);
    int gatherer = CallTable.NONE;
    for (int i = 0; i < begins.size(); i++) {
      int begin = begins.getInt(i);
      if (latest == CallTable.NONE || !does(begin, Notes.TAKES)) {
        release(begin);
      } else if (gatherer == CallTable.NONE) {
        gather(begin, latest);
        gatherer = begin + 1;
      } else {
        need(begin, gatherer);
      }
    }
  }

  /** Lists the begins of those who give data, but for one, and returns the latest as its head. */
  private int listGivers(int except) {
    int head = CallTable.NONE;
    for (int i = 0; i < begins.size(); i++) {
      int begin = begins.getInt(i);
      if (begin == except || !does(begin, Notes.GIVES)) {
        continue;
      }
      if (head == CallTable.NONE || table.enter(begin) > table.enter(head)) {
        table.link(begin, head);
        head = begin;
      } else {
        table.link(begin, table.peer(head));
        table.link(head, begin);
      }
    }
    return head;
  }

  private boolean does(int begin, int flow) {
    return (notes.number(begin + 1) & flow) != 0;
  }

  private void gather(int begin, int latest) {
    table.redescribe(begin + 1, CallTable.GATHER, table.pattern(begin + 1));
    need(begin, latest);
  }

  private void need(int begin, int peer) {
    int end = begin + 1;
    if (peer == CallTable.NONE) {
      release(begin);
      return;
    }
    table.link(end, peer);
    // Threads share a clock, so there is nothing to repair between them.
    if (table.leave(end) < table.enter(table.latestNeeded(end))
        && table.pattern(end) != WaitKind.OPENMP_BARRIER.ordinal()) {
      violations++;
    }
  }

  /** The member needs nobody. */
  private void release(int begin) {
    table.redescribe(begin + 1, CallTable.END, CallTable.NO_PATTERN);
  }
}
