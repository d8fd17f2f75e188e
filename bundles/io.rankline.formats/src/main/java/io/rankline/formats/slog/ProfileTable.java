package io.rankline.formats.slog;

import io.rankline.formats.input.BinaryInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** SLOG's profile: the class, label, colour and argument labels of each type of interval. */
final class ProfileTable {
  private static final int CELL_BYTES = 35;
  private static final int OLD_CELL_BYTES = 21;

  /** One row. Its type and piece are its key. */
  record Entry(
      int type, Piece piece, String category, String label, String color, List<String> arguments) {}

  private final Map<Integer, Entry> entries = new LinkedHashMap<>();

  /** One number for a type and a piece. */
  static int key(int type, Piece piece) {
    return type << 2 | piece.ordinal();
  }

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
      table.add(new Entry(type, piece, category, label, color, old ? List.of() : arguments(in)));
      BinaryInput.check(in.nextByte() == '\n');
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
    return List.copyOf(labels);
  }

  private static int number(String cell, int most) throws BinaryInput.Damaged {
    String digits = cell.strip();
    BinaryInput.check(digits.matches("[0-9]{1,5}") && Integer.parseInt(digits) <= most);
    return Integer.parseInt(digits);
  }

  /** Appends an entry, unless one has its key. */
  void add(Entry entry) {
    entries.putIfAbsent(key(entry.type(), entry.piece()), entry);
  }

  Optional<Entry> find(int type, Piece piece) {
    return Optional.ofNullable(entries.get(key(type, piece)));
  }

  /** The entries, in the order in which they were added. */
  Collection<Entry> entries() {
    return Collections.unmodifiableCollection(entries.values());
  }
}
