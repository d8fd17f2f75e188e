package io.rankline.render;

/**
 * One part of a timeline, such as its calls or its messages. A layer makes its queries when it is
 * made from a {@link Plot}, so that drawing it is quick.
 */
public interface Layer {
  /** Draws over the layers before it. */
  void draw(Surface surface);

  /** Whether it goes right onto the calls, beneath their labels and the messages. */
  default boolean liesOnCalls() {
    return false;
  }

  /** What a reader must know about it, such as "120 messages"; empty if there is nothing. */
  default String describe() {
    return "";
  }
}
