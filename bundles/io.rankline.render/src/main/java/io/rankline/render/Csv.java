package io.rankline.render;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table as CSV. What is unknown stays empty, and text cannot become a formula. */
public final class Csv {
  /** Where a formula could begin: a spreadsheet may also take a semicolon to end a cell. */
  private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\s\"]*[-=+@])");

  private Csv() {}

  /** Writes a line of headings, and the rows. */
  public static void write(
      List<String> columns, Iterable<? extends List<? extends @Nullable Object>> rows, Writer out)
      throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(columns.stream().map(Csv::cell).toList());
    for (List<? extends @Nullable Object> row : rows) {
      CsvWriter.CsvWriterRecord record = csv.writeRecord();
      for (Object value : row) {
        record.writeField(cell(value));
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
    if (value instanceof Number) {
      return text;
    }
    String shown = Printable.of(text);
    // The pattern would take most of the time of a long table.
    boolean plain =
        shown.isEmpty() || (Character.isLetter(shown.charAt(0)) && !shown.contains(";"));
    return plain ? shown : FORMULA.matcher(shown).replaceAll("$1'");
  }
}
