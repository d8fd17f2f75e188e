package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.await;
import static io.rankline.tmf.ui.tests.Workbench.state;
import static io.rankline.tmf.ui.tests.Workbench.widgets;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Clocks;
import io.rankline.analysis.Conversion;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.PlatformUI;
import org.junit.Rule;
import org.junit.Test;

/** Rank filters, clocks and sessions. */
public class EditsTest {
  @Rule public final Workbench workbench = new Workbench();

  private static String bar() {
    return User.reads(Workbench.timeline().getParentComposite());
  }

  private static long firstCallOf(int location) {
    Selection row = state().trace().everything().on(List.of(location));
    return state().trace().nextCall(0, row, row.fromNanos(), -1).orElseThrow().call().endNanos();
  }

  @Test
  public void theBarFiltersByRanksOrByName() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(8, 3)));
    Text ranks = widgets(TimelineView.ID, Text.class).get(0);

    ranks.setText("1-7:3");
    ranks.notifyListeners(SWT.DefaultSelection, new Event());
    assertEquals(List.of(1, 4, 7), state().visible().locations());
    assertTrue(bar(), bar().contains("3 of 8 locations"));

    ranks.setText("no such name");
    ranks.notifyListeners(SWT.DefaultSelection, new Event());
    assertEquals(
        Optional.of("The rank filter and the legend hide every location."),
        Workbench.show(TimelineView.ID).explanation());
  }

  @Test
  public void theDialogCombinesRulesAndRefusesASlip() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(8, 3)));

    User.inDialog(
        "Filter Ranks",
        () -> User.command("filter"),
        dialog -> {
          widgets(dialog, Text.class).get(0).setText("2-");
          User.press(dialog, "Add a Rule");
          widgets(dialog, Text.class).get(1).setText("1:x");
          assertFalse(User.button(dialog, "OK").isEnabled());
          assertTrue(User.reads(dialog).contains("not '1:x'"));
          widgets(dialog, Text.class).get(1).setText("1::2");
          assertTrue(User.reads(dialog).contains("3 of 8 locations pass."));
          User.press(dialog, "OK");
        });

    assertEquals(List.of(2, 4, 6), state().everything().locations());
  }

  @Test
  public void aClockIsShiftedStretchedAndUndoneWithAMarkWhileUnsaved() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(2, 3)));

    User.inDialog(
        "Edit Clocks",
        () -> User.command("clocks"),
        dialog -> {
          List<Text> fields = widgets(dialog, Text.class);
          fields.get(0).setText("1");
          fields.get(1).setText("5 parsecs");
          User.press(dialog, "Apply");
          assertTrue(User.reads(dialog).contains("Offset needs a time"));

          fields.get(1).setText("5us");
          fields.get(2).setText("2");
          fields.get(3).setText("1us");
          User.press(dialog, "Apply");
          // The first call ends at 7 µs: 1 + (7 - 1) * 2 + 5.
          assertEquals(List.of(7_000L, 18_000L), List.of(firstCallOf(0), firstCallOf(1)));
          assertTrue("the view grows with the run", state().visible().toNanos() >= 64_000);
          assertTrue(bar(), bar().contains("1 clock edited, unsaved"));

          User.press(dialog, "Undo");
          assertEquals(7_000, firstCallOf(1));
          assertFalse(bar(), bar().contains("unsaved"));
        });
  }

  @Test
  public void unsavedClocksOutliveTheirTraceAndStopTheExit() throws Exception {
    Path file = workbench.write(OtfWriter.ring(2, 3));
    workbench.open(file);
    state().setClocks(Clocks.RECORDED.with(List.of(1), clock -> clock.offset(500)));
    workbench.closeTraces();

    User.inDialog(
        "Unsaved edits",
        () -> assertFalse(PlatformUI.getWorkbench().close()),
        dialog -> {
          assertTrue(User.reads(dialog).contains(file.toString()));
          User.press(dialog, "Go Back");
        });

    workbench.open(file);
    assertEquals(7_500, firstCallOf(1));
  }

  @Test
  public void aColleagueSeesWhatASessionSaved() throws Exception {
    Path mine = workbench.newFolder().toPath();
    workbench.open(OtfWriter.ring(2, 10).write(Files.createDirectory(mine.resolve("small"))));
    state().zoom(1_000, 2_000);
    workbench.open(OtfWriter.ring(8, 10).write(Files.createDirectory(mine.resolve("large"))));
    state().setClocks(Clocks.RECORDED.with(List.of(3), clock -> clock.offset(500)));
    state().setFilter(RankFilter.typed("2-4"));
    state().setOrder(List.of(4, 3));
    state().setDepth(1);
    LegendKey solve = new LegendKey(LegendKey.Kind.REGION, "solve");
    state().editLegend(legend -> legend.change(edits -> edits.rename(solve, "Solver")));
    state().zoom(20_000, 40_000);
    state().select(25_000, 30_000);

    User.willChoose(mine.resolve("slow phase"));
    User.command("saveSession");
    assertFalse(bar(), bar().contains("unsaved"));
    workbench.closeTraces();
    Path theirs = Files.move(mine, mine.resolveSibling("theirs"));
    User.willChoose(theirs.resolve("slow phase.rankline"));
    User.command("openSession");
    await("both traces", () -> ViewStates.all().size() == 2 && state().selected().isPresent());

    assertEquals(theirs.resolve("large/run.otf"), state().trace().info().file());
    assertEquals(new Selection(20_000, 40_000, List.of(4, 3, 2)), state().visible());
    assertEquals(new Selection(25_000, 30_000, List.of(4, 3, 2)), state().focus());
    assertEquals(7_500, firstCallOf(3));
    assertEquals(1, state().depth());
    assertEquals("Solver", state().styles(Theme.LIGHT).regionName(0));
    assertEquals(new Selection(1_000, 2_000, List.of(0, 1)), ViewStates.all().get(0).visible());
  }

  @Test
  public void saveAsWritesTheEditsInEachFormat() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(2, 3)));
    state().setClocks(Clocks.RECORDED.with(List.of(1), clock -> clock.offset(1_000_000)));
    LegendKey solve = new LegendKey(LegendKey.Kind.REGION, "solve");
    state().editLegend(legend -> legend.change(edits -> edits.rename(solve, "Solver")));

    for (String format : Conversion.formats()) {
      Path stem = workbench.newFolder().toPath().resolve("edited");
      User.willChoose(stem);
      User.inDialog(
          "The trace is saved",
          () ->
              User.inDialog(
                  "Save Trace As",
                  () -> User.command("saveAs"),
                  dialog -> {
                    Button option =
                        widgets(dialog, Button.class).get(Conversion.formats().indexOf(format));
                    option.setSelection(true);
                    option.notifyListeners(SWT.Selection, new Event());
                    User.press(dialog, "OK");
                  }),
          report -> assertTrue(User.reads(report).contains(stem + "." + format)));

      Path file = Path.of(stem + "." + format);
      if (format.equals("json")) {
        assertTrue(Files.readString(file).contains("\"Solver\""));
        continue;
      }
      try (Trace written = Traces.open(file)) {
        assertEquals(
            format, "Solver", written.profile(written.everything()).regions().get(0).name());
        assertEquals(format, 1_030_000, written.info().durationNanos(), 1_000);
      }
    }
    assertFalse(bar(), bar().contains("unsaved"));
  }

  @Test
  public void saysWhatIsWrongWithASession() throws Exception {
    Path file = Files.writeString(workbench.newFile("cut.rankline").toPath(), "{\"format\": ");
    User.willChoose(file);
    User.inDialog(
        "Cannot open the session",
        () -> User.command("openSession"),
        dialog -> assertTrue(User.reads(dialog).contains(file + ": is damaged")));
  }
}
