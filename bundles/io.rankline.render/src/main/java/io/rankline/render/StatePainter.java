package io.rankline.render;

import io.rankline.analysis.Shares;
import io.rankline.analysis.Thumbnail;
import io.rankline.analysis.TimelineRow;
import io.rankline.analysis.Trace;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Paints what the locations do. Each column of a row is a bar that the kinds divide by their
 * shares, so that the area of a colour is the time spent in it at any zoom.
 */
public final class StatePainter implements Layer {
  private static final RegionKind[] KINDS = RegionKind.values();
  private static final int LABEL_SIZE = 11;
  private static final int LABEL_MARGIN = 3;

  /** Calls narrower or lower than this get no edge, which would cover too much of them. */
  private static final int EDGED = 8;

  /** About so many cells tell which colours cover the most. */
  private static final int CELLS_FOR_KEY = 5000;

  /** The name of a region in the stretch of a row that it fills. */
  private record Label(int region, Box box) {}

  /** A colour in the picture, and the region or kind that it stands for. */
  public record Paint(String name, int color) {}

  private final Plot plot;
  private final List<Region> regions;
  private final Map<Paint, Double> areas = new ConcurrentHashMap<>();
  private final TimeAxis axis;
  private final Box box;
  private final ShareBar bars;
  private final Bitmap bitmap;
  private final List<Label> labels;

  /** Makes the queries, and paints the pixels. */
  public StatePainter(Trace trace, Plot plot) {
    this.plot = plot;
    axis = plot.axis();
    box = plot.box();
    regions = trace.definitions().regions();
    bars = new ShareBar(regions, plot.look());
    bitmap = new Bitmap(box.width(), box.height(), plot.look().paper());
    labels =
        plot.rows().bands().parallelStream()
            .flatMap(band -> paint(band.lens(trace), band).stream())
            .toList();
  }

  @Override
  public void draw(Surface surface) {
    surface.bitmap(box.x(), box.y(), bitmap);
  }

