package io.rankline.formats.slog2;

import io.rankline.formats.input.BinaryInput;
import io.rankline.formats.input.ThreadRows;
import io.rankline.model.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A file's first way to arrange its line ids. Each distinct row is a location, whose first column
 * is its process. Converted CLOG-2 has a line for each communicator of a process.
 */
record LineMap(List<String> labels, List<Line> lines) {
  record Line(int id, int[] columns) {}

  /** Reads the first of the maps; one without lines if there is none. */
  static LineMap read(BinaryInput in) throws IOException {
    List<String> labels = new ArrayList<>();
    List<Line> lines = new ArrayList<>();
    if (in.nextCount(1) > 0) {
      in.take(in.nextShort());
      for (int left = in.nextCount(Short.BYTES); left > 0; left--) {
        labels.add(in.nextText(in.nextShort()));
      }
      BinaryInput.check(!labels.isEmpty() && labels.size() <= Short.MAX_VALUE);
      for (int left = in.nextCount(Integer.BYTES * (1 + labels.size())); left > 0; left--) {
        Line line = new Line(in.nextInt(), new int[labels.size()]);
        for (int column = 0; column < labels.size(); column++) {
          line.columns()[column] = in.nextInt();
        }
        lines.add(line);
      }
    }
    return new LineMap(labels, lines);
  }

  /** The map that gives each of these lines a row. */
  static LineMap identity(List<Integer> ids) {
    return new LineMap(
        List.of("line"), ids.stream().map(id -> new Line(id, new int[] {id})).toList());
  }

  void addRows(ThreadRows rows) {
    List<Line> sorted = new ArrayList<>(lines);
    sorted.sort((a, b) -> Arrays.compare(a.columns(), b.columns()));
    int[] previous = {};
    int location = 0;
    // No rank is negative, so such numbers only give the order of the processes.
    int[] numbers = sorted.stream().mapToInt(line -> line.columns()[0]).distinct().toArray();
    for (Line line : sorted) {
      int[] columns = line.columns();
      if (!Arrays.equals(columns, previous)) {
        String process = process(columns[0]);
        String name = columns.length == 1 ? process : thread(columns);
        int rank = numbers[0] < 0 ? Arrays.binarySearch(numbers, columns[0]) : columns[0];
        location = rows.add(line.id(), rank, process, name, "", Location.Kind.THREAD);
      }
      rows.alias(line.id(), location);
      previous = columns;
    }
  }

  private String process(int number) {
    String label = labels.get(0).toLowerCase(Locale.ROOT);
    return (label.contains("rank") ? "Rank " : label.startsWith("line") ? "Line " : "Process ")
        + number;
  }

  private String thread(int[] columns) {
    StringJoiner name = new StringJoiner(", ");
    for (int column = 1; column < columns.length; column++) {
      name.add(labels.get(column).replace("thread", "Thread") + " " + columns[column]);
    }
    return name.toString();
  }
}
