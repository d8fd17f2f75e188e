package io.rankline.tmf.ui.findings;

import io.rankline.render.Printable;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Sheet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** Sentences and tables, in which a click may do something. A {@link PagePane} shows it. */
final class Page {
  /** One piece of the page. */
  sealed interface Block {}

  record Heading(String text) implements Block {}

  /**
   * Wrapped text. A click anywhere in it runs the action.
   *
   * @param mark what hangs to its left, such as a number
   * @param link the words after it that name the action
   */
  record Paragraph(String mark, String text, String link, Optional<Runnable> action)
      implements Block {}

  /**
   * A table whose title heads the column of names.
   *
   * @param rows all of them; the pane shows the first few
   */
  record Table(String title, List<Column> columns, List<Row> rows) implements Block {}

  /**
   * A column of figures.
   *
   * @param unit of its values in CSV
   * @param absent what stands in place of a missing value
   */
  record Column(String title, String unit, DoubleFunction<String> words, String absent) {
    static Column time(String title) {
      return new Column(title, "seconds", Units::seconds, "unknown");
    }

    static Column share(String title) {
      return new Column(title, "share", Units::percent, "unknown");
    }

    Column orElse(String other) {
      return new Column(title, unit, words, other);
    }

    String text(OptionalDouble value) {
      return value.isPresent() ? words.apply(value.getAsDouble()) : absent;
    }
  }

  /**
   * A name with its figures.
   *
   * @param bar the part of the width that is tinted
   */
  record Row(
      String name, List<OptionalDouble> values, double bar, int color, Optional<Runnable> action) {
    static Row of(String name, OptionalDouble... values) {
      return new Row(Printable.of(name), List.of(values), 0, 0, Optional.empty());
    }

    static Row of(String name, double... values) {
      return of(
          name, Arrays.stream(values).mapToObj(OptionalDouble::of).toArray(OptionalDouble[]::new));
    }

    Row withBar(double part, double whole, int tint) {
      return new Row(name, values, whole > 0 ? Math.min(1, part / whole) : 0, tint, action);
    }

    Row onClick(Runnable run) {
      return new Row(name, values, bar, color, Optional.of(run));
    }
  }

  private final List<Block> blocks = new ArrayList<>();

  List<Block> blocks() {
    return blocks;
  }

  void heading(String text) {
    blocks.add(new Heading(Printable.of(text)));
  }

  void sentence(String text) {
    blocks.add(new Paragraph("", Printable.of(text), "", Optional.empty()));
  }

  void sentence(String mark, String text, String link, Runnable action) {
    blocks.add(new Paragraph(mark, Printable.of(text), link, Optional.of(action)));
  }

  void link(String link, Runnable action) {
    sentence("", "", link, action);
  }

  /** Adds a table, unless it has no rows. */
  void table(String title, List<Row> rows, Column... columns) {
    if (!rows.isEmpty()) {
      blocks.add(new Table(title, List.of(columns), rows));
    }
  }

  /** A line for each sentence and for each figure. */
  Sheet sheet() {
    List<List<@Nullable Object>> lines = new ArrayList<>();
    String section = "";
    for (Block block : blocks) {
      switch (block) {
        case Heading heading -> section = heading.text();
        case Paragraph paragraph when paragraph.text().isEmpty() -> {}
        case Paragraph paragraph -> lines.add(Sheet.row(section, paragraph.text(), "", "", ""));
        case Table table -> table.rows().forEach(row -> addFigures(table, row, lines));
      }
    }
    return new Sheet(List.of("section", "name", "measure", "unit", "value"), lines);
  }

  private static void addFigures(Table table, Row row, List<List<@Nullable Object>> lines) {
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      List<@Nullable Object> line =
          Sheet.row(table.title(), row.name().strip(), column.title(), column.unit());
      OptionalDouble value = row.values().get(i);
      line.add(value.isPresent() ? value.getAsDouble() : null);
      lines.add(line);
    }
  }
}
