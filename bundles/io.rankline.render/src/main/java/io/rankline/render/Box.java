package io.rankline.render;

/** A rectangle of whole pixels. */
record Box(int x, int y, int width, int height) {
  int right() {
    return x + width;
  }

  int bottom() {
    return y + height;
  }
}
