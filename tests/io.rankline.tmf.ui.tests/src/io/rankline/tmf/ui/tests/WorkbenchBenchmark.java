package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.page;
import static io.rankline.tmf.ui.tests.Workbench.state;
import static org.junit.Assert.assertFalse;
import static org.junit.Assume.assumeTrue;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.tmf.ui.TraceOpener;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IViewReference;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TestName;

/**
 * The part of the benchmark that runs inside the workbench; its name keeps it out of the tests. The
 * method that {@code RANKLINE_BENCHMARK} names takes the trace that {@code
 * RANKLINE_BENCHMARK_TRACE} names, and prints lines of "figure", a name and a number, with tabs
 * between them.
 */
public class WorkbenchBenchmark {
  private static final int WARM_UPS = 8;
  private static final int ZOOMS = 16;
  private static final int BURST = 30;

  @Rule public final Workbench workbench = new Workbench();

  private final Path file = Path.of(System.getenv("RANKLINE_BENCHMARK_TRACE"));
  private final Random random = new Random(1);

  @Rule public final TestName method = new TestName();

  /** Tycho cannot choose a method, and each needs a workbench of its own. */
  @Before
  public void skipUnlessChosen() {
    assumeTrue(method.getMethodName().equals(System.getenv("RANKLINE_BENCHMARK")));
  }

  private static void report(String name, double value) {
    System.out.println("figure\t" + name + "\t" + value);
  }

  private static double seconds() {
    return (double) System.nanoTime() / 1e9;
  }

  private static double cpuSeconds() {
    return (double) ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis()
        / 1e3;
  }

  /** From "open" with no index to the painted timeline, among the views of the first screen. */
  @Test
  public void open() throws Exception {
    report("wall", timeOpening());
  }

  /** Also reports the CPU time. */
  private double timeOpening() throws Exception {
    assertFalse("the trace has an index already", Traces.isIndexed(file));
    ActiveTraceView timeline = Workbench.show(TimelineView.ID);
    // A user opens a trace in a workbench that has come to rest.
    double rested = seconds() + 3;
    Workbench.await("rest", () -> seconds() > rested);
    double cpu = cpuSeconds();
    double start = seconds();
    TraceOpener.open(file);
    Workbench.await("the timeline", () -> timeline.explanation().isEmpty() && timeline.isSettled());
    report("cpu", cpuSeconds() - cpu);
    return seconds() - start;
  }

  /** The same trace through Trace Compass's indexer and history tree, with no painting. */
  @Test
  public void stock() throws Exception {
    try (Trace source = Traces.open(file)) {
      double cpu = cpuSeconds();
      double start = seconds();
      double reader = StockPath.open(source);
      report("wall", seconds() - start);
      report("cpu", cpuSeconds() - cpu);
      report("reader", reader);
    }
  }

  /**
   * From a zoom to the finished paint: of the first screen, and of each view alone in its place.
   */
  @Test
  public void zoom() throws Exception {
    workbench.open(file);
    Selection all = state().everything();
    int region = state().trace().profile(all).regions().get(0).index();
    state().pick(state().trace().nextCall(region, all, all.fromNanos(), -1).map(Item.OfCall::new));
    timeZooms("The whole first screen");
    timeBurst();
    withEachViewAlone(view -> {
      Point size = view.getParentComposite().getSize();
      timeZooms(view.getPartName() + ", " + size.x + " x " + size.y);
    });
  }

  /** Opening, the diagnosis that follows it, and each view on nearly the whole run. */
  @Test
  public void features() throws Exception {
    report("open", timeOpening());
    double start = seconds();
    Workbench.settle();
    Workbench.await("the diagnosis", () -> !state().examination().isRunning());
    report("diagnosis", seconds() - start);
    withEachViewAlone(view -> {
      double[] times = DoubleStream.generate(() -> timeZoom(0)).limit(5).sorted().toArray();
      report(view.getPartName(), times[2]);
    });
  }

  private static void withEachViewAlone(Consumer<ActiveTraceView> timing) throws Exception {
    for (String id : Workbench.traceViews()) {
      page().resetPerspective();
      ActiveTraceView view = Workbench.show(id);
      List<Control> others = new ArrayList<>();
      for (IViewReference other : page().getViewReferences()) {
        if (other.getView(false) instanceof ActiveTraceView shown
            && shown != view
            && shown.getParentComposite().isVisible()) {
          others.add(shown.getParentComposite());
        }
      }
      others.forEach(other -> other.setVisible(false));
      timing.accept(view);
      others.forEach(other -> other.setVisible(true));
    }
  }

  /** The ranges are new each time, and take in turn all, 1/10, 1/100 and 1/1,000 of the run. */
  private void zoomAnywhere(int turn) {
    Selection all = state().everything();
    double run = (double) (all.toNanos() - all.fromNanos());
    double length = run * Math.pow(10, -(turn % 4)) * (1 - random.nextDouble() / 20);
    long from = all.fromNanos() + (long) ((run - length) * random.nextDouble());
    state().zoom(from, from + (long) length);
  }

  private double timeZoom(int turn) {
    double start = seconds();
    zoomAnywhere(turn);
    Workbench.settle();
    return seconds() - start;
  }

  private void timeZooms(String name) {
    double[] times = new double[WARM_UPS + ZOOMS];
    Arrays.setAll(times, this::timeZoom);
    double[] sorted = Arrays.stream(times).skip(WARM_UPS).sorted().toArray();
    report(name + ": median", (sorted[ZOOMS / 2 - 1] + sorted[ZOOMS / 2]) / 2);
    report(name + ": slowest", sorted[ZOOMS - 1]);
  }

  /** Stale queries that ran to their end would pile up here. Another thread watches the UI's. */
  private void timeBurst() {
    Thread ui = Thread.currentThread();
    AtomicInteger looks = new AtomicInteger();
    AtomicInteger inQuery = new AtomicInteger();
    ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
    watcher.scheduleWithFixedDelay(
        () -> {
          looks.incrementAndGet();
          if (Arrays.stream(ui.getStackTrace())
              .anyMatch(frame -> frame.getClassName().startsWith("io.rankline.store"))) {
            inQuery.incrementAndGet();
          }
        },
        0,
        1,
        TimeUnit.MILLISECONDS);
    for (int turn = 0; turn < BURST; turn++) {
      double next = seconds() + 0.01;
      zoomAnywhere(0);
      Workbench.await("the next zoom", () -> seconds() > next);
    }
    double start = seconds();
    zoomAnywhere(0);
    Workbench.settle();
    report("The first screen, after " + BURST + " zooms 10 ms apart", seconds() - start);
    watcher.shutdownNow();
    report("looks", looks.get());
    report("looks in a query", inQuery.get());
  }
}
