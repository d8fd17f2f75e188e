package io.rankline.tmf.ui.overview;

import io.rankline.analysis.KindShares;
import io.rankline.analysis.Profile;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.RegionKind;
import io.rankline.render.Box;
import io.rankline.render.FittedRows;
import io.rankline.render.Look;
import io.rankline.render.Plot;
import io.rankline.render.Rows;
import io.rankline.render.StatePainter;
import io.rankline.render.Surface;
import io.rankline.render.TimeAxis;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Sheet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.swt.graphics.Point;

/**
 * The whole run twice, side by side: what each rank does, and the share of ranks in each kind.
 *
 * @param totals the exact part of all time in regions that each kind has
 */
record Overview(
    Plot plot,
    StatePainter thumbnail,
    TimeAxis sharesAxis,
    KindShares shares,
    Map<RegionKind, Double> totals) {
  private static final int MARGIN = 8;
  private static final int KEY_WIDTH = 166;
  private static final int KEY_LINE = 16;
  private static final int SWATCH = 10;
  private static final int GAP = 24;
  private static final double THUMBNAIL_PART = 0.55;

  /** All that an overview depends on. */
  record Question(Selection everything, Point size, Look look) {}

  static Overview of(Trace trace, Question question) {
    Selection rows = question.everything().on(Rows.drawn(trace, question.everything().locations()));
    int width = Math.max(2 * GAP, question.size().x - 2 * MARGIN - KEY_WIDTH - GAP);
    int height = Math.max(KEY_LINE, question.size().y - MARGIN - TimeAxis.HEIGHT);
    Box left = new Box(MARGIN, MARGIN, (int) (THUMBNAIL_PART * width), height);
    Box right = new Box(left.right() + GAP, MARGIN, width - left.width(), height);
    int locations = trace.definitions().locations().size();
    FittedRows fitted =
        new FittedRows(rows.locations(), FittedRows.outliers(trace, rows, left), left, locations);
    Plot plot = new Plot(new TimeAxis(rows, left), fitted.rows(), question.look());
    return new Overview(
        plot,
        new StatePainter(trace, plot),
        new TimeAxis(rows, right),
        trace.kindShares(rows, right.width()),
        totals(trace, rows));
  }

  private static Map<RegionKind, Double> totals(Trace trace, Selection rows) {
    Profile profile = trace.profile(rows);
    double all = profile.seconds();
    Map<RegionKind, Double> totals = profile.secondsByKind(trace.definitions().regions());
    totals.replaceAll((_, seconds) -> seconds / all);
    return totals;
  }

  /** The thumbnail's axis, and that of the shares. */
  List<TimeAxis> axes() {
    return List.of(plot.axis(), sharesAxis);
  }

  /** Such as "MPI 30.0%", for each kind that occurs. */
  List<String> key() {
    return totals.entrySet().stream()
        .map(total -> total.getKey().label() + " " + Units.percent(total.getValue()))
        .toList();
  }

  void draw(Surface surface, long offsetNanos) {
    Look look = plot.look();
    thumbnail.draw(surface);
    Box box = sharesAxis.plot();
    for (int x = 0; x < shares.width(); x++) {
      double below = 0;
      for (RegionKind kind : RegionKind.values()) {
        int bottom = box.bottom() - (int) Math.round(below * box.height());
        below = Math.min(1, below + shares.share(kind, x));
        int top = box.bottom() - (int) Math.round(below * box.height());
        if (top < bottom) {
          surface.fill(new Box(box.x() + x, top, 1, bottom - top), look.kindColor(kind));
        }
      }
    }
    for (TimeAxis axis : axes()) {
      axis.shifted(offsetNanos).draw(surface, axis.plot().right() + GAP / 2, look);
    }
    int pitch = Math.min(KEY_LINE, (box.height() + TimeAxis.HEIGHT) / Math.max(1, totals.size()));
    int middle = box.y() + SWATCH / 2;
    int left = box.right() + 2 * MARGIN;
    Iterator<String> words = key().iterator();
    for (RegionKind kind : totals.keySet()) {
      surface.fill(new Box(left, middle - SWATCH / 2, SWATCH, SWATCH), look.kindColor(kind));
      surface.text(words.next(), left + SWATCH + 4, middle, Surface.TEXT, look.ink());
      middle += pitch;
    }
  }

  /** The shares of the kinds in each column. */
  Sheet sheet() {
    List<String> columns = new ArrayList<>(List.of("start_seconds", "end_seconds"));
    totals.keySet().forEach(kind -> columns.add(kind.name().toLowerCase(Locale.ROOT) + "_share"));
    Selection run = plot.on(List.of());
    List<List<Double>> rows = new ArrayList<>();
    for (int x = 0; x < shares.width(); x++) {
      List<Double> row =
          new ArrayList<>(
              List.of(
                  run.border(x, shares.width()) / 1e9, run.border(x + 1, shares.width()) / 1e9));
      for (RegionKind kind : totals.keySet()) {
        row.add(shares.share(kind, x));
      }
      rows.add(row);
    }
    return new Sheet(columns, rows);
  }
}
