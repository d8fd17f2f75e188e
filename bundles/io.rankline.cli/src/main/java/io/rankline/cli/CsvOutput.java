package io.rankline.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.rankline.render.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table as CSV. What is unknown stays empty. */
final class CsvOutput {
  /** Where a formula could begin: a spreadsheet may also take a semicolon to end a cell. */
  private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\s\"]*[-=+@])");

  private CsvOutput() {}

  static void print(Table table, Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(
        table.columns().stream().filter(Column::isForPrograms).map(Column::key).toList());
    for (List<@Nullable Object> row : table.rows()) {
      CsvWriter.CsvWriterRecord record = csv.writeRecord();
      for (int i = 0; i < row.size(); i++) {
        if (table.columns().get(i).isForPrograms()) {
          record.writeField(cell(row.get(i)));
        }
      }
      record.endRecord();
    }
    csv.flush();
  }

  private static String cell(@Nullable Object value) {
    if (value == null) {
      return "";
    }
    String text = value.toString();
    return value instanceof Number ? text : FORMULA.matcher(Printable.of(text)).replaceAll("$1'");
  }
}
