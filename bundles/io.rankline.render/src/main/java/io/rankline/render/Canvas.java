package io.rankline.render;

import java.io.IOException;
import java.io.OutputStream;

/** A surface that becomes a file. */
interface Canvas extends Surface {
  int PAPER = 0xffffff;
  int INK = 0x1f2328;
  int FAINT_INK = 0x59636e;

  void write(OutputStream out) throws IOException;

  @Override
  default Lettering lettering() {
    return Typeface.LETTERING;
  }

  static int baseline(int middle, int size) {
    return middle + Math.round(size * 0.35f);
  }
}
