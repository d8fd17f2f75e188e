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
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType.TraceElementType;
import org.eclipse.tracecompass.tmf.core.project.model.TraceTypeHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceTypeUIUtils;
import org.junit.Rule;
import org.junit.Test;

public class ViewsTest {
  @Rule public final Workbench workbench = new Workbench();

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
    User.inDialog(
        "Cannot open the trace",
        () -> TraceOpener.open(font),
        dialog -> assertTrue(User.reads(dialog), User.reads(dialog).contains(font + ": ")));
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
