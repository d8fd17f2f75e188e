package io.rankline.tmf.ui.timeline;

import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.render.Palette;
import io.rankline.render.Units;
import io.rankline.tmf.core.RanklineAnalysis;
import io.rankline.tmf.ui.common.Colors;
import io.rankline.tmf.ui.common.Texts;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/** The line under the timeline: the colour of each kind in the trace, and what the arrows mean. */
final class Footer extends Canvas {
  private static final int MARGIN = 4;

  private List<RegionKind> kinds = List.of();
  private String note = Texts.NO_TRACE;

  Footer(Composite parent) {
    super(parent, SWT.DOUBLE_BUFFERED);
    addPaintListener(event -> paint(event.gc));
  }

  void showTraces(List<RanklineAnalysis> analyses) {
    kinds =
        analyses.stream()
            .flatMap(analysis -> analysis.source().queries().definitions().regions().stream())
            .map(Region::kind)
            .distinct()
            .sorted()
            .toList();
    note = analyses.isEmpty() ? Texts.NO_TRACE : "";
    redraw();
  }

  void showArrows(List<ArrowLink> arrows) {
    long messages = arrows.stream().mapToLong(ArrowLink::count).sum();
    note = messages == 0 ? "" : "Messages on these rows: " + Units.count(messages);
    if (messages > arrows.size()) {
      note += ", as " + Units.count(arrows.size()) + " bundles. Zoom in to see each.";
    }
    redraw();
  }

  @Override
  public Point computeSize(int widthHint, int heightHint, boolean changed) {
    GC gc = new GC(this);
    int height = gc.getFontMetrics().getHeight() + 2 * MARGIN;
    gc.dispose();
    return new Point(Math.max(0, widthHint), height);
  }

  private void paint(GC gc) {
    int side = gc.getFontMetrics().getHeight() - MARGIN;
    int x = 2 * MARGIN;
    for (RegionKind kind : kinds) {
      gc.setBackground(Colors.of(Palette.of(kind)));
      gc.fillRectangle(x, MARGIN + MARGIN / 2, side, side);
      x += side + MARGIN;
      gc.drawString(kind.label(), x, MARGIN, true);
      x += gc.stringExtent(kind.label()).x + 4 * MARGIN;
    }
    int right = getClientArea().width - 2 * MARGIN - gc.stringExtent(note).x;
    gc.drawString(note, kinds.isEmpty() ? x : Math.max(x, right), MARGIN, true);
  }
}
