package io.rankline.formats.slog;

/** What part of a call a record is. The ordinal is the stored "bebits": begin + 2 * end. */
enum Piece {
  MIDDLE,
  BEGIN,
  END,
  WHOLE;

  private static final Piece[] ALL = values();

  static boolean isValid(int bebits) {
    return bebits >= 0 && bebits < ALL.length;
  }

  static Piece of(int bebits) {
    return ALL[bebits];
  }
}
