package io.rankline.formats.alog;

import io.rankline.formats.color.StateStyles;
import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.mpe.LogContents;
import io.rankline.model.Definitions;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** What the first pass finds in a slice of an ALOG file, or in all of them. */
final class AlogSurvey {
  final LogContents contents = new LogContents();
  final Map<Long, String> processNames = new HashMap<>();

  /** The value of each header record that holds one number. */
  private final Map<Integer, Long> header = new HashMap<>();

  String creator = "";
  boolean hasFractions;
  private long eventLines;
  private long lastCycle;
  private long lastNanos;

  static AlogSurvey of(AlogLines lines) throws IOException {
    AlogSurvey survey = new AlogSurvey();
    while (lines.next()) {
      if (lines.isHeader()) {
        survey.headerLine(lines);
      } else {
        survey.eventLine(lines);
      }
    }
    survey.eventLines += lines.malformed();
    return survey;
  }

  private void eventLine(AlogLines line) {
    contents.type(line.type);
    contents.recorders().add(ProcessRows.key((int) line.process, 0));
    hasFractions |= line.nanos % AlogLines.NANOS_PER_UNIT != 0;
    eventLines++;
    lastCycle = line.cycle;
    lastNanos = line.nanos;
  }

  private void headerLine(AlogLines line) {
    switch (line.type) {
      case AlogLines.CREATOR -> creator = line.comment();
      case AlogLines.EVENT_COUNT, AlogLines.PROCESS_COUNT -> header.put(line.type, line.data);
      case AlogLines.START_TIME, AlogLines.END_TIME, AlogLines.ROLLOVER ->
          header.put(line.type, line.nanos);
      case AlogLines.EVENT_NAME -> contents.loneEvent((int) line.data, line.comment(), "");
      case AlogLines.STATE -> state((int) line.task, (int) line.data, line.comment());
      case AlogLines.PROCESS_NAME -> processNames.put(line.process, line.comment());
      default -> {
        // Counts of tasks, types and cycles, and printf formats, which no viewer uses.
      }
    }
  }

  /** The comment is {@code colour:bitmap name}, or {@code colour name}. Both may hold blanks. */
  private void state(int start, int end, String comment) {
    int colon = comment.indexOf(':');
    boolean colonIsInName =
        StateStyles.colorOf(comment) == Definitions.NO_COLOR
            && StateStyles.colorOf(comment.split(" ", 2)[0]) != Definitions.NO_COLOR;
    int blank = (comment + " ").indexOf(' ', colonIsInName ? 0 : colon + 1);
    contents.state(start, end, comment.substring(blank).strip(), comment.substring(0, blank));
  }

  void addAll(AlogSurvey later) {
    contents.addAll(later.contents);
    processNames.putAll(later.processNames);
    header.putAll(later.header);
    creator = later.creator.isEmpty() ? creator : later.creator;
    hasFractions |= later.hasFractions;
    eventLines += later.eventLines;
    if (!later.contents.recorders().isEmpty()) {
      lastCycle = later.lastCycle;
      lastNanos = later.lastNanos;
    }
  }

  /** The number in a header record; 0 if the file has no such record. */
  long header(int type) {
    return header.getOrDefault(type, 0L);
  }

  /** Writers get the count or the end time wrong, so it takes both to call a file cut off. */
  boolean moreWereDue() {
    return eventLines < header(AlogLines.EVENT_COUNT)
        && (eventLines == 0
            || lastNanos + lastCycle * header(AlogLines.ROLLOVER) < header(AlogLines.END_TIME));
  }
}