  /** The colours for a key, those that cover the most first. It may lack the rarest. */
  public List<Paint> paints() {
    return areas.entrySet().stream()
        .sorted(
            Map.Entry.<Paint, Double>comparingByValue()
                .reversed()
                .thenComparing(area -> area.getKey().name()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Writes the regions' names. They go over the arrows, which would make them hard to read. */
  public void drawLabels(Surface surface) {
    Lettering font = surface.lettering();
    for (Label label : labels) {
      Box place = label.box;
      String text =
          fit(font, plot.look().regionName(label.region), place.width() - 2 * LABEL_MARGIN);
      if (!text.isEmpty()) {
        int left = place.x() + (int) ((place.width() - font.width(text, LABEL_SIZE)) / 2);
        int color = Palette.labelOn(plot.look().regionColor(label.region));
        surface.text(text, left, place.y() + place.height() / 2, LABEL_SIZE, color);
      }
    }
  }

  /** The name, without its module or class if the whole does not fit. */
  private static String fit(Lettering font, String name, int width) {
    int scope = name.contains("::") ? name.split("[(<]", 2)[0].lastIndexOf("::") : -1;
    boolean whole = scope < 0 || font.width(name, LABEL_SIZE) <= width;
    return font.fit(whole ? name : name.substring(scope + 2), LABEL_SIZE, width);
  }

  private List<Label> paint(Trace trace, Rows.Band band) {
    Thumbnail cells = trace.thumbnail(plot.on(band.locations()), box.width(), band.rows());
    List<Integer> rowsWithCalls =
        IntStream.range(0, cells.height())
            .parallel()
            .filter(
                row ->
                    paintRow(cells, row, band.top(row) - box.y(), band.height(row)) >= EDGED - 2
                        && band.height(row) >= EDGED
                        && band.rows() == band.locations().size())
            .boxed()
            .toList();
    measure(cells, band);
    List<Label> found = new ArrayList<>();
    if (!rowsWithCalls.isEmpty()) {
      List<Integer> locations = rowsWithCalls.stream().map(band.locations()::get).toList();
      List<TimelineRow> timeline = trace.timeline(plot.on(locations), box.width());
      for (int i = 0; i < timeline.size(); i++) {
        int row = rowsWithCalls.get(i);
        markCalls(timeline.get(i), band.top(row), band.height(row), found);
      }
    }
    return found;
  }

  private void measure(Thumbnail cells, Rows.Band band) {
    Look look = plot.look();
    int samples = 1 + CELLS_FOR_KEY * band.height() / box.height();
    SplittableRandom random = new SplittableRandom(band.top());
    Map<Integer, Double> byRegion = new HashMap<>();
    Map<RegionKind, Double> byKind = new EnumMap<>(RegionKind.class);
    for (int i = 0; i < samples; i++) {
      int row = random.nextInt(cells.height());
      int x = random.nextInt(cells.width());
      int region = cells.region(row, x);
      boolean shaded = bars.isShaded(cells.shares(row, x), region);
      for (RegionKind kind : KINDS) {
        double share = Shares.of(cells.shares(row, x), kind);
        if (shaded && regions.get(region).kind() == kind) {
          byRegion.merge(region, share, Double::sum);
        } else if (share > 0) {
          byKind.merge(kind, share, Double::sum);
        }
      }
    }
    byRegion.forEach(
        (region, area) ->
            areas.merge(
                new Paint(look.regionName(region), look.regionColor(region)), area, Double::sum));
    byKind.forEach(
        (kind, area) ->
            areas.merge(new Paint(kind.label(), look.kindColor(kind)), area, Double::sum));
  }

  /** Returns the width of the widest run of cells that one region leads. */
  private int paintRow(Thumbnail cells, int row, int top, int height) {
    int[] bar = new int[height];
    int[] edge = new int[1];
    int run = 0;
    int widest = 0;
    for (int x = 0; x < cells.width(); x++) {
      long shares = cells.shares(row, x);
      int region = cells.region(row, x);
      boolean sameRegion = x > 0 && region == cells.region(row, x - 1);
      if (height > 1 && isEdge(cells, row, x)) {
        bars.fill(edge, shares, region);
        Arrays.fill(bar, edge[0]);
      } else if (!sameRegion || shares != cells.shares(row, x - 1)) {
        bars.fill(bar, shares, region);
      }
      run = sameRegion ? run + 1 : 1;
      widest = Math.max(widest, run);
      for (int y = 0; y < height; y++) {
        bitmap.pixels[(top + y) * bitmap.width + x] = bar[y];
      }
    }
    return widest;
  }

  /**
   * Whether one steady stretch gives way to another here, where a stack would look like a notch.
   */
  private static boolean isEdge(Thumbnail cells, int row, int x) {
    if (x < 2 || x + 2 >= cells.width()) {
      return false;
    }
    long before = cells.shares(row, x - 1);
    long here = cells.shares(row, x);
    long after = cells.shares(row, x + 1);
    return before == cells.shares(row, x - 2)
        && after == cells.shares(row, x + 2)
        && before != after
        && here != before
        && here != after;
  }

  /**
   * Gives each wide call an edge, and labels it, as also a stretch of short calls of one region.
   */
  private void markCalls(TimelineRow spans, int top, int height, List<Label> into) {
    for (int span = 0, next; span < spans.size(); span = next) {
      int region = spans.region(span);
      int left = axis.column(spans.startNanos(span));
      next = span + 1;
      if (!bars.isFilled(spans.shares(span), region)) {
        continue;
      }
      if (isWideCall(spans, span)) {
        for (int y = 0; y < height && left > box.x(); y++) {
          bitmap.blend(left - box.x(), top - box.y() + y, Canvas.INK, 0.3);
        }
      } else {
        while (next < spans.size() && continues(spans, next, region)) {
          next++;
        }
      }
      int width = axis.column(spans.endNanos(next - 1)) - left;
      if (width >= EDGED && height >= Rows.LABELLED - 1) {
        into.add(new Label(region, new Box(left, top, width, height)));
      }
    }
  }

  private boolean continues(TimelineRow spans, int span, int region) {
    boolean unseen = axis.x(spans.endNanos(span)) - axis.x(spans.startNanos(span)) < 0.25;
    return unseen
        || (spans.region(span) == region
            && bars.isFilled(spans.shares(span), region)
            && !isWideCall(spans, span));
  }

  private boolean isWideCall(TimelineRow spans, int span) {
    return spans.isExact(span)
        && axis.column(spans.endNanos(span)) - axis.column(spans.startNanos(span)) >= EDGED;
  }
}
