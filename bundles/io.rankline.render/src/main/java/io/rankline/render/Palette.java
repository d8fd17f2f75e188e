package io.rankline.render;

import io.rankline.analysis.Shares;
import io.rankline.model.Definitions;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.awt.Color;

/**
 * The colours of pictures and views, as 0xRRGGBB. The kinds stay apart with each form of colour
 * blindness, and stand out from both a light and a dark background.
 */
public final class Palette {
  private static final int WHITE = 0xffffff;
  private static final int BLACK = 0x000000;
  private static final int FAINTEST = 48;

  /** Not grey, which traces use as well. */
  private static final int SAND = 0xb89f70;

  private static final double MOST_TILT = 0.14;
  private static final RegionKind[] KINDS = RegionKind.values();

  private Palette() {}

  /** The colour of a kind of region. */
  public static int of(RegionKind kind) {
    return switch (kind) {
      case COMPUTATION -> 0x5aaee8;
      case MPI -> 0xdd5f1e;
      case OPENMP -> 0xecc72e;
      case GPU -> 0x14957a;
      case IO -> 0x9a4fc4;
      case TRACER -> 0x555555;
      case IDLE -> 0xcccccc;
    };
  }

  /**
   * The trace's own colour for a region, or else a shade of its kind's colour. The shade follows
   * from the name, so a function looks the same in every trace.
   */
  public static int of(Region region) {
    return of(region, WHITE);
  }

  /** The same on a background other than white. */
  public static int of(Region region, int background) {
    if (region.color() != Definitions.NO_COLOR) {
      return visibleOn(region.color(), background);
    }
    // Irrational multipliers send names that differ in their last letter far apart.
    int hash = region.name().hashCode();
    double lightness = hash * 0x9e3779b9 / 0x1p31;
    int tilted = tilt(of(region.kind()), hash * 0x6a09e667 / 0x1p31 * MOST_TILT);
    return lightness < 0
        ? mix(tilted, BLACK, -0.18 * lightness)
        : mix(tilted, WHITE, 0.4 * lightness);
  }

  /**
   * A trace's own colour, tinted if it would vanish in the background. MPE, for one, colours states
   * white for a viewer that is black.
   */
  public static int visibleOn(int color, int background) {
    for (int shift = 0; shift < 24; shift += 8) {
      if (Math.abs((color >> shift & 0xff) - (background >> shift & 0xff)) > FAINTEST) {
        return color;
      }
    }
    return mix(color, SAND, 0.6);
  }

  /** A colour for a function of which only an id is known. Neighbouring ids differ most. */
  public static int ofUnnamed(long id) {
    return Color.HSBtoRGB((float) (id * 0.618_033_988_749_895 % 1), 0.55f, 0.85f) & WHITE;
  }

  /**
   * The kinds' colours, mixed by their {@link Shares}.
   *
   * @param background stands for the time outside all regions
   */
  public static int ofShares(long shares, int background) {
    int color = background;
    double mixed = 0;
    for (RegionKind kind : KINDS) {
      double share = Shares.of(shares, kind);
      if (share > 0) {
        mixed += share;
        color = mix(color, of(kind), share / mixed);
      }
    }
    return mix(background, color, Math.min(1, mixed));
  }

  /** Black or white, whichever is easier to read on a colour. */
  public static int labelOn(int color) {
    double luminance =
        0.2126 * linear(color >> 16) + 0.7152 * linear(color >> 8) + 0.0722 * linear(color);
    // Where the WCAG contrasts to black and to white are equal.
    return luminance > 0.179 ? BLACK : WHITE;
  }

  /** The colour that lies a part of the way, from 0 to 1, between two others. */
  public static int mix(int from, int to, double part) {
    int color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int start = from >> shift & 0xff;
      color |= (int) (start + ((to >> shift & 0xff) - start) * part + 0.5) << shift;
    }
    return color;
  }

  /** Turns the hue by a part of 60 degrees, by moving the channel between the other two. */
  private static int tilt(int color, double part) {
    int[] channels = {color & 0xff, color >> 8 & 0xff, color >> 16};
    int least = Math.min(channels[0], Math.min(channels[1], channels[2]));
    int most = Math.max(channels[0], Math.max(channels[1], channels[2]));
    for (int i = 0; i < channels.length; i++) {
      if (channels[i] > least && channels[i] < most) {
        channels[i] = Math.clamp(channels[i] + (int) (part * (most - least)), least, most);
      }
    }
    return channels[2] << 16 | channels[1] << 8 | channels[0];
  }

  private static double linear(int channel) {
    double value = (channel & 0xff) / 255.0;
    return value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
  }
}
