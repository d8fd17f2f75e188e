package io.rankline.formats.color;

import io.rankline.model.Definitions;
import io.rankline.model.Region;
import io.rankline.model.RegionNames;
import java.util.List;

/**
 * Makes regions of the states of one trace, which come with a style such as {@code red:vlines3}.
 * What a style leaves out is the next entry of Upshot's default lists.
 */
public final class StateStyles {
  private static final List<String> COLORS =
      List.of(
          "red blue green cyan yellow magenta orange3 maroon gray45 gray75 purple4 darkgreen white black"
              .split(" ", 0));
  private static final List<String> BITMAPS =
      List.of(
          ("2x2 black boxes dimple3 dllines3 dllines4 dlines3 drlines4 drlines4 gray light_gray gray3"
                  + " hlines2 hlines3 hlines4 vlines2 vlines3 vlines4 white")
              .split(" ", 0));

  private int colorsUsed;
  private int bitmapsUsed;

  /** The colour of a style as 0xRRGGBB, or {@link Definitions#NO_COLOR}. */
  public static int colorOf(String style) {
    return X11Colors.rgb(style.split(":", 2)[0]);
  }

  /** A state of MPE, which may call {@code MPI_Bcast} just {@code BCAST}. */
  public Region region(long id, String name, String style) {
    return styled(
        Region.of(id, name, RegionNames.isMpeNameOfMpiCall(name) ? "MPI" : "", null), style);
  }

  /** A style without blanks that gives a region its colour, or else the next default. */
  public String toWrite(Region region) {
    String style = region.style().replace(" ", "");
    if (!style.matches("[#\\w]{1,20}:\\w{1,12}") || colorOf(style) != region.color()) {
      String bitmap = style.matches(".*:\\w{1,12}") ? style.substring(style.lastIndexOf(':')) : ":";
      style =
          (region.color() == Definitions.NO_COLOR ? "" : X11Colors.nameOf(region.color())) + bitmap;
    }
    return styled(region, style).style();
  }

  /** The same region in a style. */
  public Region styled(Region region, String style) {
    String[] words = style.split(":", 2);
    String color = words[0].strip();
    String bitmap = words.length == 1 ? "gray" : words[1].strip();
    if (X11Colors.rgb(color) == Definitions.NO_COLOR) {
      color = COLORS.get(colorsUsed++ % COLORS.size());
    }
    if (bitmap.isEmpty()) {
      bitmap = BITMAPS.get(bitmapsUsed++ % BITMAPS.size());
    }
    return region.withStyle(X11Colors.rgb(color), color + ":" + bitmap);
  }
}
