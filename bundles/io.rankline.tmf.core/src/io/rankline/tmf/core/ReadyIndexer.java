package io.rankline.tmf.core;

import org.eclipse.tracecompass.tmf.core.signal.TmfTraceUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimestamp;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.indexer.ITmfTraceIndexer;

/** Stands in for Trace Compass's indexer, which would read every event to learn how to seek. */
final class ReadyIndexer implements ITmfTraceIndexer {
  private final RanklineTrace trace;

  ReadyIndexer(RanklineTrace trace) {
    this.trace = trace;
  }

  @Override
  public void buildIndex(long offset, TmfTimeRange range, boolean waitForCompletion) {
    trace.broadcast(
        new TmfTraceUpdatedSignal(trace, trace, trace.getTimeRange(), trace.getNbEvents()));
  }

  @Override
  public boolean isIndexing() {
    return false;
  }

  @Override
  public void updateIndex(ITmfContext context, ITmfTimestamp timestamp) {
    // The index is complete.
  }

  @Override
  public ITmfContext seekIndex(ITmfTimestamp timestamp) {
    return trace.seekEvent(timestamp);
  }

  @Override
  public ITmfContext seekIndex(long rank) {
    return trace.seekEvent(rank);
  }

  @Override
  public void dispose() {
    // The trace owns the index.
  }
}
