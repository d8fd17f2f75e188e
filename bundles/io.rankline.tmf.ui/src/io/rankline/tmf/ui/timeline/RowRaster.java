package io.rankline.tmf.ui.timeline;

import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.render.Palette;
import io.rankline.render.ShareBar;
import java.util.Arrays;
import java.util.List;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.ITimeEvent;
import org.jspecify.annotations.Nullable;

/**
 * Turns a row's spans into pixels. A column inside one call has that region's colour. A column of
 * shorter calls is a stacked bar, where each kind is as high as its share of the time.
 */
final class RowRaster {
  private static final RegionKind[] KINDS = RegionKind.values();
  private static final PaletteData RGB = new PaletteData(0xff0000, 0xff00, 0xff);
  private static final int NARROWEST_WITH_BORDER = 4;
  private static final double BORDER_SHADE = 0.3;
  private static final double DIMMED_FADE = 0.8;

  private final Axis axis;
  private final int height;
  private final int background;
  private final int[] solid;
  private final @Nullable Region[] central;
  private final double[] shares;
  private final boolean[] mixed;
  private final boolean[] dimmed;

  private RowRaster(Axis axis, int height, int background) {
    this.axis = axis;
    this.height = height;
    this.background = background;
    solid = new int[axis.pixels()];
    central = new Region[axis.pixels()];
    shares = new double[axis.pixels() * KINDS.length];
    mixed = new boolean[axis.pixels()];
    dimmed = new boolean[axis.pixels()];
    Arrays.fill(solid, background);
    Arrays.fill(dimmed, true);
  }

  static ImageData of(List<ITimeEvent> events, Axis axis, int height, int background) {
    RowRaster raster = new RowRaster(axis, height, background);
    for (ITimeEvent event : events) {
      if (event instanceof Span span) {
        raster.add(span);
      }
    }
    return raster.image();
  }

  private void add(Span span) {
    double left = axis.x(span.getTime());
    double right = axis.x(span.end());
    boolean whole = span.isExact() && right - left >= 1;
    int color = Palette.of(span.region());
    int border = right - left < NARROWEST_WITH_BORDER ? color : Palette.mix(color, 0, BORDER_SHADE);
    for (int x = (int) Math.max(0, left); x < Math.min(right, solid.length); x++) {
      double covered = Math.min(right, x + 1) - Math.max(left, x);
      for (RegionKind kind : KINDS) {
        shares[x * KINDS.length + kind.ordinal()] += covered * span.share(kind);
      }
      mixed[x] |= !whole;
      dimmed[x] &= span.isDimmed();
      if (left <= x + 0.5 && x + 0.5 < right) {
        solid[x] = left > x - 0.5 ? border : color;
        central[x] = span.region();
      }
    }
  }

  private ImageData image() {
    int[] pixels = new int[solid.length * height];
    int[] bar = new int[height];
    for (int x = 0; x < solid.length; x++) {
      int first = x * KINDS.length;
      if (mixed[x]) {
        ShareBar.fill(bar, kind -> shares[first + kind.ordinal()], central[x], background);
      } else {
        Arrays.fill(bar, solid[x]);
      }
      for (int y = 0; y < height; y++) {
        pixels[y * solid.length + x] =
            dimmed[x] ? Palette.mix(bar[y], background, DIMMED_FADE) : bar[y];
      }
    }
    ImageData image = new ImageData(solid.length, height, 32, RGB);
    image.setPixels(0, 0, pixels.length, pixels, 0);
    return image;
  }
}
