package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Selection;
import io.rankline.analysis.TimelineRow;
import io.rankline.analysis.Trace;
import io.rankline.tmf.core.RanklineAnalysis;
import io.rankline.tmf.core.RanklineTrace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.tracecompass.tmf.core.model.timegraph.TimeGraphEntryModel;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.views.timegraph.AbstractTimeGraphView;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.TimeGraphViewer;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.IMarkerEvent;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeEvent;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeGraphEntry;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.TimeGraphEntry;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.TimeGraphEntry.Sampling;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.widgets.Utils.TimeFormat;
import org.eclipse.ui.IWorkbenchActionConstants;
import org.jspecify.annotations.Nullable;

/** A row for each location, with messages as arrows. Only the rows on the screen are fetched. */
@SuppressWarnings("NullAway.Init") // The workbench has the widgets made before it uses the view.
public final class TimelineView extends AbstractTimeGraphView {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.views.timeline";

  private static final int LOWEST_ROW = 14;
  private static final int HIGHEST_ROW = 56;

  /** Rows above and below the screen that are fetched too, so that scrolling finds them ready. */
  private static final int SPARE_ROWS = 6;

  /** The pixels of the graph that each arrow needs, for the rows to stay readable behind them. */
  private static final int AREA_PER_ARROW = 2000;

  /** What is on the screen. The rows include the spare ones. */
  private record Viewport(
      Axis axis, Set<TimeGraphEntry> rows, Set<TimeGraphEntry> seen, int mostArrows) {}

  private final Map<RanklineTrace, List<LocationEntry>> rowsByTrace = new ConcurrentHashMap<>();
  private final Set<LocationEntry> filled = new HashSet<>();
  private final IAction showArrows =
      new Action("Show Messages", IAction.AS_CHECK_BOX) {
        @Override
        public void run() {
          restartZoomThread();
        }
      };
  private ProblemNotice notice;
  private Footer footer;
  private @Nullable Viewport requested;
  private @Nullable Object fittedInput;
  private int fittedRowHeight;

  /** For the workbench. */
  public TimelineView() {
    super(ID, new TimelinePresentation());
    setFilterColumns(new String[] {"Location"});
    setFilterLabelProvider(new TreeLabelProvider() {});
    setTimeFormat(TimeFormat.RELATIVE);
    showArrows.setChecked(true);
  }

  @Override
  public void createPartControl(Composite parent) {
    Composite area = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(area);
    notice = new ProblemNotice(area);
    Composite graph = new Composite(area, SWT.NONE);
    graph.setLayout(new FillLayout());
    GridDataFactory.fillDefaults().grab(true, true).applyTo(graph);
    footer = new Footer(area);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(footer);
    super.createPartControl(graph);

    TimeGraphViewer viewer = getTimeGraphViewer();
    ((TimelinePresentation) getPresentationProvider()).attach(viewer);
    viewer.getTimeGraphControl().setMidLinesVisible(false);
    // Trace Compass announces a zoom only once the mouse has rested; a paint tells at once.
    addPaintListener(event -> graph.getDisplay().asyncExec(this::followScreen));
  }

  private void followScreen() {
    TimeGraphViewer viewer = getTimeGraphViewer();
    if (viewer.getControl().isDisposed() || viewer.getExpandedElementCount() == 0) {
      return;
    }
    int fitting = viewer.getTimeGraphControl().getSize().y / viewer.getExpandedElementCount();
    int height = Math.max(LOWEST_ROW, Math.min(fitting, HIGHEST_ROW));
    if (height != fittedRowHeight) {
      fittedRowHeight = height;
      viewer.setItemHeight(height);
      viewer.refresh();
    }
    if (viewer.getInput() != fittedInput) {
      fittedInput = viewer.getInput();
      fitNames(viewer);
    }
    if (!viewport().equals(requested)) {
      startZoomThread(viewer.getTime0(), viewer.getTime1());
    }
  }

