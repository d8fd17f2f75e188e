package io.rankline.formats.picl;

import io.rankline.formats.input.TextLog;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceReader;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads old PICL, with the states that Upshot makes of it. */
final class OldPicl implements TextLog.Decoder<OldLines> {
  private static final Map<Integer, String> BLOCKS =
      Map.of(-1, "barrier", -2, "bcast0", -3, "bcast1", -4, "global_op");

  private record Survey(Nodes nodes, IntSet blocks, Int2ObjectMap<OpenCall> calls) {}

  private final Nodes.Rows rows;
  private final NumberedStates blocks;
  private final int textLabel;

  /** By type of record: the region that it begins, or else its type of event. */
  private final int[] indices = new int[OldLines.NAMES.size() + 1];

  /** The calls that are open at the start of each slice, and at the end of the file. */
  private final List<Map<Integer, OpenCall>> openCalls = new ArrayList<>();

  static TraceReader open(
      Path file, DefinitionsBuilder definitions, Problems problems, Progress progress)
      throws IOException {
    TextLog<OldLines> log = new TextLog<>(file, OldLines::new);
    List<Survey> surveys = log.survey(OldPicl::survey, progress);
    Nodes nodes = new Nodes();
    surveys.forEach(survey -> nodes.addAll(survey.nodes()));
    log.checkEnd(nodes.moreWereDue(), problems);
    return new TraceReader(
        definitions,
        log.parts(new OldPicl(surveys, nodes.define(definitions, problems), definitions)));
  }

  private static Survey survey(OldLines lines) throws IOException {
    Survey survey = new Survey(new Nodes(), new IntOpenHashSet(), new Int2ObjectOpenHashMap<>());
    while (lines.next()) {
      survey.nodes().note(lines);
      callOf(survey.calls(), lines).advance(lines);
      if (lines.type == OldLines.BLOCK_BEGIN || lines.type == OldLines.BLOCK_END) {
        survey.blocks().add((int) lines.fields[0]);
      }
    }
    return survey;
  }

  private static OpenCall callOf(Int2ObjectMap<OpenCall> calls, OldLines line) {
    return calls.computeIfAbsent((int) line.node, (int _) -> new OpenCall());
  }

  private OldPicl(List<Survey> surveys, Nodes.Rows rows, DefinitionsBuilder definitions) {
    this.rows = rows;
    textLabel = definitions.label("text");
    IntSet numbers = new IntOpenHashSet();
    openCalls.add(Map.of());
    for (Survey survey : surveys) {
      numbers.addAll(survey.blocks());
      Map<Integer, OpenCall> open = new TreeMap<>(openCalls.getLast());
      survey.calls().forEach((node, later) -> open.merge(node, later, OpenCall::followedBy));
      open.values().removeIf(call -> !call.isOpen());
      openCalls.add(open);
    }
    blocks = new NumberedStates(numbers, BLOCKS, definitions);
    for (int type = 1; type < indices.length; type++) {
      String name = OldLines.NAMES.get(type - 1);
      indices[type] =
          OpenCall.begins(type)
              ? blocks.define(type, name, "MPI")
              : definitions.addEventType(eventType(type, name));
    }
  }

  private static EventType eventType(int type, String name) {
    List<EventType.Field> fields = new ArrayList<>();
    for (int i = 0; i < OldLines.MOST_FIELDS; i++) {
      boolean idle = type == OldLines.COMPSTATS && i < 2;
      fields.add(
          new EventType.Field(
              idle ? (i == 0 ? "idle seconds" : "idle microseconds") : "value " + (i + 1),
              ValueType.SIGNED));
    }
    boolean isMarker = type == OldLines.TRACE_MARK || type == OldLines.TRACE_MESSAGE;
    return new EventType(
        name,
        isMarker ? EventKind.MARKER : EventKind.OTHER,
        List.copyOf(fields),
        Definitions.NO_COLOR);
  }

  @Override
  public void decode(int slice, OldLines lines, TraceReader.Output output) throws IOException {
    Int2ObjectMap<OpenCall> calls = new Int2ObjectOpenHashMap<>();
    openCalls
        .get(slice)
        .forEach((node, call) -> calls.put((int) node, call.followedBy(new OpenCall())));
    while (lines.next()) {
      record(lines, callOf(calls, lines), rows.sink(lines.node, output));
    }
    if (slice == openCalls.size() - 2) {
      // These calls never end, but their messages are on record.
      openCalls
          .get(slice + 1)
          .forEach(
              (node, call) -> message(call, rows.sink(node, output), rows.ticks(call.lastNanos)));
    }
  }

  private void record(OldLines line, OpenCall call, EventSink sink) {
    long ticks = rows.ticks(line.nanos);
    boolean wasOpen = call.isOpen();
    if (wasOpen && OpenCall.begins(line.type)) {
      line.in().problem(ProblemKind.UNCLOSED_REGION);
      end(call, sink, ticks);
    }
    call.advance(line);
    switch (line.type) {
      case OldLines.SEND, OldLines.RECV, OldLines.SYNC, OldLines.RECV_BLOCKING ->
          sink.enter(ticks, indices[line.type]);
      case OldLines.RECV_WAKING -> {
        rows.message(sink, ticks, false, line.fields[0], line.fields[1], line.fields[2]);
        sink.leave(ticks, indices[OldLines.RECV_BLOCKING]);
      }
      case OldLines.BLOCK_BEGIN -> sink.enter(ticks, blocks.region((int) line.fields[0]));
      case OldLines.BLOCK_END -> sink.leave(ticks, blocks.region((int) line.fields[0]));
      default -> {
        if (line.type == OldLines.TRACE_MESSAGE) {
          line.in().textBehindTo(sink, ticks, textLabel, line.in().skipRest());
        }
        sink.record(indices[line.type], ticks, line.fields, line.count);
        if (wasOpen && !call.isOpen()) {
          end(call, sink, ticks);
        }
      }
    }
  }

  /** As in Upshot, both ends of a message lie at the ends of their calls. */
  private void end(OpenCall call, EventSink sink, long ticks) {
    message(call, sink, ticks);
    sink.leave(ticks, indices[call.type]);
  }

  private void message(OpenCall call, EventSink sink, long ticks) {
    if (call.type != OldLines.SYNC) {
      rows.message(sink, ticks, call.type == OldLines.SEND, call.partner, call.tag, call.bytes);
    }
  }
}
