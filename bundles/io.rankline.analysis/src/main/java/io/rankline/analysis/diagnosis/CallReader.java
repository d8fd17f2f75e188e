package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Clock;
import io.rankline.analysis.Trace;
import io.rankline.analysis.WaitKind;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.MpiOperation;
import io.rankline.store.RecordCursor;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the records of one location after another into the rows of a {@link CallTable}. */
final class CallReader {

  /** Tests that follow each other within this time, or within their own length, are a busy wait. */
  private static final long POLL_GAP_NANOS = 2_000;

  /** Requests that never complete must not fill the heap. */
  private static final int MOST_REQUESTS = 1 << 18;

  private static final int RECORDS_BETWEEN_CHECKS = 1 << 16;
  private static final long NEVER = Long.MIN_VALUE;
  private static final MpiOperation[] OPERATIONS = MpiOperation.values();

  private final Run run;
  private final Role[] roles;

  /** By slot: whether the region has a role. */
  private final boolean[] watched;

  private final EventKind[] kinds;
  private final boolean recordsCollectives;
  private final boolean recordsForks;
  private final boolean isSampled;
  private final RowWriter out;
  private final Long2IntOpenHashMap sends = new Long2IntOpenHashMap();
  private final Long2IntOpenHashMap posts = new Long2IntOpenHashMap();
  private final Map<Long, Attendance> attended = new HashMap<>();
  private final List<Attendance> attendances = new ArrayList<>();
  private final IntArrayList teams = new IntArrayList();

  private int location;
  private boolean isFirstThread;
  private Run.Scale scale;

  /** The call that is open, at a level of the stack; at level 0 there is none. */
  private int callLevel;

  private int callRegion;
  private Role callRole = Role.WORK;
  private long callEnter;

  /** When it was left, if it may still get its receive. */
  private long lingeringLeave = NEVER;

  /** The collective in it. */
  private long collectiveBegin = NEVER;

  private long collectiveEnd = NEVER;
  private final long[] collective = new long[5];

  /** The tests so far of a busy wait. */
  private int polls;

  private int pollRegion;
  private long pollEnter;
  private long pollLeave;

  CallReader(Run run, Role[] roles, RowWriter out) {
    this.run = run;
    this.roles = roles;
    this.out = out;
    watched = new boolean[roles.length + 1];
    for (int region = 0; region < roles.length; region++) {
      watched[region + 1] = roles[region].communicates() || roles[region] == Role.FORK;
    }
    kinds = run.definitions().eventTypes().stream().map(EventType::kind).toArray(EventKind[]::new);
    recordsCollectives =
        run.eventsOf(EventKind.COLLECTIVE_END) + run.eventsOf(EventKind.COLLECTIVE) > 0;
    recordsForks = run.eventsOf(EventKind.FORK) > 0;
    isSampled = run.isSampled();
    scale = run.scales().of(Clock.RECORDED);
    sends.defaultReturnValue(CallTable.NONE);
    posts.defaultReturnValue(CallTable.NONE);
  }

  /** The collectives of all locations so far, by the numbers that their rows have in this file. */
  List<Attendance> attendances() {
    return attendances;
  }

  /** Reads up to so many records of a location from a time on. A call that they cut is dropped. */
  void read(int index, long fromTicks, long mostRecords) throws IOException {
    location = index;
    isFirstThread = run.location(index).thread() == 0;
    scale = run.scale(index);
    out.beginLocation();
    out.call(CallTable.PLAIN, CallTable.NO_PATTERN, run.start(index), NEVER, Trace.NO_REGION);
    RecordCursor records = run.index().track(index).recordsFrom(fromTicks).reusingFields();
    for (long left = mostRecords; left > 0; left -= RECORDS_BETWEEN_CHECKS) {
      run.check().run();
      if (!readSome(records, (int) Math.min(left, RECORDS_BETWEEN_CHECKS))) {
        break;
      }
    }
    if (lingeringLeave != NEVER || out.gathered() > 0) {
      endCall(lingeringLeave);
    }
    endPolling();
    out.call(CallTable.PLAIN, CallTable.NO_PATTERN, run.end(index), NEVER, Trace.NO_REGION);
    forgetCall();
    sends.clear();
    posts.clear();
    teams.clear();
    attendances.addAll(attended.values());
    attended.clear();
  }

  private boolean readSome(RecordCursor records, int count) throws IOException {
    for (int left = count; left > 0; left--) {
      if (callLevel == 0) {
        records.skipCalls(watched);
      }
      if (!records.next()) {
        return false;
      }
      if (lingeringLeave != NEVER && endLingering(records)) {
        continue;
      }
      if (records.level() == 0) {
        other(records);
      } else if (callLevel > 0 || watched[records.region() + 1]) {
        if (records.enters()) {
          enter(records);
        } else {
          leave(records);
        }
      }
    }
    return true;
  }

