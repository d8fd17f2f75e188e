package io.rankline.tmf.ui;

import io.rankline.tmf.ui.profile.ProfileView;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.util.List;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;

/** The timeline across the top; below it the summary, the events table and the profile. */
public final class RanklinePerspective implements IPerspectiveFactory {
  /** The id in plugin.xml. */
  public static final String ID = "io.rankline.perspective";

  @Override
  public void createInitialLayout(IPageLayout layout) {
    String events = layout.getEditorArea();
    layout.createFolder("top", IPageLayout.TOP, 0.65f, events).addView(TimelineView.ID);
    IFolderLayout left = layout.createFolder("left", IPageLayout.LEFT, 0.21f, events);
    left.addView(SummaryView.ID);
    left.addView(IPageLayout.ID_PROJECT_EXPLORER);
    layout.createFolder("middle", IPageLayout.LEFT, 0.54f, events).addView(ProfileView.ID);
    List.of(TimelineView.ID, ProfileView.ID, SummaryView.ID, IPageLayout.ID_PROJECT_EXPLORER)
        .forEach(layout::addShowViewShortcut);
  }
}
