package io.rankline.cli;

import io.rankline.analysis.MessageMatrix;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.render.Box;
import io.rankline.render.Look;
import io.rankline.render.PictureFormat;
import io.rankline.render.TimelinePicture;
import io.rankline.render.charts.MatrixChart;
import io.rankline.render.charts.Measure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The pictures of a report, as SVG, whose text stays sharp on paper. Their sizes bound the page's:
 * even a timeline of pure noise takes under 2.5 MB in it.
 */
record ReportPictures(Trace trace, Selection selection) {
  static final int MATRIX_CELLS = 64;

  private static final int WIDTH = 960;
  private static final int TALLEST_TIMELINE = 600;
  private static final int TALLEST_CLOSE_UP = 330;
  private static final int MOST_CLOSE_UP_ROWS = 8;
  private static final int TALLEST_MATRIX = 376;
  private static final int MATRIX_ROW = 48;

  ByteArrayOutputStream timeline() throws IOException {
    boolean all = selection.equals(trace.everything());
    return draw(selection, all ? "The whole run" : "The chosen part of the run", TALLEST_TIMELINE);
  }

  /** An instance of a delay, with what comes before and after it, and the rows around it. */
  ByteArrayOutputStream closeUp(Selection example) throws IOException {
    Selection all = trace.everything();
    Set<Integer> rows = new TreeSet<>();
    int reach = all.locations().size() <= MOST_CLOSE_UP_ROWS ? MOST_CLOSE_UP_ROWS : 1;
    for (int location : example.locations()) {
      int end = Math.min(all.locations().size(), location + reach + 1);
      rows.addAll(all.locations().subList(Math.max(0, location - reach), end));
    }
    long margin = (example.toNanos() - example.fromNanos()) / 2;
    Selection around =
        new Selection(
            Math.max(all.fromNanos(), example.fromNanos() - margin),
            Math.min(all.toNanos(), example.toNanos() + margin),
            List.copyOf(rows));
    return draw(around, "The first culprit at its worst", TALLEST_CLOSE_UP);
  }

  ByteArrayOutputStream matrix(MessageMatrix matrix, Measure measure) throws IOException {
    int height = Math.min(TALLEST_MATRIX, (matrix.senders().size() + 1) * MATRIX_ROW);
    Box area = new Box(0, 0, WIDTH / 2, height);
    Look look = Look.recorded(trace.definitions());
    ByteArrayOutputStream svg = new ByteArrayOutputStream();
    PictureFormat.SVG.write(
        svg, area.width(), height, page -> new MatrixChart(matrix, measure).draw(page, area, look));
    return svg;
  }

  private ByteArrayOutputStream draw(Selection part, String title, int tallest) throws IOException {
    TimelinePicture picture = new TimelinePicture(trace, part);
    picture.showDiagnosis(title);
    ByteArrayOutputStream svg = new ByteArrayOutputStream();
    picture.write(svg, PictureFormat.SVG, WIDTH, Math.min(tallest, picture.naturalHeight()));
    return svg;
  }
}
