package io.rankline.render;

import io.rankline.analysis.Shares;
import io.rankline.analysis.Trace;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.Arrays;
import java.util.List;

/** One column of a timeline's row, which the kinds of region divide by their shares of its time. */
final class ShareBar {
  private static final RegionKind[] KINDS = RegionKind.values();

  /** From this share on, a kind is taken to fill a pixel. */
  private static final double FILLED = 0.8;

  private static final int LEAST_MIXTURES = 4;
  private static final int MOST_MIXTURES = 32;
  private static final double ROUNDING = 1e-6;

  /**
   * Work among idleness tints a pixel at least so much, but overstates a row by a tenth at most.
   */
  private static final double FAINTEST_WORK = 0.3;

  private static final double MOST_OVERSTATED = 0.1;

  private final int paper;
  private final int[] kindColors;
  private final RegionKind[] regionKinds;
  private final int[] regionColors;
  private final boolean[] ownColors;

  ShareBar(List<Region> regions, Look look) {
    paper = look.paper();
    kindColors = Arrays.stream(KINDS).mapToInt(look::kindColor).toArray();
    regionKinds = regions.stream().map(Region::kind).toArray(RegionKind[]::new);
    regionColors = new int[regions.size()];
    ownColors = new boolean[regions.size()];
    for (int region = 0; region < regionColors.length; region++) {
      regionColors[region] = look.regionColor(region);
      ownColors[region] = look.hasOwnColor(region);
    }
  }

  /** Whether the kind of the region with the most time leaves little to the others. */
  private boolean isFilled(long shares, int dominant) {
    return dominant != Trace.NO_REGION && fills(regionKinds[dominant], shares);
  }

  static boolean fills(RegionKind kind, long shares) {
    return Shares.of(shares, kind) >= FILLED;
  }

  /** The shares in the steps that a thin bar shows. A kind that is there at all stays. */
  static long rounded(long shares) {
    return Shares.rounded(shares, MOST_MIXTURES);
  }

  /**
   * Whether the region with the most time lends its kind its colour. Where the lead changes from
   * pixel to pixel by chance, its shade would be mere noise.
   */
  boolean isShaded(long shares, int dominant) {
    return isFilled(shares, dominant) || (dominant != Trace.NO_REGION && ownColors[dominant]);
  }

  /**
   * Stacks the kinds from the top. A pixel that several of them share gets their mixture.
   *
   * @param dominant the region with the most time, which may lend its kind its colour
   */
  void fill(int[] bar, long shares, int dominant) {
    Arrays.fill(bar, paper);
    boolean shaded = isShaded(shares, dominant);
    int steps = Math.max(LEAST_MIXTURES, MOST_MIXTURES / bar.length);
    double start = 0;
    double work = 0;
    int workColor = paper;
    for (RegionKind kind : KINDS) {
      double share = Shares.of(shares, kind);
      if (share > 0 && start < bar.length) {
        double end = Math.min(bar.length, start + share * bar.length);
        int color =
            shaded && regionKinds[dominant] == kind
                ? regionColors[dominant]
                : kindColors[kind.ordinal()];
        int first = (int) start;
        double filled = Math.min(end, first + 1) - first;
        bar[first] = mix(bar[first], color, (first + filled - start) / filled, steps);
        for (int y = first + 1; y < end; y++) {
          bar[y] = color;
        }
        start = end;
        if (kind != RegionKind.IDLE) {
          work = end;
          workColor = color;
        }
      }
    }
    int last = (int) start;
    if (last < bar.length) {
      bar[last] = mix(paper, bar[last], start - last, steps);
    }
    double faintest = Math.min(FAINTEST_WORK, MOST_OVERSTATED * bar.length);
    if (work > 0 && work < faintest) {
      int rest =
          Shares.of(shares, RegionKind.IDLE) * bar.length > 0.5
              ? kindColors[RegionKind.IDLE.ordinal()]
              : paper;
      bar[0] = Palette.mix(rest, workColor, faintest);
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
