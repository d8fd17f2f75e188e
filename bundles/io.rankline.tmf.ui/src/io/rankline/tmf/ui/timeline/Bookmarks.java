package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Selection;
import io.rankline.render.Box;
import io.rankline.render.Palette;
import io.rankline.render.Plot;
import io.rankline.render.Surface;
import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Colors;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Screen;
import io.rankline.tmf.ui.common.ViewState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.RGBA;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.tracecompass.tmf.core.resources.ITmfMarker;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;

/** Trace Compass's bookmarks of the trace in front, which its stock views show too. */
final class Bookmarks {
  private static final RGBA COLOR = new RGBA(200, 30, 120, 80);
  private static final int WIDEST_NAME = 160;

  /** Its times are Trace Compass's. */
  private record Bookmark(IMarker marker, String name, long start, long end) {}

  private final Control canvas;

  Bookmarks(Control canvas) {
    this.canvas = canvas;
    Display display = canvas.getDisplay();
    IResourceChangeListener listener =
        event -> {
          if (event.findMarkerDeltas(IMarker.BOOKMARK, false).length > 0) {
            display.asyncExec(this::redraw);
          }
        };
    ResourcesPlugin.getWorkspace()
        .addResourceChangeListener(listener, IResourceChangeEvent.POST_CHANGE);
    canvas.addListener(
        SWT.Dispose, _ -> ResourcesPlugin.getWorkspace().removeResourceChangeListener(listener));
  }

  void draw(Screen screen, Plot plot, long offsetNanos) {
    int color = Colors.rgb(COLOR.rgb);
    Box box = plot.box();
    for (Bookmark bookmark : all()) {
      Box area =
          Highlights.between(
              plot.axis(),
              bookmark.start - offsetNanos,
              bookmark.end - offsetNanos,
              box.y(),
              box.height());
      if (area.right() > box.x() && area.x() < box.right()) {
        screen.outline(area, 1, color);
        String name = screen.lettering().fit(bookmark.name, Surface.TEXT, WIDEST_NAME);
        int left = Math.max(box.x(), area.x());
        screen.fill(
            new Box(left, 0, (int) screen.lettering().width(name, Surface.TEXT) + 8, 15), color);
        screen.text(name, left + 4, 7, Surface.TEXT, Palette.labelOn(color));
      }
    }
  }

  /**
   * Offers to add a bookmark for the selected range or at an instant, and to remove those there.
   */
  void fill(IMenuManager menu, ViewState state, Selection near) {
    long offset = state.source().timeBase().offsetNanos();
    long middle = near.border(1, 2);
    Selection range = state.selected().orElse(near.between(middle, middle));
    menu.add(
        Actions.of(
            "Add Bookmark...",
            () -> add(range.fromNanos() + offset, range.toNanos() - range.fromNanos())));
    for (Bookmark bookmark : all()) {
      if (bookmark.start - offset <= near.toNanos() && bookmark.end - offset >= near.fromNanos()) {
        menu.add(
            Actions.of(
                "Remove Bookmark " + TimelineMenu.quoted(bookmark.name), () -> remove(bookmark)));
      }
    }
  }

  private void add(long start, long nanos) {
    InputDialog dialog = new InputDialog(canvas.getShell(), "Add Bookmark", "Name:", "", null);
    Optional<IFile> file = file();
    if (file.isPresent() && dialog.open() == Window.OK) {
      try {
        file.get()
            .createMarker(
                IMarker.BOOKMARK,
                Map.of(
                    IMarker.MESSAGE, dialog.getValue(),
                    ITmfMarker.MARKER_TIME, Long.toString(start),
                    ITmfMarker.MARKER_DURATION, Long.toString(nanos),
                    ITmfMarker.MARKER_COLOR, COLOR.toString()));
      } catch (CoreException fault) {
        Dialogs.error("Cannot add the bookmark", fault);
      }
    }
  }

  private static void remove(Bookmark bookmark) {
    try {
      bookmark.marker.delete();
    } catch (CoreException fault) {
      Dialogs.error("Cannot remove the bookmark", fault);
    }
  }

  private static List<Bookmark> all() {
    List<Bookmark> found = new ArrayList<>();
    Optional<IFile> file = file();
    try {
      for (IMarker marker :
          file.isEmpty()
              ? new IMarker[0]
              : file.get().findMarkers(IMarker.BOOKMARK, false, IResource.DEPTH_ZERO)) {
        String time = marker.getAttribute(ITmfMarker.MARKER_TIME, "");
        if (!time.isEmpty()) {
          long one = Long.parseLong(time);
          long other = one + Long.parseLong(marker.getAttribute(ITmfMarker.MARKER_DURATION, "0"));
          String name = marker.getAttribute(IMarker.MESSAGE, "");
          found.add(new Bookmark(marker, name, Math.min(one, other), Math.max(one, other)));
        }
      }
    } catch (CoreException fault) {
      Platform.getLog(Bookmarks.class).log(fault.getStatus());
    }
    return found;
  }

  private static Optional<IFile> file() {
    TmfTraceManager manager = TmfTraceManager.getInstance();
    return Optional.ofNullable(manager.getActiveTrace())
        .map(manager::getTraceEditorFile)
        .filter(IFile::exists);
  }

  private void redraw() {
    if (!canvas.isDisposed()) {
      canvas.redraw();
    }
  }
}
