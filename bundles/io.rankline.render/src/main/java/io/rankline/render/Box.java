package io.rankline.render;

/** A rectangle of whole pixels. */
public record Box(int x, int y, int width, int height) {
  /** Just past the last column. */
  public int right() {
    return x + width;
  }

  /** Just past the last line. */
  public int bottom() {
    return y + height;
  }

  /** What is left inside these margins, which may be a width or height of 0 or less. */
  public Box inset(int left, int top, int right, int bottom) {
    return new Box(x + left, y + top, width - left - right, height - top - bottom);
  }

  /** The least box that holds both. */
  public Box and(Box other) {
    int left = Math.min(x, other.x);
    int top = Math.min(y, other.y);
    return new Box(
        left,
        top,
        Math.max(right(), other.right()) - left,
        Math.max(bottom(), other.bottom()) - top);
  }

  /** Whether a pixel lies inside. */
  public boolean contains(int column, int line) {
    return column >= x && column < right() && line >= y && line < bottom();
  }
}
