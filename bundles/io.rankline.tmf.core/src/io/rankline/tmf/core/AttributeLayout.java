package io.rankline.tmf.core;

import io.rankline.analysis.StackInterval;
import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo.LocationInfo;
import io.rankline.model.Definitions;
import io.rankline.model.Location;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.tracecompass.analysis.profiling.core.callstack.CallStackAnalysis;
import org.eclipse.tracecompass.analysis.profiling.core.callstack.CallStackStateProvider;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystem;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystemBuilder;
import org.eclipse.tracecompass.statesystem.core.StateSystemFactory;

/**
 * Lays out the state system as Trace Compass's call stack views expect it.
 *
 * <pre>
 * Processes/process                          the rank
 * Processes/process/thread                   the location's id
 * Processes/process/thread/CallStack         the depth
 * Processes/process/thread/CallStack/1..n    the region at each level
 * Processes/process/thread/Region            the innermost region
 * Processes/process/thread/Counters/name     the last sample
 * </pre>
 */
final class AttributeLayout {
  private static final History EMPTY = History.constant(null);

  private final Trace queries;
  private final Definitions definitions;
  private final IndexBackend backend;
  private final ITmfStateSystemBuilder builder;

  private AttributeLayout(String id, Trace queries, TimeBase timeBase) {
    this.queries = queries;
    definitions = queries.definitions();
    backend = new IndexBackend(id, timeBase);
    builder = StateSystemFactory.newStateSystem(backend);
  }

  static ITmfStateSystem stateSystem(String id, Trace queries, TimeBase timeBase) {
    AttributeLayout layout = new AttributeLayout(id, queries, timeBase);
    layout.addProcesses();
    layout.builder.closeHistory(timeBase.end());
    return layout.builder;
  }

  private void addProcesses() {
    int root = add(ITmfStateSystem.ROOT_ATTRIBUTE, CallStackStateProvider.PROCESSES, EMPTY);
    Map<Map.Entry<Integer, String>, Integer> processes = new HashMap<>();
    for (int index = 0; index < definitions.locations().size(); index++) {
      Location location = definitions.locations().get(index);
      int process =
          processes.computeIfAbsent(
              Map.entry(location.rank(), location.process()),
              _ -> add(root, location.process(), History.constant(location.rank())));
      backend.beginGroup();
      addThread(add(process, location.name(), History.constant(location.id())), index);
    }
  }

  private void addThread(int thread, int location) {
    LocationInfo info = queries.info().perLocation().get(location);
    History depth = History.stack(queries, location, Trace.INNERMOST, StackInterval::level);
    int stack = add(thread, CallStackAnalysis.CALL_STACK, depth);
    for (int level = 1;
        level <= Math.min(info.maxDepth(), RanklineAnalysis.DEEPEST_LEVEL);
        level++) {
      add(stack, Integer.toString(level), regionAt(location, level));
    }
    add(thread, "Region", regionAt(location, Trace.INNERMOST));
    if (!info.counters().isEmpty()) {
      int counters = add(thread, "Counters", EMPTY);
      for (int counter : info.counters()) {
        String name = definitions.counters().get(counter).name();
        add(counters, name, History.counter(queries, location, counter));
      }
    }
  }

  private History regionAt(int location, int level) {
    return History.stack(
        queries, location, level, interval -> definitions.regions().get(interval.region()).name());
  }

  /** Adds an attribute. One whose name a sibling has gets its quark as a suffix. */
  private int add(int parent, String name, History history) {
    String unique = name;
    while (builder.optQuarkRelative(parent, unique) != ITmfStateSystem.INVALID_ATTRIBUTE) {
      unique += " (" + builder.getNbAttributes() + ")";
    }
    backend.add(history);
    return builder.getQuarkRelativeAndAdd(parent, unique);
  }
}
