package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.await;
import static io.rankline.tmf.ui.tests.Workbench.settle;
import static io.rankline.tmf.ui.tests.Workbench.state;
import static io.rankline.tmf.ui.tests.Workbench.timeline;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.settings.LegendKey;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.render.Box;
import io.rankline.render.Palette;
import io.rankline.render.Plot;
import io.rankline.render.Rows;
import io.rankline.render.TimeAxis;
import io.rankline.tmf.core.RanklineTrace;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.details.DetailsView;
import io.rankline.tmf.ui.overview.OverviewView;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.eclipse.tracecompass.tmf.core.synchronization.TimestampTransformFactory;
import org.junit.Rule;
import org.junit.Test;

/** Uses the timeline, the overview and the details, and looks at the pixels on the screen. */
public class TimelineTest {
  @Rule public final Workbench workbench = new Workbench();

  @Test
  public void paintsStatesAndArrowsWithoutReadingTheEvents() throws Exception {
    RanklineTrace trace = workbench.open(workbench.write(OtfWriter.ring(8, 10_000)));
    assertEquals(640_000, trace.getNbEvents());

    // Zoomed out, MPI is nowhere the dominant kind, and must still get its 30% of each row.
    assertTrue(timeline().notes(), timeline().notes().startsWith("80,000 messages in "));
    double mpi = hands().part(rowOf(3), is(Palette.of(RegionKind.MPI)));
    double computation = hands().part(rowOf(3), is(Palette.of(RegionKind.COMPUTATION)));
    assertEquals(0.3, mpi / (mpi + computation), 0.05);
    assertTrue("the bundles hide the row", mpi + computation > 0.6);

    workbench.zoom(50_000_000, 50_010_000);
    assertEquals("8 messages", timeline().notes());
    assertEquals(1, hands().part(around(at(50_005_000, 3)), is(colorOf("solve"))), 0);
    assertEquals(1, hands().part(around(at(50_009_800, 3)), is(colorOf("MPI_Recv"))), 0);
    // Halfway along the message from rank 3 to rank 4.
    assertTrue(hands().part(around(between(50_008_500, 3, 4)), TimelineTest::isDark) > 0);
    assertEquals(0, hands().part(around(between(50_005_000, 3, 4)), TimelineTest::isDark), 0);
    assertTrue("a label", hands().part(around(at(50_003_500, 3)), TimelineTest::isDark) > 0);
    await("the events table", () -> trace.eventsRead() > 0);
    assertTrue(trace.eventsRead() + " events were read", trace.eventsRead() <= 10_000);
  }

  /** It takes no action at all. */
  @Test
  public void seeThePhasesAndTheMpiShare() throws Exception {
    OtfWriter writer = new OtfWriter(4);
    for (int rank = 0; rank < 4; rank++) {
      writer.enter(rank, 0, "assemble").leave(rank, 600_000);
      writer.enter(rank, 600_000, rank == 0 ? "solve" : "MPI_Wait").leave(rank, 1_000_000);
    }
    workbench.open(workbench.write(writer));

    OverviewView overview = (OverviewView) Workbench.page().findView(OverviewView.ID);
    assertEquals(List.of("Computation 70.0%", "MPI 30.0%"), overview.key());
    Hands pixels = Hands.on(OverviewView.ID);
    TimeAxis thumbnail = overview.axes().get(0);
    TimeAxis shares = overview.axes().get(1);
    assertTrue(pixels.part(column(thumbnail, 100_000), is(colorOf("assemble"))) > 0.8);
    assertEquals(0, pixels.part(column(shares, 300_000), is(Palette.of(RegionKind.MPI))), 0);
    assertEquals(0.75, pixels.part(column(shares, 800_000), is(Palette.of(RegionKind.MPI))), 0.03);
  }