  /** Makes room for the longest name, up to a quarter of the view. */
  private void fitNames(TimeGraphViewer viewer) {
    String longest =
        Arrays.stream(viewer.getExpandedElements())
            .map(ITimeGraphEntry::getName)
            .max(Comparator.comparingInt(String::length))
            .orElse("");
    GC gc = new GC(viewer.getControl());
    int wanted = gc.stringExtent(longest + "MM").x;
    gc.dispose();
    int all = Math.max(1, viewer.getTimeGraphControl().getSize().x);
    int names = Math.min(wanted, all / 4);
    setWeight(new int[] {names, all - names});
    viewer.setNameSpace(names);
  }

  private Viewport viewport() {
    TimeGraphViewer viewer = getTimeGraphViewer();
    Axis axis = Axis.of(viewer);
    int rowsHeight = viewer.getExpandedElementCount() * fittedRowHeight;
    int height = Math.min(rowsHeight, viewer.getTimeGraphControl().getSize().y);
    int mostArrows = Math.max(1, axis.pixels() * height / AREA_PER_ARROW);
    return new Viewport(
        axis,
        getVisibleItems(SPARE_ROWS),
        getVisibleItems(0),
        showArrows.isChecked() ? mostArrows : 0);
  }

  @Override
  protected void buildEntryList(ITmfTrace trace, ITmfTrace shown, IProgressMonitor monitor) {
    if (!(trace instanceof RanklineTrace ours)) {
      return;
    }
    List<LocationEntry> rows =
        IntStream.range(0, ours.queries().definitions().locations().size())
            .mapToObj(index -> new LocationEntry(ours, index))
            .toList();
    rowsByTrace.put(ours, rows);
    if (trace == shown) {
      putEntryList(shown, new ArrayList<>(rows.stream().filter(LocationEntry::isShown).toList()));
    } else {
      long start = ours.timeBase().start();
      long end = ours.timeBase().end();
      TimeGraphEntry heading =
          new TimeGraphEntry(new TimeGraphEntryModel(-1, -1, ours.getName(), start, end, false));
      rows.stream().filter(LocationEntry::isShown).forEach(heading::addChild);
      addToEntryList(shown, List.of(heading));
    }
    refresh();
  }

  @Override
  protected void loadingTrace(ITmfTrace trace) {
    describeActiveTrace();
  }

  @Override
  protected void resetView(ITmfTrace trace) {
    super.resetView(trace);
    TmfTraceManager.getTraceSet(trace).forEach(rowsByTrace::remove);
    describeActiveTrace();
  }

  private void describeActiveTrace() {
    Display.getDefault()
        .asyncExec(
            () -> {
              if (footer != null && !footer.isDisposed()) {
                List<RanklineAnalysis> analyses = RanklineAnalysis.of(getTrace());
                notice.show(analyses);
                footer.showTraces(analyses);
              }
            });
  }

  @Override
  protected @Nullable ZoomThread createZoomThread(
      long start, long end, long resolution, boolean restart) {
    // The viewer's range is newer than the announced one while the user is zooming.
    Viewport viewport = viewport();
    requested = viewport;
    filled.removeIf(
        row -> {
          boolean gone = !viewport.rows().contains(row);
          if (gone) {
            row.show(List.of(), null);
          }
          return gone;
        });
    return viewport.axis().isEmpty() || viewport.rows().isEmpty() ? null : new Fetch(viewport);
  }

  @Override
  protected void fillLocalToolBar(IToolBarManager manager) {
    TimeGraphViewer viewer = getTimeGraphViewer();
    showArrows.setImageDescriptor(viewer.getFollowArrowFwdAction().getImageDescriptor());
    List.of(
            showArrows,
            viewer.getShowFilterDialogAction(),
            viewer.getResetScaleAction(),
            viewer.getZoomInAction(),
            viewer.getZoomOutAction(),
            viewer.getPreviousEventAction(),
            viewer.getNextEventAction(),
            viewer.getToggleBookmarkAction(),
            viewer.getPreviousMarkerAction(),
            viewer.getNextMarkerAction())
        .forEach(action -> manager.appendToGroup(IWorkbenchActionConstants.MB_ADDITIONS, action));
  }

