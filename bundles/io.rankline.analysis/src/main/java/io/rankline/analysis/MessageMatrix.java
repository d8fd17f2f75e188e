package io.rankline.analysis;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Who sends how much to whom.
 *
 * @param senders one for each row, by rising rank
 * @param receivers one for each column, by rising rank
 * @param cells those with messages, by row and then by column
 */
public record MessageMatrix(
    List<Ranks> senders, List<Ranks> receivers, List<Cell> cells, Traffic total) {
  /**
   * The ranks that share a row or a column: one, or neighbours where the matrix is folded.
   *
   * @param locations theirs, for {@link MessageScope#between} to look into a cell
   */
  public record Ranks(int first, int last, List<Integer> locations) {
    /** Such as "7" or "64-127". */
    public String label() {
      return first == last ? Integer.toString(first) : first + "-" + last;
    }
  }

  /** The messages from the ranks of a row to those of a column. */
  public record Cell(int row, int column, Traffic traffic) {}

  /** The messages of a cell, if it has any. */
  public Optional<Traffic> at(int row, int column) {
    int found =
        Collections.binarySearch(
            cells,
            new Cell(row, column, total),
            Comparator.comparingInt(Cell::row).thenComparingInt(Cell::column));
    return found < 0 ? Optional.empty() : Optional.of(cells.get(found).traffic());
  }
}
