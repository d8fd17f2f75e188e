package io.rankline.tmf.ui.common;

import io.rankline.model.Location;
import io.rankline.tmf.core.RanklineTrace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.eclipse.swt.widgets.Display;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceClosedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceOpenedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceSelectedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/** The {@link ViewState} of each open trace, and which is in front. For the UI thread. */
public final class ViewStates {
  private static final ViewStates INSTANCE = new ViewStates();

  static {
    TmfSignalManager.register(INSTANCE);
    PlatformUI.getWorkbench().getDisplay().disposeExec(() -> TmfSignalManager.deregister(INSTANCE));
    INSTANCE.catchUp();
  }

  /** What the indices in a trace's clocks refer to. */
  private record Timelines(Path file, List<Location> locations) {}

  /** By the open trace or experiment. */
  private final Map<ITmfTrace, List<ViewState>> states = new LinkedHashMap<>();

  private final Map<ITmfTrace, ViewState> chosen = new LinkedHashMap<>();
  private final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();

  /** Unsaved ones outlive their trace, which Trace Compass closes to apply a time offset. */
  private final Map<ClockEdits, Timelines> clocks = new HashMap<>();

  private @Nullable ViewState active;

  private ViewStates() {}

  /** The state of the trace in front. Of an experiment, it is that of one of its traces. */
  public static Optional<ViewState> active() {
    return Optional.ofNullable(INSTANCE.active);
  }

  /** The state of an open trace, or those of an open experiment's traces. */
  public static List<ViewState> of(@Nullable ITmfTrace traceOrExperiment) {
    INSTANCE.catchUp();
    return INSTANCE.states.getOrDefault(traceOrExperiment, List.of());
  }

  /** The states of all open traces, in the order of opening. */
  public static List<ViewState> all() {
    INSTANCE.catchUp();
    return INSTANCE.states.values().stream().flatMap(List::stream).toList();
  }

  /** The main files of the traces, open or closed, whose edited clocks are saved nowhere. */
  public static List<Path> withUnsavedClocks() {
    return INSTANCE.clocks.entrySet().stream()
        .filter(entry -> entry.getKey().areUnsaved())
        .map(entry -> entry.getValue().file())
        .toList();
  }

  /** Chooses which trace of its experiment the views show. */
  public static void choose(ViewState member) {
    INSTANCE.states.forEach((host, members) -> {
      if (members.contains(member)) {
        INSTANCE.chosen.put(host, member);
      }
    });
    INSTANCE.catchUp();
  }

  /** The listener hears of each change to the active state, and when another becomes active. */
  public static void addListener(Consumer<Change> listener) {
    INSTANCE.listeners.add(listener);
  }

  /** Ends that. */
  public static void removeListener(Consumer<Change> listener) {
    INSTANCE.listeners.remove(listener);
  }

  /** For Trace Compass, which calls it on any thread. */
  @TmfSignalHandler
  public void signalled(TmfSignal signal) {
    if (signal instanceof TmfTraceOpenedSignal
        || signal instanceof TmfTraceSelectedSignal
        || signal instanceof TmfTraceClosedSignal
        || signal instanceof TmfWindowRangeUpdatedSignal
        || signal instanceof TmfSelectionRangeUpdatedSignal) {
      Display display = PlatformUI.getWorkbench().getDisplay();
      if (!display.isDisposed()) {
        display.asyncExec(this::catchUp);
      }
    }
  }

  private void catchUp() {
    TmfTraceManager manager = TmfTraceManager.getInstance();
    List<ITmfTrace> open = new ArrayList<>(manager.getOpenedTraces());
    if (states.keySet().retainAll(open)) {
      Set<ClockEdits> inUse = clocksInUse();
      clocks.keySet().removeIf(edits -> !edits.areUnsaved() && !inUse.contains(edits));
    }
    chosen.keySet().retainAll(open);
    for (ITmfTrace host : open) {
      if (!states.containsKey(host)) {
        states.put(host, create(host));
      }
    }
    ITmfTrace host = manager.getActiveTrace();
    List<ViewState> members = states.getOrDefault(host, List.of());
    ViewState front = members.isEmpty() ? null : chosen.getOrDefault(host, members.get(0));
    if (front != active) {
      active = front;
      Optional.ofNullable(front).ifPresent(state -> state.examination().begin());
      fire(Change.ACTIVE_TRACE);
    }
    List.copyOf(states.values()).forEach(each -> each.forEach(ViewState::followTraceCompass));
  }

  private List<ViewState> create(ITmfTrace host) {
    List<ViewState> members = new ArrayList<>();
    for (ITmfTrace trace : TmfTraceManager.getTraceSet(host)) {
      if (trace instanceof RanklineTrace ours) {
        Timelines key =
            new Timelines(ours.queries().info().file(), ours.queries().definitions().locations());
        ViewState state = new ViewState(host, ours, clocksOf(key));
        state.addListener(change -> {
          if (state == active) {
            fire(change);
          }
        });
        members.add(state);
      }
    }
    return List.copyOf(members);
  }

  private Set<ClockEdits> clocksInUse() {
    return states.values().stream()
        .flatMap(List::stream)
        .map(ViewState::clockEdits)
        .collect(Collectors.toSet());
  }

  private ClockEdits clocksOf(Timelines trace) {
    Set<ClockEdits> inUse = clocksInUse();
    ClockEdits edits =
        clocks.keySet().stream()
            .filter(left ->
                left.areUnsaved() && !inUse.contains(left) && trace.equals(clocks.get(left)))
            .findAny()
            .orElseGet(ClockEdits::new);
    clocks.put(edits, trace);
    return edits;
  }

  private void fire(Change change) {
    listeners.forEach(listener -> listener.accept(change));
  }
}
