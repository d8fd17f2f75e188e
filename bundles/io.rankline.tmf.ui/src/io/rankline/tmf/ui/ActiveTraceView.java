package io.rankline.tmf.ui;

import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceClosedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceOpenedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceSelectedSignal;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.views.TmfView;
import org.jspecify.annotations.Nullable;

/** A view that shows whichever trace is active. Trace Compass calls its public signal handlers. */
public abstract class ActiveTraceView extends TmfView {
  ActiveTraceView(String id) {
    super(id);
  }

  /** Makes the widgets. */
  abstract void create(Composite parent);

  /** Brings the widgets up to date, on the UI thread. */
  abstract void show(@Nullable ITmfTrace active);

  @Override
  public final void createPartControl(Composite parent) {
    super.createPartControl(parent);
    create(parent);
    update();
  }

  /** Has {@link #show} called, from any thread. */
  final void update() {
    onUiThread(() -> show(TmfTraceManager.getInstance().getActiveTrace()));
  }

  /** Runs a change to the widgets later, if they still exist. */
  final void onUiThread(Runnable change) {
    Composite parent = getParentComposite();
    if (parent != null && !parent.isDisposed()) {
      Display.getDefault()
          .asyncExec(
              () -> {
                if (!parent.isDisposed()) {
                  change.run();
                }
              });
    }
  }

  @TmfSignalHandler
  public final void traceOpened(TmfTraceOpenedSignal signal) {
    update();
  }

  @TmfSignalHandler
  public final void traceSelected(TmfTraceSelectedSignal signal) {
    update();
  }

  @TmfSignalHandler
  public final void traceClosed(TmfTraceClosedSignal signal) {
    update();
  }
}
