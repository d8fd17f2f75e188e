package io.rankline.render.charts;

/** A stretch of pixels, cut into so many nearly equal bands: the rows or columns of a chart. */
record Bands(int start, int length, int count) {
  /** The first pixel of a band; for the one past the last, the end. */
  int from(int band) {
    return start + (int) Math.ceilDiv((long) band * length, count);
  }

  int size(int band) {
    return from(band + 1) - from(band);
  }

  int middle(int band) {
    return from(band) + size(band) / 2;
  }

  /** The band that holds a pixel of the stretch. */
  int at(int pixel) {
    return (int) ((long) (pixel - start) * count / length);
  }

  /** The least power of two, so that labels of this size on every so many bands stay apart. */
  int stride(int labelSize) {
    int stride = 1;
    while (stride < count && (long) stride * length < (long) labelSize * count) {
      stride *= 2;
    }
    return stride;
  }
}
