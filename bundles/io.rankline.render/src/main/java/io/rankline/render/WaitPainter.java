package io.rankline.render;

import io.rankline.analysis.Trace;
import io.rankline.analysis.WaitKind;
import io.rankline.analysis.WaitRow;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Hatches the part of each call that waits. Where a column holds many calls, the hatching rises
 * from the foot of the row by the share of the waiting, over the bar of the calls that wait.
 */
public final class WaitPainter implements Layer {
  /** In lower rows, a hatch would be a mere change of colour. */
  private static final int LOWEST_ROW = 4;

  private static final int SPACING = 6;
  private static final int SPARSE_SPACING = 14;
  private static final double OPACITY = 0.75;

  private final Plot plot;
  private final Map<Integer, List<WaitRow.Span>> spans = new HashMap<>();
  private final List<Line2D> lines = new ArrayList<>();
  private final boolean tooThin;
  private boolean dense;
  private boolean sparse;

  /** Makes the queries. The first by a trace's clocks reads all of it. */
  public WaitPainter(Trace trace, Plot plot) {
    this.plot = plot;
    List<Integer> roomy = new ArrayList<>();
    for (Rows.Band band : plot.rows().bands()) {
      if (band.level() == Trace.INNERMOST
          && band.height() >= LOWEST_ROW * band.locations().size()) {
        roomy.addAll(band.locations());
      }
    }
    tooThin = roomy.size() < plot.rows().shown().size();
    if (!roomy.isEmpty()) {
      for (WaitRow row : trace.waits(plot.on(roomy), plot.box().width())) {
        spans.put(row.location(), row.spans());
        dense |= hatch(row, true);
        sparse |= hatch(row, false);
      }
    }
  }

  /** The wait of a location that holds an instant, in words, if it stands alone in its pixels. */
  public Optional<String> describe(int location, long nanos) {
    return spans.getOrDefault(location, List.of()).stream()
        .filter(span -> span.share() >= 1 && span.startNanos() <= nanos && nanos < span.endNanos())
        .findFirst()
        .map(WaitPainter::words);
  }

  private static String words(WaitRow.Span span) {
    String length = Units.seconds((double) (span.endNanos() - span.startNanos()) / 1e9);
    return span.kind() == WaitKind.UNKNOWN
        ? "Blocked for " + length + "; the records do not tell why"
        : "Waits " + length + ": " + span.kind().label();
  }

  @Override
  public void draw(Surface surface) {
    surface.lines(lines, Canvas.PAPER, OPACITY);
  }

  @Override
  public boolean liesOnCalls() {
    return true;
  }

  @Override
  public String describe() {
    if (tooThin) {
      return "thin rows show no waiting";
    }
    if (sparse) {
      return dense ? "hatched: waiting (thinly: inferred)" : "hatched: may be waiting";
    }
    return dense ? "hatched: waiting" : "";
  }

  /** Adds the lines for the known waits or for the others, and says whether there are any. */
  private boolean hatch(WaitRow row, boolean known) {
    double[] shares = shares(row, known);
    int height = plot.rows().height(row.location());
    int foot = plot.rows().top(row.location()) + height;
    int spacing = known ? SPACING : SPARSE_SPACING;
    int before = lines.size();
    // All rows share one lattice of diagonals.
    for (int start = -height - Math.floorMod(foot - height, spacing);
        start < shares.length;
        start += spacing) {
      int first = -1;
      for (int rise = 0; rise <= height; rise++) {
        int column = start + rise;
        boolean inside =
            rise < height
                && column >= 0
                && column < shares.length
                && rise + 0.5 < shares[column] * height;
        if (inside && first < 0) {
          first = rise;
        } else if (!inside && first >= 0) {
          int left = plot.box().x() + start;
          lines.add(new Line2D.Double(left + first, foot - first, left + rise, foot - rise));
          first = -1;
        }
      }
    }
    return lines.size() > before;
  }

  /** The part of each column that waits. */
  private double[] shares(WaitRow row, boolean known) {
    double[] shares = new double[plot.box().width()];
    for (WaitRow.Span span : row.spans()) {
      if (known == (span.kind() != WaitKind.UNKNOWN)) {
        double from = Math.max(0, plot.axis().x(span.startNanos()) - plot.box().x());
        double to = Math.min(shares.length, plot.axis().x(span.endNanos()) - plot.box().x());
        for (int column = (int) from; column < to; column++) {
          shares[column] += span.share() * (Math.min(to, column + 1) - Math.max(from, column));
        }
      }
    }
    return shares;
  }
}
