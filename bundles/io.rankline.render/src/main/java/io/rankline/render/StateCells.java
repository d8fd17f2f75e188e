package io.rankline.render;

import io.rankline.analysis.Errand;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Thumbnail;
import io.rankline.analysis.TimelineRow;
import io.rankline.analysis.Trace;
import io.rankline.model.Region;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What {@link StatePainter} paints, with no more detail than its rows can show. */
record StateCells(List<Strip> strips) {
  /** Calls narrower or lower than this get no edge, which would cover too much of them. */
  private static final int EDGED = 8;

  /** Rows lower than this show so few mixtures that their shares can be rounded. */
  private static final int THIN = 4;

  /** The name of a region in the stretch of a row that it fills. */
  record Label(int region, Box box) {}

  /**
   * What one band holds.
   *
   * @param edges the columns in which wide calls begin
   */
  record Strip(Thumbnail cells, List<Box> edges, List<Label> labels) {}

  /**
   * Asks for a strip for each band.
   *
   * @param ownColored the regions that show in their own colour wherever they lead
   */
  record Question(TimeAxis axis, List<Rows.Band> bands, List<Integer> ownColored)
      implements Errand<StateCells> {
    @Override
    public StateCells runOn(Trace trace) {
      BitSet colored = new BitSet();
      ownColored.forEach(colored::set);
      Survey survey = new Survey(axis, trace.definitions().regions(), colored);
      return new StateCells(
          bands.parallelStream().map(band -> survey.strip(band.lens(trace), band)).toList());
    }
  }

  private record Survey(TimeAxis axis, List<Region> regions, BitSet ownColored) {
    Strip strip(Trace trace, Rows.Band band) {
      int width = axis.plot().width();
      Thumbnail cells = trace.thumbnail(on(band.locations()), width, band.rows());
      if (band.height() < THIN * band.rows()) {
        return new Strip(rounded(cells), List.of(), List.of());
      }
      List<Integer> rowsWithCalls =
          IntStream.range(0, band.rows() == band.locations().size() ? cells.height() : 0)
              .filter(row -> band.height(row) >= EDGED && widestRun(cells, row) >= EDGED - 2)
              .boxed()
              .toList();
      Strip strip = new Strip(cells, new ArrayList<>(), new ArrayList<>());
      if (!rowsWithCalls.isEmpty()) {
        List<Integer> locations = rowsWithCalls.stream().map(band.locations()::get).toList();
        List<TimelineRow> timeline = trace.timeline(on(locations), width);
        for (int i = 0; i < timeline.size(); i++) {
          int row = rowsWithCalls.get(i);
          markCalls(timeline.get(i), band.top(row), band.height(row), strip);
        }
      }
      return strip;
    }

    private Selection on(List<Integer> locations) {
      return new Selection(axis.fromNanos(), axis.toNanos(), locations);
    }

    /** What would not show is noise, and would make up most of what a remote trace sends. */
    private Thumbnail rounded(Thumbnail cells) {
      int width = cells.width();
      int[] leaders = new int[width * cells.height()];
      long[] shares = new long[leaders.length];
      IntStream.range(0, cells.height())
          .parallel()
          .forEach(row -> round(cells, row, leaders, shares));
      List<List<Integer>> rows =
          IntStream.range(0, cells.height()).mapToObj(cells::locations).toList();
      return new Thumbnail(width, rows, leaders, shares);
    }

    private void round(Thumbnail cells, int row, int[] leaders, long[] shares) {
      for (int x = 0, cell = row * cells.width(); x < cells.width(); x++, cell++) {
        int region = cells.region(row, x);
        shares[cell] = ShareBar.rounded(cells.shares(row, x));
        boolean shows =
            isFilled(shares[cell], region) || (region != Trace.NO_REGION && ownColored.get(region));
        leaders[cell] = shows ? region : Trace.NO_REGION;
      }
    }

    private boolean isFilled(long shares, int region) {
      return region != Trace.NO_REGION && ShareBar.fills(regions.get(region).kind(), shares);
    }

    /** The width of the widest run of cells that one region leads. */
    private static int widestRun(Thumbnail cells, int row) {
      int widest = 0;
      for (int x = 0, run = 0; x < cells.width(); x++) {
        run = x > 0 && cells.region(row, x) == cells.region(row, x - 1) ? run + 1 : 1;
        widest = Math.max(widest, run);
      }
      return widest;
    }

    /**
     * Gives each wide call an edge, and labels it, as also a stretch of short calls of one region.
     */
    private void markCalls(TimelineRow spans, int top, int height, Strip into) {
      for (int span = 0, next; span < spans.size(); span = next) {
        int region = spans.region(span);
        int left = axis.column(spans.startNanos(span));
        next = span + 1;
        if (!isFilled(spans.shares(span), region)) {
          continue;
        }
        if (!isWideCall(spans, span)) {
          while (next < spans.size() && continues(spans, next, region)) {
            next++;
          }
        } else if (left > axis.plot().x()) {
          into.edges.add(new Box(left, top, 1, height));
        }
        int width = axis.column(spans.endNanos(next - 1)) - left;
        if (width >= EDGED && height >= Rows.LABELLED - 1) {
          into.labels.add(new Label(region, new Box(left, top, width, height)));
        }
      }
    }

    private boolean continues(TimelineRow spans, int span, int region) {
      boolean unseen = axis.x(spans.endNanos(span)) - axis.x(spans.startNanos(span)) < 0.25;
      return unseen
          || (spans.region(span) == region
              && isFilled(spans.shares(span), region)
              && !isWideCall(spans, span));
    }

    private boolean isWideCall(TimelineRow spans, int span) {
      return spans.isExact(span)
          && axis.column(spans.endNanos(span)) - axis.column(spans.startNanos(span)) >= EDGED;
    }
  }
}
