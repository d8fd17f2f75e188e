package io.rankline.tmf.core;

import io.rankline.analysis.Profile;
import io.rankline.analysis.Thumbnail;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.tracecompass.analysis.profiling.core.callstack.CallStackAnalysis;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystem;
import org.eclipse.tracecompass.tmf.core.exceptions.TmfAnalysisException;
import org.eclipse.tracecompass.tmf.core.statesystem.ITmfStateProvider;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.jspecify.annotations.Nullable;

/**
 * Rankline's answers on one trace. Scheduling it publishes the index as a state system, for the
 * stock views and for scripts. The profile and the thumbnail need no scheduling.
 *
 * <p>Times are Trace Compass's. Queries end in a {@code CancellationException} when their monitor
 * is cancelled or the trace is closed.
 */
public final class RanklineAnalysis extends CallStackAnalysis {
  /** The id of the module and of its state system. */
  public static final String ID = "io.rankline.analysis";

  /** The deepest level of a call stack that has an attribute in the state system. */
  public static final int DEEPEST_LEVEL = 64;

  private final CountDownLatch initialized = new CountDownLatch(1);
  private volatile @Nullable RanklineTrace source;
  private volatile @Nullable ITmfStateSystem stateSystem;

  /** The analysis of an open trace, or of each trace in an experiment that has one. */
  public static List<RanklineAnalysis> of(@Nullable ITmfTrace traceOrExperiment) {
    List<RanklineAnalysis> found = new ArrayList<>();
    for (ITmfTrace trace : TmfTraceManager.getTraceSet(traceOrExperiment)) {
      if (trace.getAnalysisModule(ID) instanceof RanklineAnalysis analysis) {
        found.add(analysis);
      }
    }
    return found;
  }

  @Override
  public boolean setTrace(ITmfTrace trace) throws TmfAnalysisException {
    if (trace instanceof RanklineTrace ours && super.setTrace(trace)) {
      source = ours;
      return true;
    }
    return false;
  }

  /** The trace, also after it has been closed. */
  public RanklineTrace source() {
    return Objects.requireNonNull(source, "the analysis has no trace");
  }

  /** The exact time by region on all locations, for a range as {@link TimeBase#between} has it. */
  public Profile profile(long start, long end, IProgressMonitor monitor) {
    return source().queries(monitor).profile(source().timeBase().between(start, end));
  }

  /** All locations over a range, on a grid. */
  public Thumbnail thumbnail(long start, long end, int pixels, int rows, IProgressMonitor monitor) {
    return source()
        .queries(monitor)
        .thumbnail(source().timeBase().between(start, end), pixels, rows);
  }

  @Override
  protected boolean executeAnalysis(@Nullable IProgressMonitor monitor) {
    try {
      if (stateSystem == null) {
        stateSystem = AttributeLayout.stateSystem(getId(), source().queries(), source().timeBase());
      }
      return true;
    } finally {
      initialized.countDown();
    }
  }

  @Override
  public boolean waitForInitialization() {
    try {
      initialized.await();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    return stateSystem != null;
  }

  @Override
  public @Nullable ITmfStateSystem getStateSystem() {
    return stateSystem;
  }

  @Override
  public @Nullable ITmfStateSystem getStateSystem(String id) {
    return id.equals(getId()) ? stateSystem : null;
  }

  @Override
  public Iterable<ITmfStateSystem> getStateSystems() {
    ITmfStateSystem built = stateSystem;
    return built == null ? List.of() : List.of(built);
  }

  @Override
  protected ITmfStateProvider createStateProvider() {
    throw new UnsupportedOperationException("the state system comes from the index");
  }

  @Override
  public void dispose() {
    super.dispose();
    initialized.countDown();
    getStateSystems().forEach(ITmfStateSystem::dispose);
  }
}
