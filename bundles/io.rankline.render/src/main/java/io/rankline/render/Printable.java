package io.rankline.render;

/** Keeps text from a trace from acting on the terminal or document that shows it. */
public final class Printable {
  private Printable() {}

  /** The text on one line, with U+FFFD for each character that {@link #acts}. */
  public static String of(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      i += Character.charCount(codePoint);
      shown.appendCodePoint(acts(codePoint) ? 0xfffd : codePoint);
    }
    return shown.toString();
  }

  /** Whether a character controls a terminal, reorders or breaks a line, or is barred from XML. */
  public static boolean acts(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SURROGATE ->
          true;
      default -> codePoint == 0xfffe || codePoint == 0xffff;
    };
  }
}
