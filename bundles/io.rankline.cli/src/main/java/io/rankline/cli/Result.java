package io.rankline.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command answers, apart from its {@link OutputFormat}: single facts, then tables. */
final class Result {
  private final List<Column> factColumns = new ArrayList<>();
  private final List<@Nullable Object> factValues = new ArrayList<>();
  private final List<Table> tables = new ArrayList<>();
  private final List<String> paragraphs = new ArrayList<>();
  private Table main = facts();

  Result fact(String key, String heading, Column.Type type, @Nullable Object value) {
    factColumns.add(new Column(key, heading, type));
    factValues.add(value);
    return this;
  }

  /** Adds text that people get before all else, and programs not at all. */
  void paragraph(String text) {
    paragraphs.add(text);
  }

  List<String> paragraphs() {
    return paragraphs;
  }

  Result table(Table table) {
    tables.add(table);
    return this;
  }

  /** Adds the table that CSV holds in place of the facts. */
  Result mainTable(Table table) {
    main = table;
    return table(table);
  }

  /** The facts as a table of one row. */
  Table facts() {
    return new Table("", factColumns, List.of(factValues));
  }

  List<Table> tables() {
    return tables;
  }

  Table main() {
    return main;
  }
}
