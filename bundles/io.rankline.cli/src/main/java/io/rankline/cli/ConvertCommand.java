package io.rankline.cli;

import io.rankline.analysis.Conversion;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.analysis.settings.LegendEditor;
import io.rankline.model.Loss;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.commons.cli.Options;

/** Writes a trace, or a part of it, in a format of the user's choice. */
final class ConvertCommand implements Command {
  @Override
  public String name() {
    return "convert";
  }

  @Override
  public String operands() {
    return "TRACE OUT";
  }

  @Override
  public String summary() {
    return "Write a trace, or a cut of it, as OTF2, OTF, ALOG, SLOG or JSON";
  }

  @Override
  public String details() {
    return """
    OUT's ending names the format: .otf2, .otf, .alog, .slog, or .json for Perfetto.
    Calls that are open at --from or --to stay whole. The names and colours that
    were edited in the workbench are written. What the format cannot hold is listed.

    Examples:
      rankline convert run/traces.otf2 run.json
      rankline convert run small/traces.otf2 --from 2 --to 2.1 --ranks 0-15
      rankline convert run.alog aligned.otf --offset 0=-25ms --force
      rankline convert run repaired/traces.otf2 --repair
    """;
  }

  @Override
  public Options options() {
    return OutputFormat.addTo(
        Scope.addSelectionTo(new Options())
            .addOption(
                Arguments.flag(
                    "repair", "write times by which no message arrives before it is sent"))
            .addOption(Arguments.flag("force", "replace a trace that exists at OUT"))
            .addOption(Arguments.flag("no-edits", "write the names and colours as recorded")));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    List<Path> paths = arguments.traces();
    if (paths.size() != 2) {
      throw new UsageException("name a trace, and then the file to write");
    }
    OutputFormat format = OutputFormat.of(arguments);
    Scope scope = new Scope(arguments);
    Conversion conversion = to(paths.get(1)).replacing(arguments.has("force"));
    checkPlaces(paths.get(0), conversion);
    try (Trace trace = console.open(paths.get(0))) {
      if (!arguments.has("no-edits")) {
        LegendEditor legend = new LegendEditor(trace.info().file());
        legend.problem().ifPresent(problem -> console.note("warning: " + problem));
        conversion = conversion.with(legend.edits());
      }
      Scope.View view =
          arguments.has("repair")
              ? scope.applyAndRepair(trace, console)
              : scope.apply(trace, console);
      view.repair().ifPresent(repair -> console.note(repair.sentence()));
      Conversion.Result done;
      try (ProgressBar bar = console.bar("Writing")) {
        done = view.trace().convert(conversion.cutTo(view.selection()), bar);
      }
      format.print(describe(done, format), console.out());
    } catch (CancellationException interrupted) {
      throw new TraceException(conversion.output(), "interrupted; nothing was written");
    }
  }

  /** Finds what is wrong with the output before the trace is indexed, as far as it is here. */
  private static void checkPlaces(Path input, Conversion conversion)
      throws TraceException, UsageException {
    if (!machineOf(input).equals(machineOf(conversion.output()))) {
      throw new UsageException(
          "a trace is converted where it is, so OUT must be "
              + (input instanceof RemotePath ? "under " + input.getRoot() : "a local file")
              + "; copy the result with scp");
    }
    if (!(input instanceof RemotePath)) {
      conversion.checkOutput(Traces.mainFile(input));
    }
  }

  private static String machineOf(Path path) {
    return path instanceof RemotePath remote ? remote.login() : "";
  }

  private static Conversion to(Path output) throws UsageException {
    try {
      return Conversion.to(output);
    } catch (IllegalArgumentException unknownEnding) {
      throw new UsageException(String.valueOf(unknownEnding.getMessage()));
    }
  }

  private static Result describe(Conversion.Result done, OutputFormat format) {
    Table losses =
        new Table(
            "losses",
            new Column("kind", "", Column.Type.TEXT),
            new Column("subject", "", Column.Type.TEXT),
            new Column("count", "Count", Column.Type.COUNT),
            new Column("description", "Not written as it was", Column.Type.TEXT));
    for (Loss loss : done.losses()) {
      losses.add(loss.kind().id(), loss.subject(), loss.count(), loss.description());
    }
    Result result =
        new Result()
            .fact("output", "Output", Column.Type.TEXT, done.output().toString())
            .fact("format", "Format", Column.Type.TEXT, done.format())
            .fact("bytes", "Size", Column.Type.BYTES, done.bytes());
    // People need no heading above an empty table, but CSV must keep its columns.
    return done.losses().isEmpty() && format == OutputFormat.TEXT
        ? result.table(losses)
        : result.mainTable(losses);
  }
}
