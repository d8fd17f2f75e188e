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

  /** Whether a pixel lies inside. */
  public boolean contains(int column, int line) {
    return column >= x && column < right() && line >= y && line < bottom();
  }
}
