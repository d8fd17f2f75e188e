package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.settle;
import static io.rankline.tmf.ui.tests.Workbench.show;
import static io.rankline.tmf.ui.tests.Workbench.state;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.render.charts.Chart.Spot;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.charts.ChartPane;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.counters.CountersView;
import io.rankline.tmf.ui.messages.CommunicationView;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

public class MessagesAndCountersTest {
  @Rule public final Workbench workbench = new Workbench();

  @Test
  public void showsWhoSendsToWhom() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(3, 10)));

    ActiveTraceView view = show(CommunicationView.ID);

    List<ChartPane<?>> charts = Panes.charts(CommunicationView.ID);
    assertEquals(
        List.of("From rank 0 to rank 1", "From rank 1 to rank 2", "From rank 2 to rank 0"),
        Panes.spots(charts.get(0)).stream()
            .map(Spot::tip)
            .filter(tip -> tip.contains("Count: 10\nBytes: 640 B\nTime: 20.00 µs"))
            .map(tip -> tip.lines().findFirst().orElseThrow())
            .toList());
    assertEquals(
        "From 64 B to under 128 B\n30 messages, 100.0%", Panes.spots(charts.get(1)).get(0).tip());

    state().zoom(0, 20_000);
    settle();
    assertEquals("0,1,2,128,4.0E-6", Panes.csv(view).get(1));
  }

  @Test
  public void zoomsFromBlocksOfRanksToSingleRanks() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(512, 1)));
    ActiveTraceView view = show(CommunicationView.ID);
    ChartPane<?> matrix = Panes.charts(CommunicationView.ID).get(0);
    Spot<?> block = Panes.spot(matrix, "From ranks 0-");

    Panes.drag(matrix, block, block);
    assertTrue(Panes.spot(matrix, "From rank 2 to rank 3\n").tip().contains("Count: 1\n"));

    Panes.press(view, "Zoom Out");
    settle();
    assertEquals(block, Panes.spot(matrix, "From ranks 0-"));
    assertEquals(1 + 512, Panes.csv(view).size());
  }

  /** Both ranks do 2 operations a nanosecond, but only 0.5 in the phase from 40 to 60 µs. */
  @Test
  public void relatesASlowPhaseToACounter() throws Exception {
    OtfWriter run = new OtfWriter(2).withAccumulatingCounter();
    for (int rank = 0; rank < 2; rank++) {
      run.sample(rank, 0, 0).enter(rank, 0, "fast").leave(rank, 40_000);
      run.sample(rank, 40_000, 80_000).enter(rank, 40_000, "slow").leave(rank, 60_000);
      run.sample(rank, 60_000, 90_000).enter(rank, 60_000, "fast").leave(rank, 100_000);
      run.sample(rank, 100_000, 170_000);
    }
    workbench.open(workbench.write(run));

    state().select(40_000, 60_000);
    show(CountersView.ID);

    assertEquals(
        "Mean per second: 500 M in the selected range, 1.7 G in the visible one",
        Panes.caption(CountersView.ID));
    ChartPane<?> chart = Panes.charts(CountersView.ID).get(0);
    Spot<?> early = Panes.spot(chart, "At 10.");
    assertTrue(early.tip(), early.tip().endsWith("Rank 0: 2 G per second\nRank 1: 2 G per second"));

    state().clearSelection();
    settle();
    Panes.drag(chart, Panes.spot(chart, "At 45"), Panes.spot(chart, "At 55"));
    assertEquals(45_500, state().focus().fromNanos(), 600);
    assertTrue(Panes.caption(CountersView.ID).startsWith("Mean per second: 500 M in"));
  }
}
