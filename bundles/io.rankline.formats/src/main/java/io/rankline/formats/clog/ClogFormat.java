package io.rankline.formats.clog;

import io.rankline.formats.color.StateStyles;
import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.input.Slice;
import io.rankline.formats.mpe.BlockFile;
import io.rankline.formats.mpe.EventTable;
import io.rankline.formats.mpe.LogContents;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A CLOG file: blocks of big-endian records of all processes, with the definitions among them. */
public final class ClogFormat implements TraceFormat {
  private static final int BODY = ClogRecords.BODY;
  private static final int NAME_BYTES = 16;
  private static final int COLOR_BYTES = 24;

  private record Survey(LogContents contents, boolean endsLog) implements BlockFile.Findings {}

  @Override
  public String id() {
    return "clog";
  }

  @Override
  public boolean recognises(Path file, byte[] head) {
    return ClogRecords.begin(head);
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
    BlockFile blocks =
        new BlockFile(new Slice(file, 0, Files.size(file)), ClogRecords.blockBytes(file));
    List<Survey> surveys =
        blocks.survey((slice, output) -> survey(blocks, slice, output), problems, progress);
    LogContents contents = new LogContents();
    surveys.forEach(survey -> contents.addAll(survey.contents()));

    DefinitionsBuilder definitions = new DefinitionsBuilder(id());
    EventTable events = new EventTable(definitions, true);
    contents.define(events);
    events.defineRest(contents.types());
    ProcessRows rows =
        new ProcessRows(
            ProcessRows.UNSTATED,
            contents.recorders(),
            rank -> "Rank " + rank,
            definitions,
            problems);
    return new TraceReader(
        definitions, blocks.parts(surveys.size(), new ClogDecoder(blocks, events, rows)));
  }

  private static Survey survey(BlockFile blocks, int slice, TraceReader.Output output)
      throws IOException {
    LogContents contents = new LogContents();
    try (ClogRecords in = new ClogRecords(blocks, slice, output)) {
      while (in.next()) {
        if (in.isSound()) {
          contents.recorders().add(ProcessRows.key(in.process, 0));
          note(in, contents);
        }
      }
      return new Survey(contents, in.metEndOfLog());
    }
  }

  private static void note(ClogRecords in, LogContents contents) {
    switch (in.type) {
      case ClogRecords.RAW_EVENT, ClogRecords.MESSAGE -> {
        if (in.intAt(BODY) != EventTable.CONSTANT) {
          contents.type(in.intAt(BODY));
        }
      }
      case ClogRecords.EVENT_DEFINITION ->
          contents.loneEvent(in.intAt(BODY), in.textAt(BODY + 8, NAME_BYTES), "");
      case ClogRecords.STATE_DEFINITION -> {
        int color = colorOffset(in);
        contents.state(
            in.intAt(BODY + 4),
            in.intAt(BODY + 8),
            in.textAt(color + COLOR_BYTES, NAME_BYTES),
            in.textAt(color, COLOR_BYTES));
      }
      default -> {
        // Communicators, source locations and clock shifts, which the merge has applied.
      }
    }
  }

  /** MPICH 1.1.0 has the colour in place of the pad. A pad holds garbage, but no colour's name. */
  private static int colorOffset(ClogRecords in) {
    int pad = BODY + 12;
    boolean early =
        in.textLength(pad, COLOR_BYTES) >= Integer.BYTES
            && StateStyles.colorOf(in.textAt(pad, COLOR_BYTES)) != Definitions.NO_COLOR;
    return early && in.byteAt(pad) > ' ' ? pad : pad + Integer.BYTES;
  }
}
