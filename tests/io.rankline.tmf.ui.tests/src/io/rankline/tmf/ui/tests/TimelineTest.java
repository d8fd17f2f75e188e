package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.await;
import static io.rankline.tmf.ui.tests.Workbench.timeline;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.render.Palette;
import io.rankline.tmf.core.RanklineTrace;
import io.rankline.tmf.core.tests.OtfWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.tracecompass.tmf.core.synchronization.TimestampTransformFactory;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.TimeGraphViewer;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ILinkEvent;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeGraphEntry;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.widgets.TimeGraphControl;
import org.junit.Rule;
import org.junit.Test;

/** Looks at the pixels that reach the screen. */
public class TimelineTest {
  @Rule public final Workbench workbench = new Workbench();

  @Test
  public void paintsStatesAndArrowsWithoutReadingTheEvents() throws Exception {
    RanklineTrace trace = workbench.open(workbench.write(OtfWriter.ring(8, 10_000)));
    assertEquals(640_000, trace.getNbEvents());

    // Zoomed out, MPI is nowhere the dominant kind, and must still get its 30% of each row.
    await("bundles", () -> control().getArrows().size() > 10);
    await("computation", () -> part(rowOf(3), is(Palette.of(RegionKind.COMPUTATION))) > 0.4);
    double mpi = part(rowOf(3), is(Palette.of(RegionKind.MPI)));
    double computation = part(rowOf(3), is(Palette.of(RegionKind.COMPUTATION)));
    assertEquals(0.3, mpi / (mpi + computation), 0.05);
    assertTrue("the bundles hide the row", mpi + computation > 0.6);

    workbench.zoom(50_000_000, 50_010_000);
    await("one arrow a rank", () -> control().getArrows().size() == 8);
    await("solve", () -> part(around(50_005_000, 3, 0), is(colorOf(trace, "solve"))) == 1);
    await("receive", () -> part(around(50_009_800, 3, 0), is(colorOf(trace, "MPI_Recv"))) == 1);
    // Halfway along the message from rank 3 to rank 4.
    await("an arrow", () -> part(around(50_008_500, 3, 0.5), TimelineTest::isDark) > 0);
    assertEquals(0, part(around(50_005_000, 3, 0.5), TimelineTest::isDark), 0);
    assertTrue("a label", part(around(50_000_150, 3, 0), TimelineTest::isDark) > 0);

    ILinkEvent arrow = control().getArrows().get(0);
    assertEquals(
        Map.of("Size", "64 B", "Tag", "7"),
        control().getTimeGraphProvider().getEventHoverToolTipInfo(arrow));
    await("the events table", () -> trace.eventsRead() > 0);
    assertTrue(trace.eventsRead() + " events were read", trace.eventsRead() <= 10_000);
  }

  @Test
  public void paintsAtTheTimeOffset() throws Exception {
    long offset = 5_000_000_000L;
    Path file = workbench.write(OtfWriter.ring(8, 10));
    workbench.open(file).setTimestampTransform(TimestampTransformFactory.createWithOffset(offset));
    workbench.closeTraces();

    RanklineTrace moved = workbench.open(file);
    workbench.zoom(offset + 20_000, offset + 30_000);

    await("solve", () -> part(around(offset + 25_000, 3, 0), is(colorOf(moved, "solve"))) == 1);
    await("an arrow", () -> part(around(offset + 28_500, 3, 0.5), TimelineTest::isDark) > 0);
  }

  @Test
  public void holdsOnlyTheRowsOnTheScreen() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(4096, 2)));
    TimeGraphViewer viewer = timeline().getTimeGraphViewer();
    ITimeGraphEntry[] rows = viewer.getExpandedElements();
    assertEquals(4096, rows.length);
    await("the first row", () -> hasSpans(rows[0]));

    viewer.setTopIndex(3000);

    await("a far row", () -> hasSpans(rows[3005]));
    assertFalse(hasSpans(rows[0]));
    assertTrue(Arrays.stream(rows).filter(TimelineTest::hasSpans).count() < 100);
  }

  private static boolean hasSpans(ITimeGraphEntry row) {
    return row.getTimeEventsIterator().hasNext();
  }

  private static TimeGraphControl control() {
    return timeline().getTimeGraphViewer().getTimeGraphControl();
  }

  private static Rectangle rowOf(int rank) {
    Rectangle row = control().getItemBounds(control().getExpandedElement(rank));
    int names = timeline().getTimeGraphViewer().getNameSpace();
    return new Rectangle(names, row.y, row.width - names, row.height);
  }

  /** A small square at a time, some part of a row's height below the middle of a rank's row. */
  private static Rectangle around(long nanos, int rank, double rowsBelow) {
    Rectangle row = rowOf(rank);
    int y = row.y + (int) ((0.5 + rowsBelow) * row.height);
    return new Rectangle(control().getXForTime(nanos) - 4, y - 4, 9, 9);
  }

  private static int colorOf(RanklineTrace trace, String name) {
    Region region =
        trace.queries().definitions().regions().stream()
            .filter(candidate -> candidate.name().equals(name))
            .findFirst()
            .orElseThrow();
    return Palette.of(region);
  }

  private static IntPredicate is(int wanted) {
    return color -> color == wanted;
  }

  private static boolean isDark(int color) {
    return Math.max(color >> 16, Math.max(color >> 8 & 0xff, color & 0xff)) < 110;
  }

  /** The part of an area's pixels that have some colour. */
  private static double part(Rectangle area, IntPredicate wanted) {
    ImageData screen = Workbench.screenshot(control());
    int found = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
      for (int x = area.x; x < area.x + area.width; x++) {
        RGB color = screen.palette.getRGB(screen.getPixel(x, y));
        found += wanted.test(color.red << 16 | color.green << 8 | color.blue) ? 1 : 0;
      }
    }
    return (double) found / (area.width * area.height);
  }
}
