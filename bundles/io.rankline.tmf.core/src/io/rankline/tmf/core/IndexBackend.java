package io.rankline.tmf.core;

import java.io.File;
import java.io.FileInputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.eclipse.tracecompass.internal.provisional.datastore.core.condition.IntegerRangeCondition;
import org.eclipse.tracecompass.internal.provisional.datastore.core.condition.TimeRangeCondition;
import org.eclipse.tracecompass.statesystem.core.backend.IStateHistoryBackend;
import org.eclipse.tracecompass.statesystem.core.exceptions.StateSystemDisposedException;
import org.eclipse.tracecompass.statesystem.core.exceptions.TimeRangeException;
import org.eclipse.tracecompass.statesystem.core.interval.ITmfStateInterval;
import org.eclipse.tracecompass.statesystem.core.interval.TmfStateInterval;
import org.jspecify.annotations.Nullable;

/** The history behind the state system. It stores nothing, and asks the index for each answer. */
@SuppressWarnings("restriction") // A backend cannot answer 2D queries without the two conditions.
final class IndexBackend implements IStateHistoryBackend {
  private final String id;
  private final TimeBase timeBase;
  private final List<History> byQuark = new ArrayList<>();
  private final BitSet groupStarts = new BitSet();

  IndexBackend(String id, TimeBase timeBase) {
    this.id = id;
    this.timeBase = timeBase;
  }

  /** Gives the next quark its history. */
  void add(History history) {
    byQuark.add(history);
  }

  /** Says that the next quark begins a group, whose intervals a 2D query orders by time. */
  void beginGroup() {
    groupStarts.set(byQuark.size());
  }

  /** Some intervals of a quark, from the one that holds {@code from}. Times are Trace Compass's. */
  List<ITmfStateInterval> intervals(int quark, long from, long to, int limit) {
    long first = timeBase.toQuery(getStartTime());
    long last = timeBase.toQuery(getEndTime());
    List<ITmfStateInterval> intervals = new ArrayList<>();
    for (History.Stretch stretch :
        byQuark.get(quark).stretches(timeBase.toQuery(from), timeBase.justAfter(to), limit)) {
      intervals.add(
          new TmfStateInterval(
              timeBase.toTmf(Math.max(stretch.startNanos(), first)),
              timeBase.toTmf(Math.min(stretch.endNanos() - 1, last)),
              quark,
              stretch.value()));
    }
    return intervals;
  }

  @Override
  public ITmfStateInterval doSingularQuery(long time, int quark)
      throws StateSystemDisposedException {
    if (time < getStartTime() || time > getEndTime()) {
      throw new TimeRangeException(
          id + ": " + time + " is outside " + getStartTime() + " to " + getEndTime());
    }
    try {
      return intervals(quark, time, time, 1).get(0);
    } catch (CancellationException closed) {
      throw new StateSystemDisposedException();
    }
  }

  @Override
  @SuppressWarnings("NullAway") // Only newer compilers see that the list's elements may be null.
  public void doQuery(List<ITmfStateInterval> state, long time)
      throws StateSystemDisposedException {
    for (int quark = 0; quark < state.size(); quark++) {
      state.set(quark, doSingularQuery(time, quark));
    }
  }

  @Override
  public Iterable<ITmfStateInterval> query2D(
      IntegerRangeCondition quarks, TimeRangeCondition times) {
    List<List<Integer>> groups = new ArrayList<>();
    List<Integer> group = new ArrayList<>();
    groups.add(group);
    for (int quark = quarks.min(); quark <= quarks.max(); quark++) {
      if (groupStarts.get(quark) && !group.isEmpty()) {
        group = new ArrayList<>();
        groups.add(group);
      }
      if (quarks.test(quark)) {
        group.add(quark);
      }
    }
    return () -> new IntervalMerge(this, groups.iterator(), times);
  }

  @Override
  public String getSSID() {
    return id;
  }

  @Override
  public long getStartTime() {
    return timeBase.start();
  }

  @Override
  public long getEndTime() {
    return timeBase.end();
  }

  @Override
  public void insertPastState(long start, long end, int quark, @Nullable Object value) {
    // Closing the history inserts one empty interval for each attribute.
  }

  @Override
  public void finishedBuilding(long end) {}

  @Override
  public @Nullable FileInputStream supplyAttributeTreeReader() {
    return null;
  }

  @Override
  public @Nullable File supplyAttributeTreeWriterFile() {
    return null;
  }

  @Override
  public long supplyAttributeTreeWriterFilePosition() {
    return -1;
  }

  @Override
  public void removeFiles() {}

  @Override
  public void dispose() {}
}
