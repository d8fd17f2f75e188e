package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.settle;
import static io.rankline.tmf.ui.tests.Workbench.state;
import static io.rankline.tmf.ui.tests.Workbench.widgets;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Traces;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.legend.LegendView;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

public class LegendTest {
  @Rule public final Workbench workbench = new Workbench();

  private Path file;
  private ActiveTraceView legend;

  /** Two ranks, in which "main" runs for 100 µs and calls "solve" for 70 of them. */
  @Before
  public void open() throws Exception {
    OtfWriter run = new OtfWriter(2);
    for (int rank = 0; rank < 2; rank++) {
      run.enter(rank, 0, "main")
          .enter(rank, 10_000, "solve")
          .leave(rank, 80_000)
          .leave(rank, 100_000);
    }
    file = workbench.write(run);
    workbench.open(file);
    legend = Workbench.show(LegendView.ID);
  }

  private static Table table() {
    settle();
    return widgets(LegendView.ID, Table.class).get(0);
  }

  private static List<String> lines() {
    return Arrays.stream(table().getItems())
        .map(item -> item.getText(2) + (item.getChecked() ? "" : " (hidden)"))
        .toList();
  }

  private static void uncheck(int line) {
    Event click = new Event();
    click.item = table().getItem(line);
    click.detail = SWT.CHECK;
    table().getItem(line).setChecked(false);
    table().notifyListeners(SWT.Selection, click);
  }

  private static void rename(int line, String name) {
    table().select(line);
    Event key = new Event();
    key.keyCode = SWT.F2;
    User.inDialog(
        "Rename",
        () -> table().notifyListeners(SWT.KeyDown, key),
        dialog -> {
          widgets(dialog, Text.class).get(0).setText(name);
          User.press(dialog, "OK");
        });
  }

  private static double longestExclusiveSeconds() {
    return state().trace().profile(state().everything()).regions().get(0).exclusiveSeconds();
  }

  @Test
  public void aHiddenRegionFoldsIntoItsCallerUntilItIsUndone() {
    assertEquals(List.of("solve", "main"), lines());

    uncheck(0);
    assertEquals(List.of("solve (hidden)", "main"), lines());
    assertEquals(200e-6, longestExclusiveSeconds(), 1e-12);

    User.choose(legend.getViewSite().getActionBars().getToolBarManager(), "Undo");
    assertEquals(List.of("solve", "main"), lines());
    assertEquals(140e-6, longestExclusiveSeconds(), 1e-12);
  }

  @Test
  public void editsSurviveClosingAndARebuiltIndex() throws Exception {
    rename(0, "Solver");
    uncheck(1);
    workbench.closeTraces();
    Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
    assertFalse(Traces.isIndexed(file));

    workbench.open(file);

    assertEquals(List.of("Solver", "main (hidden)"), lines());
  }

  @Test
  public void theTimelineTakesANewColour() throws Exception {
    int magenta = 0xff00ff;
    Control timeline = Workbench.show(TimelineView.ID).content();
    assertEquals(0, Workbench.share(Workbench.screenshot(timeline), magenta), 0);

    LegendKey solve = new LegendKey(LegendKey.Kind.REGION, "solve");
    state().editLegend(editor -> editor.change(edits -> edits.recolor(List.of(solve), magenta)));
    settle();

    assertTrue(Workbench.share(Workbench.screenshot(timeline), magenta) > 0.05);
  }

  @Test
  public void searchesHidesProcessesAndSaysWhyASectionIsEmpty() {
    Text search = widgets(LegendView.ID, Text.class).get(0);
    search.setText("MA");
    assertEquals(List.of("main"), lines());

    search.setText("");
    Combo section = widgets(LegendView.ID, Combo.class).get(0);
    User.choose(section, "Processes");
    uncheck(0);
    assertEquals(List.of("Rank 0 (hidden)", "Rank 1"), lines());
    assertEquals(List.of(1), state().everything().locations());

    User.choose(section, "Messages");
    settle();
    assertEquals(Optional.of("This trace records no messages."), legend.explanation());
    User.choose(section, "Regions");
  }
}
