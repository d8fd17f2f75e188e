package io.rankline.analysis;

import java.util.List;

/**
 * The messages of a range, in a form that can be drawn.
 *
 * @param messages how many there are; the counts of the arrows add up to it
 */
public record Arrows(List<Arrow> arrows, long messages) {
  /**
   * One real message, and the bundle of its neighbours that it stands for.
   *
   * @param count the messages in the bundle; 1 for a message on its own
   */
  public record Arrow(Message message, long count) {}

  /** Whether some arrows stand for several messages. */
  public boolean bundled() {
    return messages > arrows.size();
  }
}
