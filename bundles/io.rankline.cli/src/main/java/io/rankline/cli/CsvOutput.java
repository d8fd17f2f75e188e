package io.rankline.cli;

import io.rankline.render.Csv;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A table's columns for programs, as CSV. */
final class CsvOutput {
  private CsvOutput() {}

  static void print(Table table, Writer out) throws IOException {
    List<Column> columns = table.columns();
    List<Integer> kept =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).isForPrograms())
            .boxed()
            .toList();
    Iterable<List<@Nullable Object>> rows =
        () ->
            StreamSupport.stream(table.rows().spliterator(), false)
                .map(row -> kept.stream().<@Nullable Object>map(row::get).toList())
                .iterator();
    Csv.write(kept.stream().map(i -> columns.get(i).key()).toList(), rows, out);
  }
}
