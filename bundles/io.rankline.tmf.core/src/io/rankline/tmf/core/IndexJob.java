package io.rankline.tmf.core;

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
public final class IndexJob<T> extends Job {
  /** What reads a trace. Cancelling ends it in a {@code CancellationException}. */
  interface Task<T> {
    T run(Progress progress) throws TraceException;
  }

  private final Path path;
  private final Task<T> task;
  private volatile @Nullable T outcome;
  private volatile @Nullable TraceException fault;

  private IndexJob(String name, Path path, Task<T> task) {
    super(name);
    this.path = path;
    this.task = task;
    setUser(true);
  }

  /**
   * Waits until the trace has an index. Not for the UI thread.
   *
   * @throws OperationCanceledException if the user cancels
   */
  public static void ensureIndexed(Path path) throws TraceException {
    if (!Traces.isIndexed(path)) {
      await("Indexing " + path.getFileName(), path, progress -> Traces.open(path, progress))
          .close();
    }
  }

  static <T> T await(String name, Path path, Task<T> task) throws TraceException {
    IndexJob<T> job = new IndexJob<>(name, path, task);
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
    T outcome = job.outcome;
    if (outcome == null) {
      // After a crash of the job, the platform has shown the cause.
      throw new OperationCanceledException();
    }
    return outcome;
  }

  @Override
  public boolean belongsTo(Object family) {
    return family == IndexJob.class;
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    Progress progress = new MonitorProgress(monitor, "Reading " + path);
    try {
      outcome = task.run(progress);
    } catch (TraceException unreadable) {
      fault = unreadable;
    } catch (CancellationException cancelled) {
      return Status.CANCEL_STATUS;
    }
    return Status.OK_STATUS;
  }
}
