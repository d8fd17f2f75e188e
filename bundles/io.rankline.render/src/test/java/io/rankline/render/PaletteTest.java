package io.rankline.render;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.awt.Color;
import java.util.Random;
import org.junit.Test;

public class PaletteTest {
  /** Normal sight, then the usual simulations of protanopia, deuteranopia and tritanopia. */
  private static final double[][] SIGHTS = {
    {1, 0, 0, 0, 1, 0, 0, 0, 1},
    {0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052},
    {0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969},
    {1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304}
  };

  @Test
  public void kindsDifferFromEachOtherAndFromBackgroundsInEverySight() {
    for (double[] sight : SIGHTS) {
      for (RegionKind kind : RegionKind.values()) {
        int color = Palette.of(kind);
        assertTrue(kind + " on white", distance(sight, color, 0xffffff) > 40);
        assertTrue(kind + " on dark", distance(sight, color, 0x2b2b2b) > 40);
        for (RegionKind other : RegionKind.values()) {
          double distance = distance(sight, color, Palette.of(other));
          assertTrue(kind + " and " + other + ": " + distance, kind == other || distance > 40);
        }
      }
    }
  }

  @Test
  public void aRegionKeepsItsOwnColour() {
    assertEquals(0x123456, Palette.of(new Region(1, "f", "g", RegionKind.MPI, null, 0x123456, "")));
  }

  @Test
  public void noOwnColourVanishesInTheBackground() {
    for (int background : new int[] {0xffffff, 0x2b2b2b}) {
      for (int grey = 0; grey < 256; grey++) {
        Region region = new Region(1, "f", "g", RegionKind.MPI, null, grey * 0x010101, "");
        assertTrue(
            "grey " + grey, distance(SIGHTS[0], Palette.of(region, background), background) > 40);
      }
    }
  }

  @Test
  public void shadesStayNearTheHueOfTheirKindAndIgnoreTheId() {
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      String name = "MPI_" + random.nextLong();
      int color = Palette.of(Region.of(1, name, "", null));
      assertEquals(hue(Palette.of(RegionKind.MPI)), hue(color), 12.0 / 360);
      assertEquals(color, Palette.of(Region.of(2, name, "", null)));
    }
    assertNotEquals(
        Palette.of(Region.of(1, "f1", "", null)), Palette.of(Region.of(1, "f2", "", null)));
  }

  @Test
  public void sharesMixTheKindsWithTheBackground() {
    assertEquals(0x102030, Palette.ofShares(0, 0x102030));
    assertEquals(Palette.of(RegionKind.MPI), Palette.ofShares(0xff00, 0));
    // A fifth of the time is idle, 0xcccccc: 204 / 5 = 41.
    assertEquals(0x292929, Palette.ofShares(51L << 8 * RegionKind.IDLE.ordinal(), 0));
  }

  @Test
  public void labelsAreDarkOnLightAndLightOnDark() {
    assertEquals(0x000000, Palette.labelOn(0xffff00));
    assertEquals(0xffffff, Palette.labelOn(0x0000ff));
  }

  private static float hue(int color) {
    return Color.RGBtoHSB(color >> 16, color >> 8 & 0xff, color & 0xff, null)[0];
  }

  private static double distance(double[] sight, int first, int second) {
    double squares = 0;
    for (int channel = 0; channel < 3; channel++) {
      squares += Math.pow(seen(sight, first, channel) - seen(sight, second, channel), 2);
    }
    return Math.sqrt(squares);
  }

  private static double seen(double[] sight, int color, int channel) {
    double light = 0;
    for (int i = 0; i < 3; i++) {
      light += sight[3 * channel + i] * Math.pow((color >> 16 - 8 * i & 0xff) / 255.0, 2.2);
    }
    return 255 * Math.pow(Math.max(0, Math.min(1, light)), 1 / 2.2);
  }
}