  /** Old logs write a receive just after the state that waited for it. Tells if it took one. */
  private boolean endLingering(RecordCursor next) throws IOException {
    long leave = lingeringLeave;
    lingeringLeave = NEVER;
    boolean receives = next.level() == 0 && kinds[next.type()] == EventKind.RECEIVE;
    if (receives) {
      receive(next);
    }
    endCall(leave);
    return receives;
  }

  private void enter(RecordCursor records) throws IOException {
    Role role = roles[records.region()];
    if (role == Role.FORK && (isFirstThread ? !recordsForks : records.level() == 1)) {
      int kind = isFirstThread ? CallTable.FORK : CallTable.FORKED;
      add(kind, CallTable.NO_PATTERN, records, CallTable.NONE, 0);
    }
    // Calls within a call are its implementation. They stand for it if it tells nothing itself.
    boolean isShell =
        callRole == Role.OTHER
            || (callRole.isCollective()
                && !recordsCollectives
                && !isSampled
                && role.blocksOnMessages());
    if (role.communicates() && (callLevel == 0 || (isShell && isBare()))) {
      callLevel = records.level();
      callRegion = records.region();
      callRole = role;
      callEnter = scale.nanos(records.ticks());
    }
  }

  private boolean isBare() {
    return out.gathered() == 0 && collectiveBegin == NEVER;
  }

  private void leave(RecordCursor records) throws IOException {
    if (records.level() == callLevel && callRole == Role.RECEIVE && isBare()) {
      lingeringLeave = scale.nanos(records.ticks());
    } else if (records.level() == callLevel) {
      endCall(scale.nanos(records.ticks()));
    } else if (records.level() < callLevel) {
      callLevel--;
    } else if (callRole == Role.THREAD_BARRIER) {
      callEnter = scale.nanos(records.ticks()); // a thread that runs tasks there is not waiting
    }
  }

  private void other(RecordCursor records) throws IOException {
    switch (kinds[records.type()]) {
      case SEND -> send(records);
      case RECEIVE -> receive(records);
      case RECEIVE_POST -> {
        begin(posts, records.fields()[0]);
        add(CallTable.POST, CallTable.NO_PATTERN, records, CallTable.NONE, 0);
      }
      case SEND_COMPLETE -> {
        int back = complete(sends, records.fields()[0]);
        add(CallTable.SENT, pattern(WaitKind.LATE_RECEIVER), records, CallTable.NONE, back);
      }
      case COLLECTIVE_BEGIN, COLLECTIVE_END, COLLECTIVE -> collective(records);
      case FORK -> add(CallTable.FORK, CallTable.NO_PATTERN, records, CallTable.NONE, 0);
      case TEAM_BEGIN -> teams.add((int) records.fields()[0]);
      case TEAM_END -> teams.size(Math.max(0, teams.size() - 1));
      default -> {}
    }
  }

  private void send(RecordCursor records) throws IOException {
    long[] fields = records.fields();
    boolean blocks = !hasRequest(fields);
    if (!blocks) {
      begin(sends, fields[4]);
    }
    int pattern = blocks ? pattern(WaitKind.LATE_RECEIVER) : CallTable.NO_PATTERN;
    add(CallTable.SEND, pattern, records, CallTable.naming((int) fields[0]), 0);
  }

  private void receive(RecordCursor records) throws IOException {
    long[] fields = records.fields();
    int back = hasRequest(fields) ? complete(posts, fields[4]) : postedHere() ? 0 : -1;
    int peer = CallTable.naming((int) fields[0]);
    add(CallTable.RECEIVE, pattern(WaitKind.LATE_SENDER), records, peer, back);
  }

  /** Formats without requests do not tell when the receive that a Wait completes was posted. */
  private boolean postedHere() {
    return callRole == Role.RECEIVE || callRole == Role.EXCHANGE;
  }

  private static boolean hasRequest(long[] message) {
    return message[4] != EventSink.UNKNOWN && message[1] != EventSink.PAIRED;
  }

  private int pattern(WaitKind kind) {
    return callRole.blocksOnMessages() ? kind.ordinal() : CallTable.NO_PATTERN;
  }

  private void begin(Long2IntOpenHashMap requests, long request) throws IOException {
    endPolling();
    if (requests.size() == MOST_REQUESTS) {
      requests.clear();
    }
    requests.put(request, out.next());
  }

  /** How many rows before the next a request began; -1 if it has no row. */
  private int complete(Long2IntOpenHashMap requests, long request) throws IOException {
    endPolling();
    int row = requests.remove(request);
    return row == CallTable.NONE ? -1 : out.next() - row;
  }

  private void add(int kind, int pattern, RecordCursor records, int peer, int number)
      throws IOException {
    endPolling();
    long now = scale.nanos(records.ticks());
    out.add(kind, pattern, now, peer, number);
    if (callLevel == 0) {
      out.endCall(now, now, records.regionAt(records.depth()));
    } else if (out.gathered() == RowWriter.MOST_ROWS) {
      out.endCall(callEnter, now, callRegion);
    }
  }

