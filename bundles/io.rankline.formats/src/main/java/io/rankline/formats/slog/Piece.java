package io.rankline.formats.slog;

/** What part of a call a SLOG record is. The ordinal is the stored "bebits": begin + 2 * end. */
public enum Piece {
  /** Neither begins nor ends the call. */
  MIDDLE,
  /** Begins a call that is interrupted. */
  BEGIN,
  /** Ends such a call. */
  END,
  /** The whole call. */
  WHOLE;

  private static final Piece[] ALL = values();

  static boolean isValid(int bebits) {
    return bebits >= 0 && bebits < ALL.length;
  }

  static Piece of(int bebits) {
    return ALL[bebits];
  }

  /** The piece with these begin and end bits. */
  public static Piece of(boolean begins, boolean ends) {
    return ALL[(begins ? 1 : 0) + (ends ? 2 : 0)];
  }

  /** The begin bit. */
  public boolean begins() {
    return this == BEGIN || this == WHOLE;
  }

  /** The end bit. */
  public boolean ends() {
    return this == END || this == WHOLE;
  }

  /** A sorted table has begin, middle, end and whole in this order. */
  int sortRank() {
    return ends() ? ordinal() : 1 - ordinal();
  }
}
