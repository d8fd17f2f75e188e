package io.rankline.tmf.core;

import io.rankline.model.Progress;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.SubMonitor;

/** Shows the core's progress in a job's bar, and passes on its Cancel button. */
public final class MonitorProgress implements Progress {
  private static final int STEPS = 1000;

  private final SubMonitor bar;
  private int done;

  /** The task is named above the bar. */
  public MonitorProgress(IProgressMonitor monitor, String task) {
    bar = SubMonitor.convert(monitor, task, STEPS);
  }

  @Override
  public void advance(double fraction) {
    int now = (int) (fraction * STEPS);
    bar.worked(now - done);
    done = now;
  }

  @Override
  public boolean cancelled() {
    return bar.isCanceled();
  }
}
