package io.rankline.tmf.ui.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Clocks;
import io.rankline.tmf.core.RanklineTrace;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.RanklinePerspective;
import io.rankline.tmf.ui.TraceOpener;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.common.Colors;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.help.HelpView;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.views.TmfView;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.views.IViewDescriptor;
import org.junit.rules.TemporaryFolder;

/** Drives the real workbench from its UI thread. A test fails if anything reaches the log. */
final class Workbench extends TemporaryFolder {
  private final List<IStatus> logged = new CopyOnWriteArrayList<>();
  private final ILogListener log = (status, plugin) -> logged.add(status);

  @Override
  protected void before() throws Throwable {
    super.before();
    Platform.addLogListener(log);
    page().getWorkbenchWindow().getShell().setBounds(0, 0, 1500, 950);
    PlatformUI.getWorkbench().showPerspective(RanklinePerspective.ID, page().getWorkbenchWindow());
    // A view that stayed would keep the choices of the test before.
    Arrays.stream(page().getViewReferences()).forEach(page()::hideView);
    page().resetPerspective();
  }

  @Override
  protected void after() {
    // Or else the workbench would ask before it ends.
    ViewStates.all().forEach(state -> state.setClocks(Clocks.RECORDED));
    closeTraces();
    Platform.removeLogListener(log);
    super.after();
    assertEquals(List.of(), logged);
  }

  static IWorkbenchPage page() {
    return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
  }

  static TimelineView timeline() {
    return (TimelineView) page().findView(TimelineView.ID);
  }

  Path write(OtfWriter writer) throws IOException {
    return writer.write(newFolder().toPath());
  }

  /** Opens a trace as the command line does, and waits until the timeline has caught up. */
  RanklineTrace open(Path file) {
    TraceOpener.open(file);
    await(
        "the trace",
        () ->
            TmfTraceManager.getInstance().getActiveTrace() instanceof RanklineTrace trace
                && trace.getPath().equals(file.toString()));
    await("its state", () -> ViewStates.active().isPresent());
    settle();
    return (RanklineTrace) TmfTraceManager.getInstance().getActiveTrace();
  }

  void closeTraces() {
    page().closeAllEditors(false);
    await("no open trace", () -> TmfTraceManager.getInstance().getOpenedTraces().isEmpty());
  }

  /** Zooms as a stock view does, by Trace Compass's times. */
  void zoom(long start, long end) {
    TmfTimeRange range =
        new TmfTimeRange(TmfTimestamp.fromNanos(start), TmfTimestamp.fromNanos(end));
    TmfSignalManager.dispatchSignal(
        new TmfWindowRangeUpdatedSignal(
            this, range, TmfTraceManager.getInstance().getActiveTrace()));
    settle();
  }

  /** The state of the trace in front. */
  static ViewState state() {
    return ViewStates.active().orElseThrow();
  }

  /** Brings a view to the front, and waits until it has painted the present state. */
  static ActiveTraceView show(String viewId) throws PartInitException {
    ActiveTraceView view = (ActiveTraceView) page().showView(viewId);
    settle();
    return view;
  }

  /** Waits until each view in sight has painted the present state. */
  static void settle() {
    await(
        "the views",
        () ->
            Arrays.stream(page().getViewReferences())
                .allMatch(part ->
                    !(part.getView(false) instanceof ActiveTraceView view) || view.isSettled()));
  }

  /** Runs the event loop until something holds. */
  static void await(String what, BooleanSupplier holds) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (true) {
      assertTrue("waited in vain for " + what, System.nanoTime() < deadline);
      if (!Display.getCurrent().readAndDispatch()) {
        if (holds.getAsBoolean()) {
          return;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
      }
    }
  }

  /** The ids of all views that show the active trace. */
  static List<String> traceViews() {
    return Arrays.stream(PlatformUI.getWorkbench().getViewRegistry().getViews())
        .map(IViewDescriptor::getId)
        .filter(id -> id.startsWith("io.rankline.") && !id.equals(HelpView.ID))
        .toList();
  }

  /** The part of a picture that has a colour, as 0xRRGGBB. */
  static double share(ImageData picture, int color) {
    RGB wanted = Colors.of(color).getRGB();
    int[] pixels = new int[picture.width * picture.height];
    picture.getPixels(0, 0, pixels.length, pixels, 0);
    return (double)
            Arrays.stream(pixels)
                .filter(pixel -> picture.palette.getRGB(pixel).equals(wanted))
                .count()
        / pixels.length;
  }

  /** The widgets of one class in a view. */
  static <T> List<T> widgets(String viewId, Class<T> type) {
    return widgets(((TmfView) page().findView(viewId)).getParentComposite().getParent(), type);
  }

  static <T> List<T> widgets(Control root, Class<T> type) {
    List<T> found = new ArrayList<>();
    if (type.isInstance(root) && root.isVisible()) {
      found.add(type.cast(root));
    }
    if (root instanceof Composite parent) {
      for (Control child : parent.getChildren()) {
        found.addAll(widgets(child, type));
      }
    }
    return found;
  }

  /** What the screen shows of a control. */
  static ImageData screenshot(Control control) {
    Image image = new Image(control.getDisplay(), control.getSize().x, control.getSize().y);
    GC gc = new GC(control);
    gc.copyArea(image, 0, 0);
    gc.dispose();
    ImageData pixels = image.getImageData();
    image.dispose();
    return pixels;
  }
}
