package io.rankline.render;

import io.rankline.model.Definitions;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One column of a timeline's row, which the kinds of region divide by their shares of its time. */
public final class ShareBar {
  private static final RegionKind[] KINDS = RegionKind.values();

  /** From this share on, a kind is taken to fill a pixel. */
  public static final double FILLED = 0.8;

  private static final int LEAST_MIXTURES = 4;
  private static final int MOST_MIXTURES = 32;
  private static final double ROUNDING = 1e-6;

  private ShareBar() {}

  /**
   * Stacks the kinds from the top. A pixel that several of them share gets their mixture.
   *
   * @param dominant the region with the most time, which may lend its kind its colour
   * @param background stands for the time outside all regions
   */
  public static void fill(
      int[] bar, ToDoubleFunction<RegionKind> shares, @Nullable Region dominant, int background) {
    Arrays.fill(bar, background);
    // Where the lead changes from pixel to pixel by chance, its shade would be mere noise.
    Region shaded =
        dominant != null
                && (shares.applyAsDouble(dominant.kind()) >= FILLED
                    || dominant.color() != Definitions.NO_COLOR)
            ? dominant
            : null;
    int steps = Math.max(LEAST_MIXTURES, MOST_MIXTURES / bar.length);
    double start = 0;
    for (RegionKind kind : KINDS) {
      double end = Math.min(bar.length, start + shares.applyAsDouble(kind) * bar.length);
      if (end > start) {
        int color = shaded != null && shaded.kind() == kind ? Palette.of(shaded) : Palette.of(kind);
        for (int y = (int) start; y < end; y++) {
          double filled = Math.min(end, y + 1) - y;
          bar[y] = mix(bar[y], color, (y + filled - start) / filled, steps);
        }
        start = end;
      }
    }
    int last = (int) start;
    if (last < bar.length) {
      bar[last] = mix(background, bar[last], start - last, steps);
    }
  }

  /** Few mixtures make small files. A colour that is there at all keeps one step. */
  private static int mix(int from, int to, double part, int steps) {
    if (part < ROUNDING || part > 1 - ROUNDING) {
      return part < ROUNDING ? from : to;
    }
    double step = Math.max(1, Math.min(steps - 1, Math.rint(part * steps)));
    return Palette.mix(from, to, step / steps);
  }
}
