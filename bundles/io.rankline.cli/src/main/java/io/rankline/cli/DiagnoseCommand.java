package io.rankline.cli;

import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.Finding;
import io.rankline.analysis.RankGroup;
import io.rankline.analysis.Trace;
import java.util.List;
import org.apache.commons.cli.Option;

/** Tells where time is lost, and why. */
final class DiagnoseCommand extends QueryCommand {
  private static final int DEFAULT_LIMIT = 10;

  @Override
  public String name() {
    return "diagnose";
  }

  @Override
  public String summary() {
    return "Name the ranks and regions that lose time, and what a fix would gain";
  }

  @Override
  public String details() {
    return """
    It repairs the clocks, measures the waiting, and follows each wait back to the work
    that caused it. The findings come first, the worst at the top, and then the tables.
    --from, --to and --ranks choose the waiting; its causes may lie outside them.

    Examples:
      rankline diagnose examples/heat
      rankline diagnose run/traces.otf2 --from 10 --limit 30
      rankline diagnose run --json > diagnosis.json
      rankline diagnose run --raw
    """;
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        Scope.rawOption(),
        Arguments.valued(
            "limit", "N", "rows of each table (" + DEFAULT_LIMIT + "; all in JSON and CSV)"));
  }

  @Override
  Scope.View view(Scope scope, Trace recorded, Console console) throws UsageException {
    return scope.applyAndRepair(recorded, console);
  }

  @Override
  Query query(Arguments arguments, Console console) throws UsageException {
    boolean forPeople = !arguments.has("json") && !arguments.has("csv");
    int limit = arguments.number("limit", MOST_ROWS).orElse(forPeople ? DEFAULT_LIMIT : MOST_ROWS);
    return (result, view) -> {
      Diagnosis diagnosis = view.trace().diagnose(view.selection());
      for (Finding finding : diagnosis.findings()) {
        result.paragraph(finding.text());
      }
      if (!diagnosis.unknowns().isEmpty()) {
        result.paragraph(String.join(" ", diagnosis.unknowns()));
      }
      DiagnosisTables tables = new DiagnosisTables(view.trace().definitions(), diagnosis, limit);
      tables.addTo(result, forPeople);
      List<RankGroup> groups = view.trace().rankGroups(view.selection());
      if (groups.size() > 1 || !forPeople) {
        result.table(tables.groups(groups));
      }
    };
  }
}
