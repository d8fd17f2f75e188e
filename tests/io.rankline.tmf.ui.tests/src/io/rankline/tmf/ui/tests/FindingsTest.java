package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.settle;
import static io.rankline.tmf.ui.tests.Workbench.state;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.render.Box;
import io.rankline.render.PathPainter;
import io.rankline.render.Plot;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.findings.CompareView;
import io.rankline.tmf.ui.findings.FindingsView;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.io.IOException;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.junit.Rule;
import org.junit.Test;

/** The diagnosis in the workbench, on a chain of three ranks whose first one is slow. */
public class FindingsTest {
  private static final int SOLVE = 0;
  private static final int RECEIVE = 2;

  @Rule public final Workbench workbench = new Workbench();

  /**
   * Rank 0 solves for some time, and the others for 10 µs. Each then waits for its predecessor's
   * message, and passes it on 2 µs later. The clock of rank 1 is behind by {@code lag}.
   */
  private void open(long slow, long lag) throws IOException {
    OtfWriter run = new OtfWriter(3);
    for (int rank = 0; rank < 3; rank++) {
      long zero = rank == 1 ? 0 : lag;
      long has = zero + slow + 2_000 * rank;
      run.enter(rank, zero, "solve").leave(rank, zero + (rank == 0 ? slow : 10_000));
      if (rank > 0) {
        run.enter(rank, zero + 10_000, "MPI_Recv").receive(rank, has, rank - 1).leave(rank, has);
      }
      if (rank < 2) {
        run.enter(rank, has, "MPI_Send").send(rank, has, rank + 1).leave(rank, has + 1_000);
      }
    }
    workbench.open(workbench.write(run));
    Workbench.await("the diagnosis", () -> !state().examination().isRunning());
    settle();
  }

  private static StyledText page(String viewId, int pane) {
    return Workbench.widgets(viewId, StyledText.class).get(pane);
  }

  private static void assertReads(StyledText page, String... parts) {
    for (String part : parts) {
      assertTrue(page.getText(), page.getText().contains(part));
    }
  }

  private static void follow(String words) {
    StyledText page = page(FindingsView.ID, 0);
    assertReads(page, words);
    page.setCaretOffset(page.getText().indexOf(words));
    new Hands(page).press(SWT.CR);
    settle();
  }

  private static Box spot(long nanos, int rank) {
    Plot plot = Workbench.timeline().plot().orElseThrow();
    return new Box(plot.axis().column(nanos), plot.rows().top(rank) + 6, 12, 12);
  }

  @Test
  public void theFirstFindingNamesTheSlowRankAndLeadsToItsCall() throws IOException {
    open(100_000, 0);
    state().zoom(101_000, 104_000);
    assertTrue(page(FindingsView.ID, 0).getText().startsWith("1\tRank 0 "));
    assertEquals(0, page(FindingsView.ID, 0).getTopPixel());

    follow("1\tRank 0 ");

    Item call = state().item().orElseThrow();
    assertEquals(
        List.of(0L, 0L, 100_000L),
        List.of((long) call.location(), call.fromNanos(), call.toNanos()));
    assertTrue(state().visible().fromNanos() < 100_000);
  }

  @Test
  public void waitingIsHatchedAndTheCriticalPathIsDrawnOnRequest() throws IOException {
    open(100_000, 0);
    Hands hands = Hands.on(TimelineView.ID);
    int solve = state().styles(Theme.LIGHT).regionColor(SOLVE);
    int receive = state().styles(Theme.LIGHT).regionColor(RECEIVE);
    assertEquals(1, hands.part(spot(30_000, 0), color -> color == solve), 0);
    assertEquals(0.6, hands.part(spot(30_000, 2), color -> color == receive), 0.3);
    Box plot = Workbench.timeline().plot().orElseThrow().box();
    assertEquals(0, hands.part(plot, color -> color == PathPainter.COLOR), 0);

    follow("Draw\u00a0it");

    assertTrue(hands.part(plot, color -> color == PathPainter.COLOR) > 0.001);
  }

  @Test
  public void whyACallWaitsLeadsThroughTheRankThatOnlyPassesItOn() throws IOException {
    open(100_000, 0);
    Box inReceive = spot(30_000, 2);
    Hands.on(TimelineView.ID).click(new Point(inReceive.x(), inReceive.y()));
    Hands.on(TimelineView.ID).press('w');
    settle();

    assertReads(
        page(FindingsView.ID, 0),
        "Rank 2 waits 92.00 µs in MPI_Recv for Rank 1",
        "Rank 1 waits 90.00 µs in MPI_Recv for Rank 0",
        "Rank 0 is late because it spends 90.00 µs longer in solve");
  }

  @Test
  public void clocksAreRepairedAtOnceAndOneStepShowsThemRaw() throws IOException {
    open(100_000, 50_000);
    assertTrue(isCausal());
    assertEquals(", repaired time", state().timeNote());

    User.command("rawTime");
    settle();

    assertTrue(!isCausal());
    assertEquals(", raw time", state().timeNote());
  }

  private static boolean isCausal() {
    return state().trace().arrows(state().everything(), 10).arrows().stream()
        .allMatch(arrow -> arrow.message().sendNanos() <= arrow.message().receiveNanos());
  }

  /** The mean of solve over the ranks goes from 40 µs to 60 µs. */
  @Test
  public void twoOpenTracesAreCompared() throws Exception {
    open(100_000, 0);
    open(160_000, 0);
    Workbench.show(CompareView.ID);

    assertReads(page(CompareView.ID, 0), "solve\t40.00 µs\t60.00 µs");
    assertReads(page(CompareView.ID, 1), "Load balance");
  }
}
