package io.rankline.render;

import io.rankline.analysis.Shares;
import io.rankline.analysis.Thumbnail;
import io.rankline.analysis.Trace;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.render.StateCells.Label;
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

  /** About so many cells tell which colours cover the most. */
  private static final int CELLS_FOR_KEY = 5000;

  private static final int LEAST_IN_KEY = CELLS_FOR_KEY / 500;

  /** A colour in the picture, and the region or kind that it stands for. */
  public record Paint(String name, int color) {}

  private final Plot plot;
  private final List<Region> regions;
  private final Map<Paint, Double> areas = new ConcurrentHashMap<>();
  private final Box box;
  private final ShareBar bars;
  private final Bitmap bitmap;
  private final List<Label> labels;

  /** Makes the queries, and paints the pixels. */
  public StatePainter(Trace trace, Plot plot) {
    this(
        trace.definitions().regions(),
        plot,
        trace.run(
            new StateCells.Question(
                plot.axis(), plot.rows().bands(), ownColored(trace, plot.look()))));
  }

  StatePainter(List<Region> regions, Plot plot, StateCells cells) {
    this.plot = plot;
    this.regions = regions;
    box = plot.box();
    bars = new ShareBar(regions, plot.look());
    bitmap = new Bitmap(box.width(), box.height(), plot.look().paper());
    IntStream.range(0, cells.strips().size())
        .parallel()
        .forEach(band -> paint(cells.strips().get(band), plot.rows().bands().get(band)));
    labels = cells.strips().stream().flatMap(strip -> strip.labels().stream()).toList();
  }

  static List<Integer> ownColored(Trace trace, Look look) {
    int regions = trace.definitions().regions().size();
    return IntStream.range(0, regions).filter(look::hasOwnColor).boxed().toList();
  }

  @Override
  public void draw(Surface surface) {
    surface.bitmap(box.x(), box.y(), bitmap);
  }

  /** The colours for a key, those that cover the most first. The rarest are left out. */
  public List<Paint> paints() {
    return areas.entrySet().stream()
        .filter(area -> area.getValue() >= LEAST_IN_KEY)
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
      Box place = label.box();
      String text =
          fit(font, plot.look().regionName(label.region()), place.width() - 2 * LABEL_MARGIN);
      if (!text.isEmpty()) {
        int left = place.x() + (int) ((place.width() - font.width(text, LABEL_SIZE)) / 2);
        int color = Palette.labelOn(plot.look().regionColor(label.region()));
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

  private void paint(StateCells.Strip strip, Rows.Band band) {
    IntStream.range(0, strip.cells().height())
        .parallel()
        .forEach(row -> paintRow(strip.cells(), row, band.top(row) - box.y(), band.height(row)));
    for (Box edge : strip.edges()) {
      for (int y = edge.y(); y < edge.bottom(); y++) {
        bitmap.blend(edge.x() - box.x(), y - box.y(), Canvas.INK, 0.3);
      }
    }
    measure(strip.cells(), band);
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
    byRegion.forEach((region, area) ->
        areas.merge(
            new Paint(look.regionName(region), look.regionColor(region)), area, Double::sum));
    byKind.forEach((kind, area) ->
        areas.merge(new Paint(kind.label(), look.kindColor(kind)), area, Double::sum));
  }

  private void paintRow(Thumbnail cells, int row, int top, int height) {
    int[] bar = new int[height];
    int[] edge = new int[1];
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
      for (int y = 0; y < height; y++) {
        bitmap.pixels[(top + y) * bitmap.width + x] = bar[y];
      }
    }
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
}