  @Test
  public void zoomToOneIterationAndReadItsCallsAndMessages() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(4, 10)));

    hands().drag(at(30_000, 0), at(40_000, 0), SWT.NONE);
    assertEquals(30_000, state().visible().fromNanos(), 150);
    assertEquals(40_000, state().visible().toNanos(), 150);
    assertEquals("4 messages", timeline().notes());
    hands().click(at(33_000, 1));
    assertDetails("solve\n", "On\tRank 1", "Duration\t7.000 µs", "Start\t30.000 µs");
    hands().click(between(38_000, 1, 1, 1, 2));
    assertDetails("From\tRank 1", "To\tRank 2", "Size\t64 B", "Tag\t7", "Rate\t32.0 MB/s");

    follow("MPI_Recv on Rank 2");
    assertEquals(List.of(2, 38_000L), picked());
    follow("64 B from Rank 1");
    follow("MPI_Send on Rank 1");
    assertEquals(List.of(1, 37_000L), picked());
    hands().press(SWT.BS);
    assertEquals(state().everything(), state().visible());
  }

  @Test
  public void theOverviewZoomsAndMoves() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(4, 100)));
    TimeAxis axis = ((OverviewView) Workbench.page().findView(OverviewView.ID)).axes().get(0);
    Hands overview = Hands.on(OverviewView.ID);

    overview.drag(
        new Point(axis.column(200_000), 20), new Point(axis.column(400_000), 20), SWT.NONE);
    overview.drag(
        new Point(axis.column(300_000), 20), new Point(axis.column(700_000), 20), SWT.NONE);

    assertEquals(600_000, plot().axis().fromNanos(), 4_000);
    assertEquals(800_000, plot().axis().toNanos(), 4_000);
  }

  @Test
  public void thousandsOfRanksFitAndTheOddOneStandsOut() throws Exception {
    OtfWriter writer = new OtfWriter(4096);
    for (int rank = 0; rank < 4096; rank++) {
      long busy = rank == 2777 ? 900_000 : 500_000 + rank % 3;
      writer
          .enter(rank, 0, "solve")
          .leave(rank, busy)
          .enter(rank, busy, "MPI_Wait")
          .leave(rank, 1_000_000);
    }
    workbench.open(workbench.write(writer));

    assertEquals(4096, plot().rows().shown().size());
    assertTrue(timeline().notes(), timeline().notes().contains("1 outlier enlarged"));
    assertEquals(1, hands().part(around(at(800_000, 2777)), is(colorOf("solve"))), 0);
    assertEquals(1, hands().part(around(at(800_000, 1000)), is(colorOf("MPI_Wait"))), 0);

    workbench.zoom(0, 400_000);
    assertFalse(timeline().notes(), timeline().notes().contains("outlier"));

    hands().click(new Point(20, at(0, 3000).y));
    assertTrue(plot().rows().shown().size() < 50);
    int first = plot().rows().shown().get(0);
    assertEquals("a line of pixels held some ten ranks", 3000, first, 50);
    assertTrue(plot().rows().height(first) >= Rows.LABELLED);
  }

  @Test
  public void aRowOpensIntoItsStackAndTheDepthCutsAllRows() throws Exception {
    OtfWriter writer = new OtfWriter(2);
    for (int rank = 0; rank < 2; rank++) {
      writer.enter(rank, 0, "main").enter(rank, 1_000, "step").enter(rank, 2_000, "MPI_Wait");
      writer.leave(rank, 8_000).leave(rank, 9_000).leave(rank, 10_000);
    }
    workbench.open(workbench.write(writer));

    hands().click(new Point(20, at(0, 0).y));
    List<Rows.Band> bands = plot().rows().bands();
    assertEquals(List.of(0, 1, 2, 3, 0), bands.stream().map(Rows.Band::level).toList());
    Point inStep = new Point(at(3_000, 0).x, bands.get(2).top() + bands.get(2).height() / 2);
    assertEquals(1, hands().part(around(inStep), is(colorOf("step"))), 0);
    hands().click(inStep);
    assertDetails("step\n", "Called from\tmain, 10.00 µs");

    Combo depth = toolbarWidget(Combo.class);
    depth.select(1);
    depth.notifyListeners(SWT.Selection, new Event());
    settle();
    assertEquals(1, hands().part(around(at(8_500, 1)), is(colorOf("main"))), 0);
  }

  @Test
  public void findsARegionAndStepsThroughItsCalls() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(2, 100)));
    Text field = toolbarWidget(Text.class);

    field.setText("mpi_re");
    new Hands(field).press(SWT.CR);
    assertEquals(List.of(0, 8_000L), picked());
    assertEquals(0, hands().part(rowOf(1), is(colorOf("MPI_Send"))), 0);
    hands().press('n');
    assertEquals(List.of(1, 8_000L), picked());
    hands().press('N');
    assertEquals(List.of(1, 18_000L), picked());
    hands().press('P');
    hands().press('P');
    assertEquals(List.of(1, 998_000L), picked());
    assertEquals(1, hands().part(around(at(999_800, 1)), is(colorOf("MPI_Recv"))), 0);
    hands().press(SWT.ESC);
    assertEquals("", field.getText());
  }

  @Test
  public void undoesTheZoomToACallThatWasFound() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(2, 100)));
    state().zoom(500_000, 900_000);
    Text field = toolbarWidget(Text.class);
    field.setText("MPI_Send");
    new Hands(field).press(SWT.CR);
    assertEquals(List.of(0, 507_000L), picked());
    assertTrue(state().visible().toNanos() < 520_000);

    hands().press(SWT.BS);

    assertEquals(state().everything().between(500_000, 900_000), state().visible());
  }

  @Test
  public void followsTheLegendAndTheOrderOfRows() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(4, 1)));
    List<LegendKey> solve = List.of(new LegendKey(LegendKey.Kind.REGION, "solve"));
    List<LegendKey> rank = List.of(new LegendKey(LegendKey.Kind.PROCESS, "1"));

    state()
        .editLegend(
            legend -> legend.change(edits -> edits.recolor(solve, 0x00aa00).hide(rank, true)));
    state().setOrder(List.of(3));
    settle();

    assertEquals(List.of(3, 0, 2), plot().rows().shown());
    assertEquals(1, hands().part(around(at(1_000, 2)), is(0x00aa00)), 0);
  }

  @Test
  public void aCollectiveHasASignAndDetails() throws Exception {
    OtfWriter writer = new OtfWriter(2);
    for (int rank = 0; rank < 2; rank++) {
      writer.enter(rank, 0, "solve").broadcast(rank, 4_000, 2_000).leave(rank, 10_000);
    }
    workbench.open(workbench.write(writer));

    Point sign = new Point(at(4_000, 1).x, rowOf(1).bottom() - 4);
    assertTrue(hands().part(around(sign), TimelineTest::isDark) > 0.25);
    hands().click(sign);
    assertDetails("Collective operation\n", "Duration\t2.000 µs", "Root\tRank 0", "Size\t128 B");
  }

  @Test
  public void opensTheSourceLineFromBesideTheTrace() throws Exception {
    Path file = workbench.write(OtfWriter.ring(2, 1).definedIn("/scratch/run/solver.c", 2));
    Files.writeString(file.resolveSibling("solver.c"), "// first\nvoid solve() {}\n");
    workbench.open(file);

    hands().click(at(3_000, 0));
    follow("solver.c:2");

    assertEquals("solver.c", Workbench.page().getActiveEditor().getTitle());
    Control editor =
        Objects.requireNonNull(Workbench.page().getActiveEditor().getAdapter(Control.class));
    assertEquals("void solve() {}", ((StyledText) editor).getSelectionText());
  }

  @Test
  public void paintsAtTheTimeOffset() throws Exception {
    long offset = 5_000_000_000L;
    Path file = workbench.write(OtfWriter.ring(8, 10));
    workbench.open(file).setTimestampTransform(TimestampTransformFactory.createWithOffset(offset));
    workbench.closeTraces();

    workbench.open(file);
    workbench.zoom(offset + 20_000, offset + 30_000);

    assertEquals(1, hands().part(around(at(25_000, 3)), is(colorOf("solve"))), 0);
    hands().click(at(25_000, 3));
    assertDetails("Start\t5.000020000 s");
  }

  private static Hands hands() {
    return Hands.on(TimelineView.ID);
  }

  private static Plot plot() {
    return timeline().plot().orElseThrow();
  }

  /** The last of its class in the bar above the timeline. */
  private static <T> T toolbarWidget(Class<T> type) {
    List<T> all = Workbench.widgets(timeline().content().getParent().getParent(), type);
    return all.getLast();
  }

  /** The location and the start of the picked item. */
  private static List<Number> picked() {
    Item item = state().item().orElseThrow();
    return List.of(item.location(), item.fromNanos());
  }

  private static StyledText details() {
    return Workbench.widgets(
            ((DetailsView) Workbench.page().findView(DetailsView.ID)).content(), StyledText.class)
        .get(0);
  }

  private static void assertDetails(String... parts) {
    for (String part : parts) {
      assertTrue(details().getText(), details().getText().contains(part));
    }
  }

  private static void follow(String link) {
    assertDetails(link);
    details().setCaretOffset(details().getText().indexOf(link));
    new Hands(details()).press(SWT.CR);
  }

  private static Point at(long nanos, int rank) {
    return between(nanos, rank);
  }

  /** At the mean height of some ranks' rows. */
  private static Point between(long nanos, int... ranks) {
    double y = Arrays.stream(ranks).mapToDouble(plot().rows()::middle).average().orElseThrow();
    return new Point(plot().axis().column(nanos), (int) y);
  }

  private static Box around(Point middle) {
    return new Box(middle.x - 4, middle.y - 4, 9, 9);
  }

  private static Box rowOf(int rank) {
    return new Box(
        plot().box().x(),
        plot().rows().top(rank),
        plot().box().width(),
        plot().rows().height(rank));
  }

  private static Box column(TimeAxis axis, long nanos) {
    return new Box(axis.column(nanos), axis.plot().y(), 1, axis.plot().height());
  }

  private static int colorOf(String name) {
    return Palette.of(Region.of(0, name, "", null));
  }

  private static IntPredicate is(int wanted) {
    return color -> color == wanted;
  }

  private static boolean isDark(int color) {
    return Math.max(color >> 16, Math.max(color >> 8 & 0xff, color & 0xff)) < 130;
  }
}
