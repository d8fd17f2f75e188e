package io.rankline.formats.clog2;

import io.rankline.formats.input.ProcessRows;
import io.rankline.formats.mpe.BlockFile;
import io.rankline.formats.mpe.Cargo;
import io.rankline.formats.mpe.EventTable;
import io.rankline.formats.mpe.LogContents;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.ProblemKind;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/** A CLOG-2 file: a preamble, then blocks of records, with the definitions among them. */
public final class Clog2Format implements TraceFormat {
  @Override
  public String id() {
    return "clog2";
  }

  @Override
  public boolean recognises(Path file, byte[] head) {
    return Preamble.begins(head);
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
    Preamble preamble = Preamble.read(file);
    BlockFile blocks = preamble.blocks();
    Clog2Records.Layout layout =
        new Clog2Records.Layout(blocks, preamble.isBigEndian(), preamble.hasCommunicators());
    List<Clog2Survey> surveys =
        blocks.survey((slice, output) -> Clog2Survey.of(layout, slice, output), problems, progress);
    Clog2Survey survey = new Clog2Survey();
    double[] firstShifts = new double[surveys.size()];
    for (int slice = 0; slice < firstShifts.length; slice++) {
      firstShifts[slice] = preamble.isMerged() || Double.isNaN(survey.shift) ? 0 : survey.shift;
      survey.addAll(surveys.get(slice));
    }

    DefinitionsBuilder definitions = new DefinitionsBuilder(id());
    definitions.property("Version", preamble.version());
    definitions.property(
        "Merged", preamble.isMerged() ? "" : "no, this is the file of one process");
    ProcessRows rows =
        new ProcessRows(
            preamble.processes(),
            survey.recorders(),
            rank -> "Rank " + rank,
            definitions,
            problems);
    if (preamble.hasCommunicators()) {
      survey.communicators.define(rows, definitions);
    }
    Int2ObjectOpenHashMap<Cargo> cargo = new Int2ObjectOpenHashMap<>();
    survey.formats.forEach((type, format) -> cargo.put((int) type, Cargo.of(format, definitions)));
    cargo.defaultReturnValue(Cargo.of("", definitions));
    EventTable events = defineEvents(preamble, survey.contents, definitions, problems);
    Clog2Decoder decoder =
        new Clog2Decoder(
            layout,
            events,
            cargo,
            rows,
            survey.communicators,
            survey.nullRank,
            preamble.isMerged(),
            firstShifts);
    return new TraceReader(definitions, blocks.parts(surveys.size(), decoder));
  }

  private static EventTable defineEvents(
      Preamble preamble, LogContents contents, DefinitionsBuilder definitions, Problems problems) {
    EventTable events = new EventTable(definitions, false);
    contents.define(events);
    // MPI's states are defined when the run ends, so a file that is cut off lacks their names.
    for (int type : contents.types().toIntArray()) {
      OptionalInt state =
          events.isDefined(type) ? OptionalInt.empty() : preamble.startOfState(type);
      if (state.isPresent()) {
        int start = state.getAsInt();
        problems.add(
            ProblemKind.UNDEFINED_ID,
            () -> "state " + start + " in " + preamble.file().getFileName());
        events.defineState(start, start + 1, "", "");
      }
    }
    events.defineRest(contents.types());
    return events;
  }
}
