package io.rankline.tmf.core;

import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.jspecify.annotations.Nullable;

/** Builds a trace's index behind a progress bar that has a Cancel button. */
public final class IndexJob extends Job {
  private final Path path;
  private volatile @Nullable TraceException fault;

  private IndexJob(Path path) {
    super("Indexing " + path.getFileName());
    this.path = path;
    setUser(true);
  }

  /**
   * Waits until the trace has an index. Not for the UI thread.
   *
   * @throws OperationCanceledException if the user cancels
   */
  public static void ensureIndexed(Path path) throws TraceException {
    if (Traces.isIndexed(path)) {
      return;
    }
    IndexJob job = new IndexJob(path);
    job.schedule();
    try {
      job.join();
    } catch (InterruptedException interrupted) {
      job.cancel();
      Thread.currentThread().interrupt();
    }
    if (job.fault != null) {
      throw job.fault;
    }
    IStatus result = job.getResult();
    if (result == null || !result.isOK()) {
      // After a crash of the job, the platform has shown the cause.
      throw new OperationCanceledException();
    }
  }

  @Override
  public boolean belongsTo(Object family) {
    return family == IndexJob.class;
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    Progress progress = new MonitorProgress(monitor, "Reading " + path);
    try {
      Trace indexed = Traces.open(path, progress);
      indexed.close();
    } catch (TraceException unreadable) {
      fault = unreadable;
    } catch (CancellationException cancelled) {
      return Status.CANCEL_STATUS;
    }
    return monitor.isCanceled() ? Status.CANCEL_STATUS : Status.OK_STATUS;
  }
}