  @Override
  protected void fillLocalMenu(IMenuManager manager) {
    manager.add(getTimeGraphViewer().getMarkersMenu());
    manager.add(getMarkerSetMenu());
  }

  /** Fetches what a viewport lacks. The next one cancels it. */
  private final class Fetch extends ZoomThread {
    private final Viewport viewport;
    private final Sampling sampling;

    Fetch(Viewport viewport) {
      super(viewport.axis().start(), viewport.axis().end(), viewport.axis().nanosPerPixel());
      this.viewport = viewport;
      sampling = new Sampling(getZoomStartTime(), getZoomEndTime(), getResolution());
    }

    @Override
    public void doRun() {
      try {
        byTrace(viewport.rows()).forEach(this::fetchSpans);
        List<ArrowLink> arrows = new ArrayList<>();
        byTrace(viewport.seen()).forEach((trace, rows) -> fetchArrows(trace, rows, arrows));
        List<IMarkerEvent> markers =
            getTraceMarkerList(getZoomStartTime(), getZoomEndTime(), getResolution(), getMonitor());
        publish(
            () -> {
              getTimeGraphViewer().setLinks(new ArrayList<>(arrows));
              getTimeGraphViewer().setMarkerCategories(getMarkerCategories());
              getTimeGraphViewer().setMarkers(markers);
              footer.showArrows(arrows);
            });
      } catch (CancellationException stale) {
        // A later fetch is under way, or the trace has been closed.
      }
    }

    private static Map<RanklineTrace, List<LocationEntry>> byTrace(Set<TimeGraphEntry> rows) {
      return rows.stream()
          .filter(LocationEntry.class::isInstance)
          .map(LocationEntry.class::cast)
          .sorted(Comparator.comparingInt(LocationEntry::index))
          .collect(Collectors.groupingBy(LocationEntry::trace));
    }

    private void fetchSpans(RanklineTrace trace, List<LocationEntry> rows) {
      List<LocationEntry> stale =
          rows.stream().filter(row -> !sampling.equals(row.getSampling())).toList();
      Selection selection = select(trace, stale);
      // In an experiment, a trace may cover only a part of the screen.
      double pixels =
          viewport.axis().x(trace.timeBase().toTmf(selection.toNanos()))
              - viewport.axis().x(trace.timeBase().toTmf(selection.fromNanos()));
      if (stale.isEmpty() || pixels <= 0) {
        return;
      }
      List<TimelineRow> answers =
          trace.queries(getMonitor()).timeline(selection, (int) Math.max(1, Math.round(pixels)));
      Map<LocationEntry, List<ITimeEvent>> spans = new HashMap<>();
      for (int i = 0; i < stale.size(); i++) {
        List<ITimeEvent> row = Span.of(stale.get(i), answers.get(i));
        doFilterEventList(stale.get(i), row, generateRegexPredicate());
        spans.put(stale.get(i), row);
      }
      publish(
          () -> {
            spans.forEach((row, fetched) -> row.show(fetched, sampling));
            filled.addAll(spans.keySet());
          });
    }

    private void fetchArrows(RanklineTrace trace, List<LocationEntry> rows, List<ArrowLink> into) {
      List<LocationEntry> allRows = rowsByTrace.get(trace);
      int limit = viewport.mostArrows() * rows.size() / viewport.seen().size();
      if (allRows != null && limit > 0) {
        Trace queries = trace.queries(getMonitor());
        queries
            .arrows(select(trace, rows), limit)
            .arrows()
            .forEach(arrow -> into.add(new ArrowLink(arrow, allRows)));
      }
    }

    private Selection select(RanklineTrace trace, List<LocationEntry> rows) {
      return trace
          .timeBase()
          .between(getZoomStartTime(), getZoomEndTime())
          .on(rows.stream().map(LocationEntry::index).toList());
    }

    private void publish(Runnable change) {
      applyResults(
          () -> {
            if (!footer.isDisposed()) {
              change.run();
              getTimeGraphViewer().getTimeGraphControl().redraw();
            }
          });
    }
  }
}
