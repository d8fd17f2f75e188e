package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.await;
import static io.rankline.tmf.ui.tests.Workbench.page;
import static io.rankline.tmf.ui.tests.Workbench.state;
import static io.rankline.tmf.ui.tests.Workbench.widgets;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;

import io.rankline.analysis.Selection;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.tmf.core.RanklineTrace;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IResource;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.tracecompass.tmf.core.TmfCommonConstants;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType;
import org.eclipse.tracecompass.tmf.core.synchronization.TimestampTransformFactory;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfExperimentElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfExperimentFolder;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfOpenTraceHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceElement;
import org.eclipse.tracecompass.tmf.ui.views.timegraph.AbstractTimeGraphView;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeEvent;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeGraphEntry;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.widgets.TimeGraphControl;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.PartInitException;
import org.junit.Rule;
import org.junit.Test;

/** Trace Compass's own views and commands on Rankline's traces, and several traces at once. */
public class StockViewsTest {
  private static final String FLAME_CHART = "org.eclipse.linuxtools.tmf.ui.views.callstack";
  private static final String STATISTICS = "org.eclipse.linuxtools.tmf.ui.views.statistics";

  @Rule public final Workbench workbench = new Workbench();

  private static TmfTraceElement elementOf(RanklineTrace trace) {
    return TmfProjectRegistry.getProject(trace.getResource().getProject())
        .getTracesFolder()
        .getTraces()
        .stream()
        .filter(element -> element.getResource().equals(trace.getResource()))
        .findAny()
        .orElseThrow();
  }

  /**
   * Waits for a state of "solve" with this start and length in a stock view. The Flame Graph has no
   * start, and keeps its labels to itself.
   */
  private static void awaitSolve(String viewId, long start, long nanos) throws PartInitException {
    IViewPart view = page().showView(viewId);
    TimeGraphControl graph = widgets(viewId, TimeGraphControl.class).get(0);
    await(
        "solve in " + viewId,
        () -> {
          graph.expandAll();
          List<ITimeEvent> states = new ArrayList<>();
          Arrays.stream(graph.getExpandedElements())
              .filter(ITimeGraphEntry::hasTimeEvents)
              .forEach(row -> row.getTimeEventsIterator().forEachRemaining(states::add));
          return states.stream()
              .anyMatch(state ->
                  (start < 0 || ("solve".equals(state.getLabel()) && state.getTime() == start))
                      && state.getDuration() == nanos);
        });
    page().hideView(view);
  }

