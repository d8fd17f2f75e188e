package io.rankline.tmf.core;

import java.util.List;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystem;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystemBuilder;
import org.eclipse.tracecompass.statesystem.core.StateSystemFactory;
import org.eclipse.tracecompass.statesystem.core.backend.StateHistoryBackendFactory;
import org.eclipse.tracecompass.tmf.core.analysis.IAnalysisOutput;
import org.eclipse.tracecompass.tmf.core.statistics.ITmfStatistics;
import org.eclipse.tracecompass.tmf.core.statistics.TmfStatisticsModule;

/** Takes the place of the stock statistics analysis, and answers from the index. */
final class IndexStatistics extends TmfStatisticsModule {
  private final TmfStatisticsModule stock;
  private final EventCounts counts;

  /** The stock views wait for a state system to be built, though they read nothing from it. */
  private final ITmfStateSystemBuilder built;

  IndexStatistics(TmfStatisticsModule stock, RanklineTrace trace) {
    this.stock = stock;
    setId(stock.getId());
    setName(stock.getName());
    counts = new EventCounts(trace.queries(), trace.timeBase());
    built =
        StateSystemFactory.newStateSystem(
            StateHistoryBackendFactory.createInMemoryBackend(ID, trace.timeBase().start()));
    built.closeHistory(trace.timeBase().end());
  }

  @Override
  public ITmfStatistics getStatistics() {
    return counts;
  }

  @Override
  public boolean waitForInitialization() {
    return true;
  }

  @Override
  protected boolean executeAnalysis(IProgressMonitor monitor) {
    return true;
  }

  @Override
  public ITmfStateSystem getStateSystem(String id) {
    return built;
  }

  @Override
  public Iterable<ITmfStateSystem> getStateSystems() {
    return List.of();
  }

  @Override
  public Iterable<IAnalysisOutput> getOutputs() {
    return stock.getOutputs();
  }

  @Override
  public void dispose() {
    super.dispose();
    stock.dispose();
    built.dispose();
  }
}
