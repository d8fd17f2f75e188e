package io.rankline.tmf.ui.timeline;

import io.rankline.tmf.ui.common.Colors;
import java.util.Map;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.StateItem;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.TimeGraphPresentationProvider;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.TimeGraphViewer;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeEvent;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeGraphEntry;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.widgets.TimeGraphColorScheme;
import org.jspecify.annotations.Nullable;

/** Takes the painting of spans and arrows from the time graph, and words their tooltips. */
@SuppressWarnings("NullAway.Init") // Nothing is painted before the view has attached its viewer.
final class TimelinePresentation extends TimeGraphPresentationProvider {
  private static final int LOWEST_ROW_FOR_PLAIN_FONT = 19;
  private static final int SASH_WIDTH = 2;

  private final RowPainter rows = new RowPainter();
  private TimeGraphViewer viewer;

  TimelinePresentation() {
    super("Location");
  }

  void attach(TimeGraphViewer painted) {
    viewer = painted;
    viewer.getControl().addDisposeListener(event -> rows.dispose());
  }

  @Override
  public StateItem[] getStateTable() {
    return new StateItem[0];
  }

  @Override
  public int getStateTableIndex(ITimeEvent event) {
    return INVISIBLE;
  }

  @Override
  public void postDrawEntry(ITimeGraphEntry entry, Rectangle bounds, GC gc) {
    Axis axis = Axis.of(viewer);
    if (entry instanceof LocationEntry row && !axis.isEmpty()) {
      // The time graph scales its font with the rows, which suits low rows only.
      if (bounds.height >= LOWEST_ROW_FOR_PLAIN_FONT) {
        gc.setFont(viewer.getControl().getFont());
      }
      paintName(gc, row, bounds);
      rows.paint(gc, row, bounds, axis, background());
    }
  }

  /** Covers the name that the time graph has painted in its own font. */
  private void paintName(GC gc, LocationEntry row, Rectangle bounds) {
    TimeGraphColorScheme colors = viewer.getTimeGraphControl().getColorScheme();
    boolean selected = row == viewer.getSelection();
    Rectangle box = new Rectangle(0, bounds.y, bounds.x - SASH_WIDTH, bounds.height);
    gc.setBackground(colors.getBkColor(selected, viewer.isInFocus(), true));
    gc.setForeground(colors.getFgColor(selected, viewer.isInFocus()));
    gc.fillRectangle(box);
    RowPainter.paintText(gc, row.getName(), box);
  }

  @Override
  public void postDrawControl(Rectangle bounds, GC gc) {
    rows.endFrame();
    Axis axis = Axis.of(viewer);
    if (!axis.isEmpty()) {
      Rectangle area = new Rectangle(viewer.getNameSpace(), 0, axis.pixels(), bounds.height);
      ArrowPainter.paint(gc, viewer.getTimeGraphControl(), area, axis, background());
    }
  }

  private int background() {
    return Colors.rgb(
        viewer.getTimeGraphControl().getColorScheme().getColor(TimeGraphColorScheme.BACKGROUND));
  }

  @Override
  public @Nullable String getEventName(ITimeEvent event) {
    if (event instanceof Span span) {
      return span.isExact()
          ? span.region().name()
          : "short calls, with the most time in " + span.region().name();
    }
    return null;
  }

  @Override
  public Map<String, String> getEventHoverToolTipInfo(ITimeEvent event) {
    if (event instanceof ArrowLink arrow) {
      return arrow.details();
    }
    return event instanceof Span span ? span.details() : Map.of();
  }

  @Override
  public Map<String, String> getEventHoverToolTipInfo(ITimeEvent event, long hoverTime) {
    return getEventHoverToolTipInfo(event);
  }
}
