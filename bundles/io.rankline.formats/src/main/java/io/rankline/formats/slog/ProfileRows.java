package io.rankline.formats.slog;

import io.rankline.formats.input.BinaryInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How a file holds the entries of a profile: as rows of cells with a fixed width. */
final class ProfileRows {
  private static final int CELL_BYTES = 35;
  private static final int OLD_CELL_BYTES = 21;

  private ProfileRows() {}

  /** Reads a table. That of version 0.7 has narrower cells, and neither pieces nor arguments. */
  static ProfileTable read(BinaryInput in, boolean old) throws IOException {
    ProfileTable table = new ProfileTable();
    int cell = old ? OLD_CELL_BYTES : CELL_BYTES;
    for (int left = in.nextCount(cell); left > 0; left--) {
      int type = number(in.nextText(cell), Character.MAX_VALUE);
      Piece piece = old ? Piece.WHOLE : Piece.of(number(in.nextText(cell), Piece.WHOLE.ordinal()));
      String category = in.nextText(cell);
      String label = in.nextText(cell);
      String color = in.nextText(cell);
      List<String> arguments = old ? List.of() : arguments(in);
      BinaryInput.check(in.nextByte() == '\n');
      if (table.find(type, piece).isEmpty()) {
        table.add(new ProfileEntry(type, piece, category, label, color, arguments));
      }
    }
    return table;
  }

  private static List<String> arguments(BinaryInput in) throws IOException {
    List<String> labels = new ArrayList<>();
    if (number(in.nextText(CELL_BYTES), 1) == 1) {
      for (int left = number(in.nextText(CELL_BYTES), Character.MAX_VALUE); left > 0; left--) {
        labels.add(in.nextText(CELL_BYTES));
      }
    }
    return labels;
  }

  private static int number(String cell, int most) throws BinaryInput.Damaged {
    String digits = cell.strip();
    BinaryInput.check(digits.matches("[0-9]{1,5}") && Integer.parseInt(digits) <= most);
    return Integer.parseInt(digits);
  }

  /** The row of an entry. Refuses a text that no cell can hold. */
  static byte[] row(ProfileEntry entry) {
    List<String> cells = new ArrayList<>();
    cells.add(Integer.toString(entry.type()));
    cells.add(Integer.toString(entry.piece().ordinal()));
    cells.addAll(List.of(entry.category(), entry.label(), entry.color()));
    cells.add(entry.arguments().isEmpty() ? "0" : "1");
    if (!entry.arguments().isEmpty()) {
      cells.add(Integer.toString(entry.arguments().size()));
      cells.addAll(entry.arguments());
    }
    ByteBuffer row = ByteBuffer.allocate(cells.size() * CELL_BYTES + 1);
    for (String cell : cells) {
      byte[] text = cell.getBytes(StandardCharsets.UTF_8);
      if (text.length > ProfileEntry.MOST_TEXT_BYTES || cell.indexOf(0) >= 0) {
        throw new IllegalArgumentException(
            "a text in a SLOG profile has at most 33 bytes and no NUL, unlike \"" + cell + "\"");
      }
      row.put(Arrays.copyOf(text, CELL_BYTES - 1)).put((byte) '\t');
    }
    return row.put((byte) '\n').array();
  }
}