  @Test
  public void theFlameChartAndTheStateSystemExplorerShowTheCalls() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(2, 10)));

    awaitSolve(FLAME_CHART, 10_000, 7_000);
    awaitSolve("org.eclipse.linuxtools.tmf.ui.views.ssvisualizer", 10_000, 7_000);
  }

  @Test
  public void theFlameGraphSumsTheCalls() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(2, 10)));

    awaitSolve(
        "org.eclipse.tracecompass.internal.analysis.timing.ui.flamegraph.flamegraphView",
        -1,
        140_000);
  }

  @Test
  public void theStatisticsCountTheEvents() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(2, 10)));

    IViewPart view = page().showView(STATISTICS);

    Tree tree = widgets(STATISTICS, Tree.class).get(0);
    await(
        "60 enters and leaves",
        () -> lines(tree.getItems()).containsAll(List.of("Enter 60", "Leave 60")));
    page().hideView(view);
  }

  private static List<String> lines(TreeItem[] items) {
    List<String> lines = new ArrayList<>();
    for (TreeItem item : items) {
      if (!item.getExpanded() && item.getItemCount() > 0) {
        Event click = new Event();
        click.item = item;
        item.getParent().notifyListeners(SWT.Expand, click);
        item.setExpanded(true);
      }
      lines.add(item.getText(0) + " " + item.getText(1).replaceAll(".*%\\)?", "").strip());
      lines.addAll(lines(item.getItems()));
    }
    return lines;
  }

  @Test
  public void aBookmarkSurvivesClosingAndLeadsBackToItsRange() throws Exception {
    Path file = workbench.write(OtfWriter.ring(2, 10));
    workbench.open(file);
    state().select(20_000, 30_000);
    AbstractTimeGraphView chart = (AbstractTimeGraphView) page().showView(FLAME_CHART);
    await("the selection", () -> chart.getTimeGraphViewer().getSelectionEnd() == 30_000);
    User.inDialog(
        "Add Bookmark",
        () -> chart.getTimeGraphViewer().getToggleBookmarkAction().runWithEvent(new Event()),
        dialog -> {
          widgets(dialog, Text.class).get(0).setText("slow");
          User.press(dialog, "OK");
        });
    workbench.closeTraces();
    page().showView(TimelineView.ID);
    workbench.open(file);
    page().activate(chart);

    await("the bookmark", () -> chart.getTimeGraphViewer().getNextMarkerAction().isEnabled());
    chart.getTimeGraphViewer().getNextMarkerAction().runWithEvent(new Event());

    await(
        "its range",
        () -> state().selected().equals(Optional.of(state().visible().between(20_000, 30_000))));
    page().hideView(chart);
  }

  @Test
  public void aTimeOffsetMovesTheStockViewsAndTheSharedRanges() throws Exception {
    Path file = workbench.write(OtfWriter.ring(2, 10));
    IResource resource = workbench.open(file).getResource();
    workbench.closeTraces();
    TimestampTransformFactory.setTimestampTransform(
        resource, TimestampTransformFactory.createWithOffset(5_000_000));
    RanklineTrace trace = workbench.open(file);

    state().zoom(10_000, 30_000);

    assertEquals(5_010_000, windowOf(trace).getStartTime().toNanos());
    awaitSolve(FLAME_CHART, 5_020_000, 7_000);
  }

  private static TmfTimeRange windowOf(ITmfTrace trace) {
    return TmfTraceManager.getInstance().getTraceContext(trace).getWindowRange();
  }

  @Test
  public void twoOpenTracesKeepTheirOwnState() throws Exception {
    Path file = workbench.write(OtfWriter.ring(2, 10));
    RanklineTrace first = workbench.open(file);
    ViewState firstState = state();
    firstState.zoom(10_000, 30_000);
    workbench.open(workbench.write(OtfWriter.ring(4, 20)));

    state().zoom(20_000, 90_000);
    state().select(25_000, 28_000);
    state().setFilter(RankFilter.typed("3"));
    LegendKey solve = new LegendKey(LegendKey.Kind.REGION, "solve");
    state().editLegend(legend -> legend.change(edits -> edits.rename(solve, "other")));
    workbench.open(file);

    assertSame(firstState, state());
    assertEquals(new Selection(10_000, 30_000, List.of(0, 1)), state().focus());
    assertEquals(10_000, windowOf(first).getStartTime().toNanos());
    assertEquals("solve", state().styles(Theme.LIGHT).regionName(0));
  }

  @Test
  public void anExperimentOfTwoSharesItsZoomAndLeavesItsTracesAlone() throws Exception {
    TmfTraceElement shorter = elementOf(workbench.open(workbench.write(OtfWriter.ring(2, 10))));
    ViewState alone = state();
    RanklineTrace longer = workbench.open(workbench.write(OtfWriter.ring(4, 20)));
    TmfExperimentFolder experiments = shorter.getProject().getExperimentsFolder();
    IFolder both = experiments.getResource().getFolder("both");
    both.create(false, true, null);
    both.setPersistentProperty(TmfCommonConstants.TRACETYPE, TmfTraceType.DEFAULT_EXPERIMENT_TYPE);
    TmfExperimentElement experiment = experiments.addExperiment(both);
    experiment.addTrace(shorter);
    experiment.addTrace(elementOf(longer));

    TmfOpenTraceHelper.openFromElement(experiment);
    await(
        "the experiment",
        () -> ViewStates.all().size() == 4 && ViewStates.all().indexOf(state()) >= 2);
    Combo members = widgets(TimelineView.ID, Combo.class).get(0);
    User.choose(members, shorter.getName());
    assertEquals(2, state().visible().locations().size());
    state().zoom(10_000, 30_000);
    User.choose(members, longer.getName());
    Workbench.settle();

    assertEquals(new Selection(10_000, 30_000, List.of(0, 1, 2, 3)), state().visible());
    assertEquals(alone.everything(), alone.visible());
    assertEquals(Optional.empty(), Workbench.show(TimelineView.ID).explanation());
  }
}
