package io.rankline.cli;

import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.cli.Column.Type;
import io.rankline.model.Definitions;
import io.rankline.model.Problem;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.cli.Options;

/** Tells what a trace holds, and what is wrong with it. */
final class InfoCommand implements Command {
  @Override
  public String name() {
    return "info";
  }

  @Override
  public String summary() {
    return "Show what a trace holds, and what is wrong with it";
  }

  @Override
  public String details() {
    return """
    A range or ranks narrow the counts, but the problems are the whole trace's.

    Examples:
      rankline info run/traces.otf2
      rankline info run --json | jq .problems
      rankline info run --from 2 --to 2.5
    """;
  }

  @Override
  public Options options() {
    return Scope.addTo(OutputFormat.addTo(new Options()));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    OutputFormat format = OutputFormat.of(arguments);
    Scope scope = new Scope(arguments);
    Path path = arguments.trace();
    try (Trace trace = console.openWithoutWarnings(path)) {
      if (format != OutputFormat.TEXT) {
        console.warnOfProblems(trace);
      }
      Totals totals = Totals.of(trace, scope, console);
      format.print(result(trace, totals), console.out());
    }
  }

  static Result result(Trace trace, Totals totals) {
    TraceInfo info = trace.info();
    Definitions definitions = trace.definitions();
    long ranks =
        totals.locations().stream()
            .mapToInt(at -> definitions.locations().get(at).rank())
            .distinct()
            .count();
    Table problems =
        new Table(
            "problems",
            new Column("kind", "", Type.TEXT),
            new Column("count", "Count", Type.COUNT),
            new Column("description", "Problem", Type.TEXT),
            new Column("first_place", "First seen", Type.TEXT));
    long problemCount = 0;
    for (Problem problem : info.problems()) {
      problems.add(
          problem.kind().id(), problem.count(), problem.kind().description(), problem.firstPlace());
      problemCount += problem.count();
    }
    return new Result()
        .fact("file", "Trace", Type.TEXT, info.file())
        .fact("format", "Format", Type.TEXT, info.format())
        .fact("duration_s", "Duration", Type.SECONDS, totals.seconds())
        .fact("ranks", "Ranks", Type.COUNT, ranks)
        .fact("locations", "Locations", Type.COUNT, totals.declaredLocations())
        .fact("events", "Events", Type.COUNT, totals.counts().events())
        .fact("messages", "Messages", Type.COUNT, Table.orNull(totals.counts().messages()))
        .fact(
            "message_bytes",
            "Message volume",
            Type.BYTES,
            Table.orNull(totals.counts().messageBytes()))
        .fact("regions_defined", "Regions defined", Type.COUNT, definitions.regions().size())
        .fact("counters_defined", "Counters defined", Type.COUNT, definitions.counters().size())
        .fact("index_bytes", "Index", Type.BYTES, info.indexBytes())
        .fact("problem_count", "Problems", Type.COUNT, problemCount)
        .table(problems);
  }
}
