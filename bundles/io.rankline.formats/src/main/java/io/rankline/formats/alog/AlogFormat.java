package io.rankline.formats.alog;

import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.input.TextInput;
import io.rankline.formats.input.TextLog;
import io.rankline.formats.mpe.EventTable;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;

/** An ALOG or BLOG file: header records, then the events of all processes in the order of time. */
public final class AlogFormat implements TraceFormat {
  @Override
  public String id() {
    return "alog";
  }

  @Override
  public boolean recognises(Path file, byte[] head) throws IOException {
    return TextLog.recognises(file, AlogLines::new);
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
    TextLog<AlogLines> log = new TextLog<>(file, AlogLines::new);
    AlogSurvey survey = new AlogSurvey();
    log.survey(AlogSurvey::of, progress).forEach(survey::addAll);
    log.checkEnd(survey.moreWereDue(), problems);
    long processes = survey.header(AlogLines.PROCESS_COUNT);
    if (processes < 1 || processes > ProcessRows.MOST_PROCESSES) {
      throw new TraceException(
          file,
          "expected a -3 line with 1 to "
              + ProcessRows.MOST_PROCESSES
              + " processes, not "
              + processes);
    }

    DefinitionsBuilder definitions = new DefinitionsBuilder(id());
    definitions.ticksPerSecond(survey.hasFractions ? 1_000_000_000 : 1_000_000);
    definitions.property("Creator", survey.creator);
    if (survey.header(AlogLines.END_TIME) > survey.header(AlogLines.START_TIME)) {
      definitions.property(Definitions.STATED_START, seconds(survey.header(AlogLines.START_TIME)));
      definitions.property(Definitions.STATED_END, seconds(survey.header(AlogLines.END_TIME)));
    }
    EventTable events = new EventTable(definitions, true);
    survey.contents.define(events);
    events.defineRest(survey.contents.types());
    ProcessRows rows =
        new ProcessRows(
            (int) processes,
            survey.contents.recorders(),
            process -> name(survey, process),
            definitions,
            problems);
    Decoder decoder =
        new Decoder(events, rows, survey.header(AlogLines.ROLLOVER), survey.hasFractions);
    return new TraceReader(definitions, log.parts(decoder));
  }

  private static String seconds(long nanos) {
    return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString();
  }

  private static String name(AlogSurvey survey, long process) {
    String name = survey.processNames.getOrDefault(process, "");
    return name.isEmpty() ? "Process " + process : name;
  }

  private record Decoder(
      EventTable events, ProcessRows rows, long rolloverNanos, boolean ticksAreNanos)
      implements TextLog.Decoder<AlogLines> {
    @Override
    public void decode(int index, AlogLines lines, TraceReader.Output output) throws IOException {
      while (lines.next()) {
        if (!lines.isHeader()) {
          event(lines, output.sink(rows.location(lines.process, 0)));
        }
      }
    }

    private void event(AlogLines line, EventSink sink) {
      long nanos = line.nanos + line.cycle * rolloverNanos;
      long ticks = ticksAreNanos ? nanos : nanos / AlogLines.NANOS_PER_UNIT;
      if (line.isMessage()) {
        rows.message(
            sink,
            ticks,
            line.type == EventTable.SEND,
            line.data,
            EventSink.UNKNOWN,
            line.tag,
            line.bytes);
        return;
      }
      TextInput in = line.in();
      if (!in.atLineEnd()) {
        in.textBehindTo(sink, ticks, events.textLabel(), in.skipRest());
      }
      events.record(sink, ticks, line.type, line.data);
    }
  }
}
