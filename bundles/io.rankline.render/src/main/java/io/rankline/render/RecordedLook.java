package io.rankline.render;

import io.rankline.analysis.Message;
import io.rankline.model.Definitions;
import io.rankline.model.RegionKind;

/** The trace's own names and colours, on white paper. */
record RecordedLook(Definitions definitions) implements Look {
  @Override
  public int paper() {
    return Canvas.PAPER;
  }

  @Override
  public int ink() {
    return Canvas.INK;
  }

  @Override
  public int faintInk() {
    return Canvas.FAINT_INK;
  }

  @Override
  public int kindColor(RegionKind kind) {
    return Palette.of(kind);
  }

  @Override
  public int regionColor(int region) {
    return Palette.of(definitions.regions().get(region));
  }

  @Override
  public boolean hasOwnColor(int region) {
    return definitions.regions().get(region).color() != Definitions.NO_COLOR;
  }

  @Override
  public String regionName(int region) {
    return definitions.regions().get(region).name();
  }

  @Override
  public int messageColor(Message message) {
    return Canvas.INK;
  }

  @Override
  public String locationName(int location) {
    return definitions.locations().get(location).label();
  }

  @Override
  public int locationColor(int location) {
    return Canvas.INK;
  }
}
