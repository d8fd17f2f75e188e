package io.rankline.cli;

import io.rankline.render.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Results as aligned columns for people. */
final class TextOutput {
  /** As many words as fit a line. A number stays with its unit. */
  private static final Pattern LINE = Pattern.compile("(.{1,100}|\\S+)(?: (?![nµm]?s\\b)|$)");

  private TextOutput() {}

  static void print(Result result, Writer out) throws IOException {
    for (String paragraph : result.paragraphs()) {
      out.write(LINE.matcher(Printable.of(paragraph)).replaceAll("$1\n") + "\n");
    }
    Table facts = result.facts();
    List<List<String>> lines = new ArrayList<>();
    for (int i = 0; i < facts.columns().size(); i++) {
      Column column = facts.columns().get(i);
      if (!column.heading().isEmpty()) {
        lines.add(List.of(column.heading(), column.forPeople(facts.rows().get(0).get(i))));
      }
    }
    align(lines, List.of(false, false), out);
    boolean first = lines.isEmpty();
    for (Table table : result.tables()) {
      if (!table.rows().isEmpty() || table == result.main()) {
        out.write(first ? "" : "\n");
        print(table, out);
        first = false;
      }
    }
  }

  private static void print(Table table, Writer out) throws IOException {
    List<List<String>> lines = new ArrayList<>();
    List<Boolean> toTheRight = new ArrayList<>();
    for (int row = 0; row <= table.rows().size(); row++) {
      lines.add(new ArrayList<>());
    }
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      if (!column.heading().isEmpty()) {
        toTheRight.add(column.type() != Column.Type.TEXT);
        lines.get(0).add(column.heading());
        int line = 1;
        for (List<@Nullable Object> row : table.rows()) {
          lines.get(line++).add(column.forPeople(row.get(i)));
        }
      }
    }
    align(lines, toTheRight, out);
  }

  private static void align(List<List<String>> lines, List<Boolean> toTheRight, Writer out)
      throws IOException {
    int[] widths = new int[toTheRight.size()];
    for (List<String> line : lines) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], line.get(i).length());
      }
    }
    for (List<String> line : lines) {
      for (int i = 0; i < widths.length; i++) {
        boolean last = i == widths.length - 1;
        String padding =
            last && !toTheRight.get(i) ? "" : " ".repeat(widths[i] - line.get(i).length());
        out.write(toTheRight.get(i) ? padding + line.get(i) : line.get(i) + padding);
        out.write(last ? "\n" : "  ");
      }
    }
  }
}
