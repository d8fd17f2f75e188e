package io.rankline.formats.slog;

import io.rankline.formats.output.Names;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One row of a {@link ProfileTable}. Its key is its type and piece, and the rest is its value. The
 * constructor keeps the texts as they are; {@link #of} tidies them as the SLOG library does.
 *
 * @param type the number of the type of interval, from 0 to 65,535
 * @param category its class, such as "MPI_state" or "message"
 * @param color an X11 name, and maybe a stipple, as in "red:vlines3"
 * @param arguments the labels of its records' arguments
 */
public record ProfileEntry(
    int type, Piece piece, String category, String label, String color, List<String> arguments) {
  /** A file holds at most so many bytes of each text. */
  public static final int MOST_TEXT_BYTES = 33;

  private static final Pattern UP_TO_LAST_WORD = Pattern.compile("(?s).*[\\p{L}\\p{N}_]");

  /** Refuses a type that a file cannot hold. */
  public ProfileEntry {
    if (type < 0 || type > Character.MAX_VALUE) {
      throw new IllegalArgumentException("a type of interval is from 0 to 65,535, not " + type);
    }
    arguments = List.copyOf(arguments);
  }

  /**
   * An entry whose class, label and colour are cut to {@link #MOST_TEXT_BYTES} and end in their
   * last letter, digit or underscore, if they have one: {@code MPI_Init()} becomes {@code
   * MPI_Init}. Tabs become blanks. The labels of arguments stay as they are.
   */
  public static ProfileEntry of(
      int type, Piece piece, String category, String label, String color, String... arguments) {
    return new ProfileEntry(
        type, piece, tidy(category), tidy(label), tidy(color), List.of(arguments));
  }

  private static String tidy(String text) {
    String cut = Names.cut(text, MOST_TEXT_BYTES);
    Matcher word = UP_TO_LAST_WORD.matcher(cut);
    return (word.lookingAt() ? word.group() : cut).replace('\t', ' ');
  }

  /** Whether it stands for whole calls, not for a piece. */
  public boolean isWhole() {
    return piece == Piece.WHOLE;
  }

  /** Whether another has the same type and piece. */
  public boolean hasKeyOf(ProfileEntry other) {
    return key() == other.key();
  }

  /** Whether another has the same class, label, colour and labels of arguments. */
  public boolean hasValueOf(ProfileEntry other) {
    return hasTextsOf(other) && arguments.equals(other.arguments);
  }

  boolean hasTextsOf(ProfileEntry other) {
    return category.equals(other.category)
        && label.equals(other.label)
        && color.equals(other.color);
  }

  int key() {
    return ProfileTable.key(type, piece);
  }

  /** As the SLOG library prints it: {@code [ 7, (1, 1), state, main, gray50:gray3 ]}. */
  @Override
  public String toString() {
    String bits = "(" + (piece.begins() ? 1 : 0) + ", " + (piece.ends() ? 1 : 0) + ")";
    String labels =
        arguments.isEmpty() ? "" : " : ( \"" + String.join("\" \"", arguments) + "\" ) ";
    return "[ "
        + String.join(", ", Integer.toString(type), bits, category, label, color)
        + labels
        + " ]";
  }
}
