package io.rankline.tmf.core;

import org.eclipse.tracecompass.tmf.core.analysis.IAnalysisModule;
import org.eclipse.tracecompass.tmf.core.analysis.ITmfNewAnalysisModuleListener;
import org.eclipse.tracecompass.tmf.core.exceptions.TmfAnalysisException;
import org.eclipse.tracecompass.tmf.core.statistics.TmfStatisticsModule;

/** Keeps the stock statistics, which read every event, from starting on Rankline's traces. */
public final class StockStatisticsSwitch implements ITmfNewAnalysisModuleListener {
  @Override
  public void moduleCreated(IAnalysisModule module) {
    if (module instanceof TmfStatisticsModule stock
        && stock.getTrace() instanceof RanklineTrace trace) {
      stock.setAutomatic(false);
      // Made here and not on demand: a module's constructor takes the signal manager's lock.
      IndexStatistics replacement = new IndexStatistics(stock, trace);
      try {
        replacement.setTrace(trace);
      } catch (TmfAnalysisException setTwice) {
        throw new IllegalStateException(setTwice);
      }
      trace.replaceStatistics(replacement);
    }
  }
}
