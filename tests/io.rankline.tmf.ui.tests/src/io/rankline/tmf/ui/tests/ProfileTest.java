package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.settle;
import static io.rankline.tmf.ui.tests.Workbench.show;
import static io.rankline.tmf.ui.tests.Workbench.state;
import static io.rankline.tmf.ui.tests.Workbench.widgets;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.settings.RankFilter;
import io.rankline.render.charts.Chart.Spot;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.charts.ChartPane;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.counters.CountersView;
import io.rankline.tmf.ui.messages.CommunicationView;
import io.rankline.tmf.ui.profile.CallTreeView;
import io.rankline.tmf.ui.profile.HistogramView;
import io.rankline.tmf.ui.profile.ProfileView;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

public class ProfileTest {
  @Rule public final Workbench workbench = new Workbench();

  /**
   * Three ranks in "main" for 100 µs. Each calls "solve" at 0 and at 50 µs, and then MPI_Wait for
   * 10 µs. The first call takes 10 µs. The second takes 10, 40 and 20 µs on ranks 0, 1 and 2.
   */
  @Before
  public void open() throws IOException {
    OtfWriter run = new OtfWriter(3);
    long[] second = {10_000, 40_000, 20_000};
    for (int rank = 0; rank < 3; rank++) {
      run.enter(rank, 0, "main").enter(rank, 0, "solve").leave(rank, 10_000);
      run.enter(rank, 50_000, "solve").leave(rank, 50_000 + second[rank]);
      run.enter(rank, 90_000, "MPI_Wait").leave(rank, 100_000).leave(rank, 100_000);
    }
    workbench.open(workbench.write(run));
    settle();
  }

  private static Table table() {
    return widgets(ProfileView.ID, Table.class).get(0);
  }

  private static List<String> lines(String... columns) {
    List<String> titles = Arrays.stream(table().getColumns()).map(TableColumn::getText).toList();
    return Arrays.stream(table().getItems())
        .map(item ->
            Arrays.stream(columns)
                .map(title -> item.getText(titles.indexOf(title)))
                .collect(Collectors.joining(", ")))
        .toList();
  }

  private static void onLine(int line, int eventType) {
    table().setSelection(line);
    table().notifyListeners(eventType, new Event());
    settle();
  }

  @Test
  public void profilesTheZoomedRangeAndThenTheSelectedOne() {
    state().zoom(0, 20_000);
    settle();
    assertEquals(
        List.of("main, 30.00 µs, 60.00 µs, 3", "solve, 30.00 µs, 30.00 µs, 3"),
        lines("Region", "Exclusive", "Inclusive", "Calls").stream().sorted().toList());

    state().select(55_000, 95_000);
    settle();
    assertEquals(
        List.of(
            "solve, 45.8%, 55.00 µs, 0",
            "main, 41.7%, 50.00 µs, 0", "MPI_Wait, 12.5%, 15.00 µs, 3"),
        lines("Region", "Share", "Exclusive", "Calls"));

    table().getColumn(2).notifyListeners(SWT.Selection, new Event());
    assertEquals(List.of("MPI_Wait", "main", "solve"), lines("Region"));
  }

  @Test
  public void findsTheRankWithTheMostTimeInAFunction() {
    assertEquals(
        "solve, 20.00 µs, 33.33 µs, 50.00 µs, 1",
        lines("Region", "Least", "Mean", "Most", "on rank").get(1));

    onLine(1, SWT.DefaultSelection);

    assertEquals(
        List.of("Rank 1, 50.00 µs", "Rank 2, 30.00 µs", "Rank 0, 20.00 µs"),
        lines("Rank", "Exclusive"));
  }

  @Test
  public void findsTheLongestCallFromTheProfile() {
    onLine(1, SWT.Selection);
    Panes.pick(table().getMenu(), "Go to Longest Call");

    assertLongestIsPicked();
  }

  @Test
  public void findsTheLongestCallFromItsHistogram() throws Exception {
    onLine(1, SWT.Selection);
    ActiveTraceView durations = show(HistogramView.ID);
    List<Spot<?>> bins = Panes.spots(Panes.charts(HistogramView.ID).get(0));
    assertTrue(bins.get(0).tip(), bins.get(0).tip().endsWith("4 calls, 66.7%"));
    Panes.press(durations, "Go to Longest Call");

    assertLongestIsPicked();
  }

  private static void assertLongestIsPicked() {
    Item call = state().item().orElseThrow();
    assertEquals(
        List.of(1L, 50_000L, 90_000L),
        List.of((long) call.location(), call.fromNanos(), call.toNanos()));
  }

  @Test
  public void sortsTheTimelineByTimeInARegion() {
    onLine(1, SWT.Selection);
    Panes.pick(table().getMenu(), "Sort Timeline by This Time");
    assertEquals(List.of(1, 2, 0), state().everything().locations());

    Panes.pick(table().getMenu(), "Restore Timeline's Order");
    assertEquals(List.of(0, 1, 2), state().everything().locations());
  }

  @Test
  public void listsGroupsAndFollowsTheFilterAndTheLegend() throws Exception {
    ActiveTraceView profile = show(ProfileView.ID);
    onLine(2, SWT.Selection);
    Panes.choose(profile, "By region", "By group");
    assertEquals(List.of("Application, 270.0 µs", "MPI, 30.00 µs"), lines("Group", "Exclusive"));

    Panes.choose(profile, "By group", "By region");
    state().setFilter(RankFilter.ALL.showing(RankFilter.Syntax.RANKS, "2"));
    Panes.pick(table().getMenu(), "Hide Region");

    assertEquals(List.of("main, 70.00 µs", "solve, 30.00 µs"), lines("Region", "Exclusive"));
    assertEquals("solve,3.0E-5,3.0E-5,2", Panes.csv(profile).get(2).substring(0, 21));
  }

  @Test
  public void theFlameGraphZoomsIntoAFrameAndTheTreeListsThePaths() throws Exception {
    ActiveTraceView view = show(CallTreeView.ID);
    ChartPane<?> flames = Panes.charts(CallTreeView.ID).get(0);
    int whole = Panes.spot(flames, "main").box().width();
    Spot<?> solve = Panes.spot(flames, "solve\nInclusive: 100.0 µs, 33.3%");
    assertEquals(whole / 3.0, solve.box().width(), 1);

    Panes.drag(flames, solve, solve);
    assertEquals(whole, Panes.spot(flames, "solve").box().width());
    assertEquals(
        "solve", state().definitions().regions().get(state().region().orElseThrow()).name());

    Panes.choose(view, "Flame graph", "Tree");
    TreeItem main = widgets(CallTreeView.ID, Tree.class).get(0).getItem(0);
    assertEquals(
        List.of("solve 100.0 µs 6", "MPI_Wait 30.00 µs 3"),
        Arrays.stream(main.getItems())
            .map(item -> item.getText(0) + " " + item.getText(3) + " " + item.getText(5))
            .toList());
  }

  @Test
  public void eachViewSaysWhyItIsEmpty() throws Exception {
    state().select(20_000, 30_000);

    assertEquals(
        Optional.of("No call begins in the selected range."), show(HistogramView.ID).explanation());
    assertEquals(
        Optional.of("This trace records no counters."), show(CountersView.ID).explanation());
    assertTrue(
        show(CommunicationView.ID)
            .explanation()
            .orElseThrow()
            .contains("no point-to-point message"));
  }
}
