package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.await;
import static io.rankline.tmf.ui.tests.Workbench.state;
import static io.rankline.tmf.ui.tests.Workbench.widgets;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Call;
import io.rankline.analysis.PlacedCall;
import io.rankline.analysis.Selection;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.common.ActiveTraceView;
import io.rankline.tmf.ui.common.Asker;
import io.rankline.tmf.ui.common.Colors;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.junit.Rule;
import org.junit.Test;

/** What all views have in common, and what there is before a trace is open. */
public class EveryViewTest {
  @Rule public final Workbench workbench = new Workbench();

  private void openAndPickACall() throws IOException {
    OtfWriter run = OtfWriter.ring(4, 10);
    workbench.open(workbench.write(run.sample(0, 100_000, 1).sample(0, 110_000, 9)));
    state().pick(Optional.of(new Item.OfCall(new PlacedCall(0, 1, new Call(0, 0, 7_000)))));
  }

  private static void export(ActiveTraceView view, String entry, Path file) {
    assertEquals(view.getPartName(), Optional.empty(), view.explanation());
    User.willChoose(file);
    User.choose(view.getViewSite().getActionBars().getMenuManager(), entry);
  }

  @Test
  public void savesAPictureOfTheTimelineFromItsMenu() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(4, 2)));
    ActiveTraceView timeline = Workbench.show(TimelineView.ID);
    Path file = workbench.getRoot().toPath().resolve("timeline.png");
    int solve = state().styles(Theme.LIGHT).regionColor(0);
    double onScreen = Workbench.share(Workbench.screenshot(timeline.content()), solve);

    export(timeline, "Export as Picture...", file);

    ImageData picture = new ImageData(file.toString());
    assertEquals(timeline.content().getSize(), new Point(picture.width, picture.height));
    assertTrue("solve covers " + onScreen, onScreen > 0.05);
    assertEquals(onScreen, Workbench.share(picture, solve), 0.01);
    Workbench.settle();
    assertEquals(onScreen, Workbench.share(Workbench.screenshot(timeline.content()), solve), 0.01);
  }

  @Test
  public void eachViewExportsAPictureAndATable() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(2, 5)));
    openAndPickACall();
    for (String id : Workbench.traceViews()) {
      ActiveTraceView view = Workbench.show(id);
      Path picture = workbench.getRoot().toPath().resolve(id + ".png");
      Path table = workbench.getRoot().toPath().resolve(id + ".csv");

      export(view, "Export as Picture...", picture);
      export(view, "Export as CSV...", table);

      ImageData pixels = new ImageData(picture.toString());
      int middle =
          Colors.rgb(pixels.palette.getRGB(pixels.getPixel(pixels.width / 2, pixels.height / 2)));
      assertTrue(id + " is blank", Workbench.share(pixels, middle) < 0.99);
      await("the table of " + id, () -> table.toFile().length() > 0);
      assertTrue(id, Files.readAllLines(table).size() > 1);
    }
  }

  @Test
  public void eachViewSaysThatNoTraceIsOpen() throws Exception {
    openAndPickACall();
    workbench.closeTraces();
    for (String id : Workbench.traceViews()) {
      assertEquals(id, Optional.of(Texts.NO_TRACE), Workbench.show(id).explanation());
    }
  }

  @Test
  public void aQueryRunsOffTheUiThreadAndTheNextCancelsIt() throws Exception {
    openAndPickACall();
    Asker asker = new Asker(Workbench.timeline().getParentComposite());
    Selection all = state().everything();
    List<String> happened = new CopyOnWriteArrayList<>();

    asker.ask(
        state().trace(),
        trace -> {
          happened.add(Display.getCurrent() == null ? "started" : "started on the UI thread");
          try {
            while (true) {
              trace.profile(all);
            }
          } catch (CancellationException stale) {
            happened.add("cancelled");
            return "the stale answer";
          }
        },
        happened::add);
    await("the first query", () -> !happened.isEmpty());
    asker.ask(state().trace(), trace -> "the new answer", happened::add);
    await("both queries", () -> happened.size() >= 3 && !asker.isBusy());

    assertEquals(Set.of("started", "cancelled", "the new answer"), Set.copyOf(happened));
  }

  @Test
  public void theStartPageOpensTheExample() throws Exception {
    User.press(Workbench.show(TimelineView.ID).getParentComposite(), "Open the Example");

    await("the example", () -> ViewStates.active().isPresent());
    assertEquals(8, state().definitions().locations().size());
  }

  @Test
  public void theHelpShowsEachPageWithoutItsMarkup() {
    User.command("help");
    Shell window = Workbench.page().getWorkbenchWindow().getShell();
    Combo pages =
        widgets(window, Combo.class).stream()
            .filter(combo -> combo.indexOf("Tutorial") >= 0)
            .findAny()
            .orElseThrow();
    StyledText text = widgets(pages.getParent(), StyledText.class).get(0);
    for (String page : pages.getItems()) {
      User.choose(pages, page);
      assertTrue(page, text.getCharCount() > 500);
      for (String markup : List.of("**", "| ---", "](", "```", "## ")) {
        assertFalse(page + " holds " + markup, text.getText().contains(markup));
      }
    }
  }
}
