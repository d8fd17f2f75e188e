package io.rankline.render;

/** The widths of a font's letters. */
public interface Lettering {
  /** How far a letter moves the pen, at a size of 1. */
  double advance(int codePoint);

  /** The width of a text at a size in pixels. */
  default double width(String text, int size) {
    return size * text.codePoints().mapToDouble(this::advance).sum();
  }

  /** The text, made printable and cut to a width with an ellipsis; empty if too little is left. */
  default String fit(String text, int size, double width) {
    double room = width / size;
    double used = 0;
    int cut = 0;
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      // Accents take no room, and a name may hold thousands of them.
      used += Math.max(advance(codePoint), 0.1);
      if (used > room) {
        return cut < 5 ? "" : Printable.of(text.substring(0, cut)) + '…';
      }
      i += Character.charCount(codePoint);
      if (used + advance('…') <= room) {
        cut = i;
      }
    }
    return Printable.of(text);
  }
}
