package io.rankline.tmf.ui.common;

import io.rankline.analysis.Trace;
import io.rankline.remote.LinkLostException;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/**
 * Runs one query at a time off the UI thread. The next cancels it. Have one for each purpose, such
 * as a tooltip or a search. For the UI thread.
 */
public final class Asker {
  private final Display display;
  private @Nullable Job latest;

  /** No answer arrives once the owner is disposed. */
  public Asker(Widget owner) {
    display = owner.getDisplay();
    owner.addListener(SWT.Dispose, _ -> cancel());
  }

  /** For queries that belong to no widget. */
  Asker(Display display) {
    this.display = display;
    display.disposeExec(this::cancel);
  }

  /** Whether any query runs. */
  static boolean anyIsRunning() {
    return Job.getJobManager().find(Asker.class).length > 0;
  }

  /** Gives the query a trace that can be cancelled, and hands its answer over on the UI thread. */
  public <A> void ask(Trace trace, Function<Trace, A> query, Consumer<A> then) {
    ask(trace, query, then, _ -> {});
  }

  /** The same, and says why there is no answer. Any fault but {@link NothingToShow} is logged. */
  public <A> void ask(
      Trace trace, Function<Trace, A> query, Consumer<A> then, Consumer<String> otherwise) {
    cancel();

    Job job =
        new Job("Querying the trace") {
          @Override
          protected IStatus run(IProgressMonitor monitor) {
            try {
              A answer = query.apply(trace.cancellableBy(monitor::isCanceled));
              deliver(() -> then.accept(answer));
            } catch (CancellationException stale) {
              deliver(() -> {});
            } catch (NothingToShow why) {
              deliver(() -> otherwise.accept(String.valueOf(why.getMessage())));
            } catch (LinkLostException lost) {
              deliver(() -> otherwise.accept(lost.getMessage() + ". Choose Rankline > Reconnect."));
            } catch (RuntimeException | OutOfMemoryError fault) {
              deliver(() -> otherwise.accept("The query failed: " + fault));
              Platform.getLog(Asker.class).error(getName(), fault);
            }
            return Status.OK_STATUS;
          }

          @Override
          public boolean belongsTo(Object family) {
            return Asker.class.equals(family);
          }

          private void deliver(Runnable outcome) {
            if (!display.isDisposed()) {
              display.asyncExec(() -> {
                if (latest == this) {
                  latest = null;
                  outcome.run();
                }
              });
            }
          }
        };
    latest = job;
    job.setSystem(true);
    job.setPriority(Job.INTERACTIVE);
    job.schedule();
  }

  /** Whether an answer is still to come. */
  public boolean isBusy() {
    return latest != null;
  }

  /** Ends the query, if one runs, and drops its answer. */
  public void cancel() {
    if (latest != null) {
      latest.cancel();
      latest = null;
    }
  }
}
