package io.rankline.render;

import io.rankline.analysis.Message;
import io.rankline.model.Definitions;
import io.rankline.model.RegionKind;

/** The names and colours of a timeline. Colours are 0xRRGGBB. Any thread may ask. */
public interface Look {
  /** A trace as it was recorded, on white paper. */
  static Look recorded(Definitions definitions) {
    return new RecordedLook(definitions);
  }

  /** The background. */
  int paper();

  /** The colour of text. */
  int ink();

  /** The colour of scales and of lesser text. */
  int faintInk();

  /** The colour of a kind, where no one region stands out. */
  int kindColor(RegionKind kind);

  /** The colour of a region. */
  int regionColor(int region);

  /** Whether a region's colour was chosen for it, and is more than a shade of its kind's. */
  boolean hasOwnColor(int region);

  /** The name of a region. */
  String regionName(int region);

  /** The colour of a message's arrow. */
  int messageColor(Message message);

  /** A name that tells a location from the others without a tree around it. */
  String locationName(int location);

  /** The colour of that name. */
  int locationColor(int location);
}
