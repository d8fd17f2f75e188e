package io.rankline.tmf.ui.tests;

import static io.rankline.tmf.ui.tests.Workbench.await;
import static io.rankline.tmf.ui.tests.Workbench.widgets;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import io.rankline.tmf.core.RanklineTrace;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.SummaryView;
import io.rankline.tmf.ui.TraceOpener;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType.TraceElementType;
import org.eclipse.tracecompass.tmf.core.project.model.TraceTypeHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceTypeUIUtils;
import org.eclipse.tracecompass.tmf.ui.views.timegraph.AbstractTimeGraphView;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeGraphEntry;
import org.junit.Rule;
import org.junit.Test;

public class ViewsTest {
  @Rule public final Workbench workbench = new Workbench();

  @Test
  public void theStockViewsReadTheStateSystem() throws Exception {
    workbench.open(workbench.write(OtfWriter.ring(2, 100)));

    for (String id :
        List.of(
            "org.eclipse.linuxtools.tmf.ui.views.callstack",
            "org.eclipse.linuxtools.tmf.ui.views.ssvisualizer")) {
      AbstractTimeGraphView view = (AbstractTimeGraphView) Workbench.page().showView(id);
      await(
          id,
          () -> {
            view.getTimeGraphViewer().expandAll();
            return Arrays.stream(view.getTimeGraphViewer().getExpandedElements())
                .anyMatch(ViewsTest::showsSolve);
          });
      Workbench.page().hideView(view);
    }
  }

  private static boolean showsSolve(ITimeGraphEntry row) {
    List<String> labels = new ArrayList<>();
    if (row.hasTimeEvents()) {
      row.getTimeEventsIterator().forEachRemaining(state -> labels.add(state.getLabel()));
    }
    return labels.contains("solve");
  }

  @Test
  public void saysWhichFileIsMissing() throws Exception {
    Path file = workbench.write(OtfWriter.ring(3, 5));
    Files.delete(file.resolveSibling("run.2.events"));

    workbench.open(file);

    await(
        "the notice",
        () ->
            widgets(TimelineView.ID, CLabel.class).stream()
                .anyMatch(label -> label.getText().contains("files are missing")));
    Workbench.show(SummaryView.ID);
    String summary = widgets(SummaryView.ID, StyledText.class).get(0).getText();
    assertTrue(summary, summary.contains("run.2.events"));
  }

  @Test
  public void saysWhyAFileIsNoTrace() throws Exception {
    Path font = Files.writeString(workbench.newFile("serif.otf").toPath(), "OTTO\0\n\0\0\0\3");
    List<String> said = new ArrayList<>();
    Display display = Display.getCurrent();
    // The dialog runs an event loop of its own, which only a timer can end.
    display.timerExec(
        0,
        new Runnable() {
          @Override
          public void run() {
            for (Shell shell : display.getShells()) {
              if (shell.getText().equals("Cannot open the trace") && shell.isVisible()) {
                widgets(shell, Label.class).forEach(label -> said.add(label.getText()));
                shell.close();
                return;
              }
            }
            display.timerExec(50, this);
          }
        });

    TraceOpener.open(font);

    await("the dialog", () -> !said.isEmpty());
    assertTrue(said.toString(), said.stream().anyMatch(text -> text.startsWith(font + ": ")));
  }

  @Test
  public void eachTraceTypeOpensThePerspective() {
    int types = 0;
    for (TraceTypeHelper type : TmfTraceType.getTraceTypeHelpers()) {
      if (type.getTraceClass() == RanklineTrace.class) {
        types++;
        assertNotNull(
            type.getName() + " lacks its line in the plugin.xml of io.rankline.tmf.ui",
            TmfTraceTypeUIUtils.getTraceUIAttributes(
                type.getTraceTypeId(), TraceElementType.TRACE));
      }
    }
    assertTrue(types >= 2);
  }
}
