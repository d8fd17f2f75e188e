package io.rankline.render;

import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One column of a timeline's row, which the kinds of region divide by their shares of its time. */
public final class ShareBar {
  private static final RegionKind[] KINDS = RegionKind.values();

  private ShareBar() {}

  /**
   * Stacks the kinds from the top. A pixel that several of them share gets their mixture.
   *
   * @param dominant the region with the most time, whose kind takes its colour
   * @param background stands for the time outside all regions
   */
  public static void fill(
      int[] bar, ToDoubleFunction<RegionKind> shares, @Nullable Region dominant, int background) {
    Arrays.fill(bar, background);
    double start = 0;
    for (RegionKind kind : KINDS) {
      double end = Math.min(bar.length, start + shares.applyAsDouble(kind) * bar.length);
      if (end > start) {
        int color =
            dominant != null && dominant.kind() == kind ? Palette.of(dominant) : Palette.of(kind);
        for (int y = (int) start; y < end; y++) {
          double filled = Math.min(end, y + 1) - y;
          bar[y] = start <= y ? color : Palette.mix(bar[y], color, (y + filled - start) / filled);
        }
        start = end;
      }
    }
    int last = (int) start;
    if (last < bar.length) {
      bar[last] = Palette.mix(background, bar[last], start - last);
    }
  }
}