  private void collective(RecordCursor records) throws IOException {
    EventKind kind = kinds[records.type()];
    long[] fields = records.fields();
    long now = scale.nanos(records.ticks());
    if (kind != EventKind.COLLECTIVE_END) {
      collectiveBegin = now;
      collective[0] = EventSink.UNKNOWN;
    }
    if (fields.length >= collective.length && fields[0] != EventSink.UNKNOWN) {
      System.arraycopy(fields, 0, collective, 0, collective.length);
    }
    if (kind == EventKind.COLLECTIVE) {
      collectiveEnd = Long.MAX_VALUE; // it lasts as long as its call
    } else if (kind == EventKind.COLLECTIVE_END && collectiveBegin != NEVER) {
      collectiveEnd = now;
      if (callLevel == 0) {
        callRegion = records.regionAt(records.depth());
        callEnter = collectiveBegin;
        endCall(now);
      }
    }
  }

  private void endCall(long leave) throws IOException {
    if (out.gathered() > 0) {
      out.endCall(callEnter, leave, callRegion);
    } else if (callRole == Role.TEST) {
      poll(leave);
    } else {
      endPolling();
      boolean recorded = collectiveEnd != NEVER && collectiveBegin >= callEnter;
      if (!(recorded && endRecordedCollective(Math.min(leave, collectiveEnd)))) {
        endBareCall(leave);
      }
    }
    forgetCall();
  }

  private void forgetCall() {
    callLevel = 0;
    callRole = Role.WORK;
    collectiveBegin = NEVER;
    collectiveEnd = NEVER;
    lingeringLeave = NEVER;
  }

  private boolean endRecordedCollective(long end) throws IOException {
    if (collective[0] < 0) {
      return false;
    }
    // The region's name is the more exact: OTF files a scan under all-to-all.
    Role role = callLevel > 0 ? callRole : Role.of(OPERATIONS[(int) collective[0]]);
    if (!role.isCollective()) {
      return false;
    }
    boolean all = role == Role.BARRIER;
    attend(
        collective[1] >= 0
            ? Attendance.Scope.COMMUNICATOR.group((int) collective[1])
            : Attendance.Scope.WORLD.group(callRegion + 1),
        role,
        collectiveBegin,
        end,
        (int) collective[2],
        (all || collective[3] != 0 ? Notes.GIVES : 0)
            | (all || collective[4] != 0 ? Notes.TAKES : 0));
    return true;
  }

  private void endBareCall(long leave) throws IOException {
    int both = Notes.GIVES | Notes.TAKES;
    if (callRole == Role.THREAD_BARRIER) {
      long group =
          teams.isEmpty() || teams.topInt() < 0
              ? Attendance.Scope.PROCESS.group(run.location(location).rank())
              : Attendance.Scope.TEAM.group(teams.topInt());
      attend(group, callRole, callEnter, leave, EventSink.UNKNOWN, both);
    } else if (callRole.isCollective() && !recordsCollectives) {
      long group = Attendance.Scope.WORLD.group(callRegion + 1);
      attend(group, callRole, callEnter, leave, EventSink.UNKNOWN, both);
    } else if (callRole == Role.INIT) {
      out.call(CallTable.INIT, callRole.pattern, callEnter, leave, callRegion);
    } else if (callRole == Role.FINALIZE) {
      out.call(CallTable.FINALIZE, callRole.pattern, callEnter, leave, callRegion);
    } else if (callRole.pattern != CallTable.NO_PATTERN) {
      int kind = callRole == Role.PROBE ? CallTable.PROBE : CallTable.OPAQUE;
      out.call(kind, callRole.pattern, callEnter, leave, callRegion);
    } else if (callRole == Role.OTHER && leave - callEnter > Role.LONG_CALL_NANOS) {
      out.call(CallTable.OPAQUE, WaitKind.UNKNOWN.ordinal(), callEnter, leave, callRegion);
    }
  }

  private void attend(long group, Role role, long begin, long end, int root, int flow)
      throws IOException {
    if (isSampled) {
      // Samples miss some calls, so the k-th is not the same one everywhere.
      out.call(CallTable.OPAQUE, role.pattern, begin, end, callRegion);
      return;
    }
    Attendance attendance = attended.computeIfAbsent(group, key -> new Attendance(key, location));
    int row = out.next();
    out.add(CallTable.BEGIN, CallTable.NO_PATTERN, begin, row - attendance.last, root);
    out.add(CallTable.END, role.pattern, end, CallTable.NONE, flow);
    out.endCall(begin, end, callRegion);
    attendance.last = row;
    attendance.count++;
  }

  private void poll(long leave) throws IOException {
    if (polls > 0 && callEnter - pollLeave > Math.max(POLL_GAP_NANOS, leave - callEnter)) {
      endPolling();
    }
    if (polls++ == 0) {
      pollEnter = callEnter;
      pollRegion = callRegion;
    }
    pollLeave = leave;
  }

  private void endPolling() throws IOException {
    if (polls > 0 && pollLeave - pollEnter > Role.LONG_CALL_NANOS) {
      out.call(CallTable.PROBE, WaitKind.UNKNOWN.ordinal(), pollEnter, pollLeave, pollRegion);
    }
    polls = 0;
  }
}
