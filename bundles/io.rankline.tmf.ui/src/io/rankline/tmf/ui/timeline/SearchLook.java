package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Message;
import io.rankline.model.RegionKind;
import io.rankline.render.Look;
import io.rankline.render.Palette;
import io.rankline.tmf.ui.common.Styles;
import java.util.Set;

/**
 * The legend's names and colours, while the user searches for regions.
 *
 * @param highlighted if there are any, all other regions fade
 */
record SearchLook(Styles styles, Set<Integer> highlighted) implements Look {
  private static final double FADE = 0.75;

  @Override
  public int paper() {
    return styles.paper();
  }

  @Override
  public int ink() {
    return styles.ink();
  }

  @Override
  public int faintInk() {
    return styles.faintInk();
  }

  @Override
  public int kindColor(RegionKind kind) {
    return faded(styles.kindColor(kind));
  }

  @Override
  public int regionColor(int region) {
    int color = styles.regionColor(region);
    return highlighted.contains(region) ? color : faded(color);
  }

  @Override
  public boolean hasOwnColor(int region) {
    return highlighted.contains(region) || styles.hasOwnColor(region);
  }

  @Override
  public String regionName(int region) {
    return styles.regionName(region);
  }

  @Override
  public int messageColor(Message message) {
    return styles.messageColor(message);
  }

  @Override
  public String locationName(int location) {
    return styles.locationName(location);
  }

  @Override
  public int locationColor(int location) {
    return styles.locationColor(location);
  }

  private int faded(int color) {
    return highlighted.isEmpty() ? color : Palette.mix(color, paper(), FADE);
  }
}
