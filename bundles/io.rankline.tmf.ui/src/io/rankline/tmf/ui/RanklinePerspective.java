package io.rankline.tmf.ui;

import io.rankline.tmf.ui.help.HelpView;
import java.util.List;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;

/**
 * The overview and the timeline share the left with the sums over the visible range. On the right
 * are the findings, the details and the events, whose tabs switch between traces.
 */
public final class RanklinePerspective implements IPerspectiveFactory {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.perspective";

  private static final String VIEWS = "io.rankline.views.";

  @Override
  public void createInitialLayout(IPageLayout layout) {
    String events = layout.getEditorArea();
    IFolderLayout timeline = layout.createFolder("timeline", IPageLayout.LEFT, 0.75f, events);
    place(layout, timeline, "timeline");
    IFolderLayout sums = layout.createFolder("sums", IPageLayout.BOTTOM, 0.66f, "timeline");
    place(layout, sums, "profile", "calltree", "histogram");
    sums.addPlaceholder(VIEWS + "compare");
    layout.addShowViewShortcut(VIEWS + "compare");
    place(
        layout,
        layout.createFolder("charts", IPageLayout.RIGHT, 0.6f, "sums"),
        "communication",
        "counters");
    place(layout, layout.createFolder("overview", IPageLayout.TOP, 0.22f, "timeline"), "overview");

    IFolderLayout legend = layout.createFolder("legend", IPageLayout.TOP, 0.78f, events);
    place(layout, legend, "findings", "legend");
    legend.addPlaceholder(HelpView.ID);
    legend.addPlaceholder(IPageLayout.ID_PROJECT_EXPLORER);
    place(
        layout,
        layout.createFolder("details", IPageLayout.BOTTOM, 0.56f, "legend"),
        "details",
        "summary");

    // Stock views are wide, and want the timeline's place.
    List.of(
            "org.eclipse.linuxtools.tmf.ui.views.callstack",
            "org.eclipse.linuxtools.tmf.ui.views.ssvisualizer",
            "org.eclipse.linuxtools.tmf.ui.views.statistics",
            "org.eclipse.tracecompass.internal.analysis.timing.ui.flamegraph.flamegraphView")
        .forEach(timeline::addPlaceholder);
    layout.addShowViewShortcut(IPageLayout.ID_PROJECT_EXPLORER);
  }

  private static void place(IPageLayout layout, IFolderLayout folder, String... views) {
    for (String view : views) {
      folder.addView(VIEWS + view);
      layout.addShowViewShortcut(VIEWS + view);
    }
  }
}
