package io.rankline.formats.picl;

import io.rankline.formats.input.TextLog;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceReader;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads new PICL, as PICL 2 and MPICL write it. */
final class NewPicl implements TextLog.Decoder<NewLines> {
  private static final Map<Integer, String> CALLS =
      Map.ofEntries(
          Map.entry(-21, "send"),
          Map.entry(-22, "send"),
          Map.entry(-27, "isend"),
          Map.entry(-31, "wait"),
          Map.entry(-51, "recv"),
          Map.entry(-52, "recv"),
          Map.entry(-57, "irecv"),
          Map.entry(-61, "wait"),
          Map.entry(-402, "barrier"),
          Map.entry(-782, "allreduce"),
          Map.entry(-785, "bcast"),
          Map.entry(-790, "reduce"));

  private static final Map<Integer, String> TOTALS =
      Map.of(
          -101,
          "total time",
          -102,
          "total count",
          -103,
          "total bytes sent",
          -104,
          "total bytes received");

  private record Survey(Nodes nodes, IntSet states, IntSet otherTypes) {
    Survey() {
      this(new Nodes(), new IntOpenHashSet(), new IntOpenHashSet());
    }
  }

  private final Nodes.Rows rows;
  private final NumberedStates states;
  private final int tracing;
  private final int valuesLabel;
  private final Int2IntOpenHashMap eventTypes = new Int2IntOpenHashMap();

  static TraceReader open(
      Path file, DefinitionsBuilder definitions, Problems problems, Progress progress)
      throws IOException {
    TextLog<NewLines> log = new TextLog<>(file, NewLines::new);
    Survey all = new Survey();
    for (Survey survey : log.survey(NewPicl::survey, progress)) {
      all.nodes().addAll(survey.nodes());
      all.states().addAll(survey.states());
      all.otherTypes().addAll(survey.otherTypes());
    }
    log.checkEnd(all.nodes().moreWereDue(), problems);
    return new TraceReader(definitions, log.parts(new NewPicl(all, definitions, problems)));
  }

  private static Survey survey(NewLines lines) throws IOException {
    Survey survey = new Survey();
    while (lines.next()) {
      if (lines.hasNode()) {
        survey.nodes().note(lines);
        if (lines.type == NewLines.ENTRY || lines.type == NewLines.EXIT) {
          survey.states().add(lines.event);
        } else {
          survey.otherTypes().add(lines.type);
        }
      }
    }
    return survey;
  }

  private NewPicl(Survey survey, DefinitionsBuilder definitions, Problems problems) {
    rows = survey.nodes().define(definitions, problems);
    survey.states().remove(NewLines.TRACING);
    states = new NumberedStates(survey.states(), CALLS, definitions);
    tracing = states.define(NewLines.TRACING, "tracing", "");
    valuesLabel = definitions.label("values");
    List<EventType.Field> fields = List.of(new EventType.Field("event", ValueType.SIGNED));
    for (int type : survey.otherTypes().intStream().sorted().toArray()) {
      String name = type == NewLines.MARK ? "mark" : TOTALS.getOrDefault(type, "record " + type);
      EventKind kind = type == NewLines.MARK ? EventKind.MARKER : EventKind.OTHER;
      eventTypes.put(
          type, definitions.addEventType(new EventType(name, kind, fields, Definitions.NO_COLOR)));
    }
  }

  @Override
  public void decode(int slice, NewLines lines, TraceReader.Output output) throws IOException {
    while (lines.next()) {
      if (lines.hasNode()) {
        record(lines, rows.sink(lines.node, output));
      }
    }
  }

  private void record(NewLines line, EventSink sink) {
    long ticks = rows.ticks(line.nanos);
    boolean isMessage = line.isMessage();
    if (line.count > 0 && !isMessage) {
      line.in().textBehindTo(sink, ticks, valuesLabel, line.in().skipRest());
    }
    if (line.type == NewLines.ENTRY) {
      sink.enter(ticks, region(line.event));
    }
    if (isMessage) {
      rows.message(sink, ticks, line.sends(), line.partner, line.tag, line.bytes);
    }
    if (line.type == NewLines.EXIT) {
      sink.leave(ticks, region(line.event));
    } else if (line.type != NewLines.ENTRY) {
      sink.record(eventTypes.get(line.type), ticks, line.event);
    }
  }

  private int region(int event) {
    return event == NewLines.TRACING ? tracing : states.region(event);
  }
}
