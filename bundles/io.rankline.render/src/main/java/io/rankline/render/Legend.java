package io.rankline.render;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Two lines of colours with their exact share of the time: the kinds, and the largest regions. */
final class Legend {
  private static final int LINE = 20;
  static final int HEIGHT = 2 * LINE;

  private static final int SWATCH = 12;
  private static final int LONGEST_NAME = 220;

  private final Canvas canvas;
  private final Box box;
  private final double seconds;
  private int nextX;

  private Legend(Canvas canvas, Box box, double seconds) {
    this.canvas = canvas;
    this.box = box;
    this.seconds = seconds;
    nextX = box.x();
  }

  /** The seconds for which each region is on top of the stacks, when these are cut at a depth. */
  static Map<Integer, Double> shownSeconds(Trace trace, Selection selection, int depth) {
    if (depth != Trace.INNERMOST) {
      return trace.cutAtDepth(depth).shownSeconds(selection);
    }
    Map<Integer, Double> seconds = new TreeMap<>();
    trace
        .profile(selection)
        .regions()
        .forEach(row -> seconds.put(row.index(), row.exclusiveSeconds()));
    return seconds;
  }

  static void draw(Canvas canvas, Box box, Map<Integer, Double> shown, List<Region> regions) {
    double all = shown.values().stream().mapToDouble(Double::doubleValue).sum();
    Legend kinds = new Legend(canvas, new Box(box.x(), box.y(), box.width(), LINE), all);
    Legend largest = new Legend(canvas, new Box(box.x(), box.y() + LINE, box.width(), LINE), all);
    Map<RegionKind, Double> byKind = new EnumMap<>(RegionKind.class);
    boolean room = true;
    for (Map.Entry<Integer, Double> entry :
        shown.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .toList()) {
      Region region = regions.get(entry.getKey());
      double time = entry.getValue();
      if (time > 0) {
        byKind.merge(region.kind(), time, Double::sum);
        room = room && largest.add(region.name(), Palette.of(region), time);
      }
    }
    byKind.forEach((kind, time) -> kinds.add(kind.label(), Palette.of(kind), time));
  }

  /** Returns whether the entry still had room. */
  private boolean add(String name, int color, double time) {
    String text = Typeface.fit(name, Canvas.TEXT, LONGEST_NAME);
    String share = Units.percent(time / seconds);
    int textX = nextX + SWATCH + 5;
    int shareX = textX + (int) Typeface.width(text, Canvas.TEXT) + 6;
    int end = shareX + (int) Typeface.width(share, Canvas.TEXT);
    if (end > box.right()) {
      return false;
    }
    int middle = box.y() + LINE / 2;
    canvas.fill(new Box(nextX, middle - SWATCH / 2, SWATCH, SWATCH), color);
    canvas.text(text, textX, middle, Canvas.TEXT, Canvas.INK);
    canvas.text(share, shareX, middle, Canvas.TEXT, Canvas.FAINT_INK);
    nextX = end + 18;
    return true;
  }
}
