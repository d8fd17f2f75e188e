package io.rankline.cli;

import io.rankline.analysis.Comparison;
import io.rankline.analysis.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Options;

/** Tells what changed between two runs, and fails if the second is too slow. */
final class CompareCommand implements Command {
  private static final int DEFAULT_TOP = 20;

  @Override
  public String name() {
    return "compare";
  }

  @Override
  public String operands() {
    return "A B";
  }

  @Override
  public String summary() {
    return "Show what changed from run A to run B, or fail if B is slower";
  }

  @Override
  public String details() {
    return """
    The runs may differ in format and in their number of ranks: regions are matched by
    name, and their times are per rank. --fail-above holds B's runtime against A's, or
    with --region the time in that region and all it calls. The exit status is 3 if it
    has grown by more, and 1 if the traces cannot tell.

    Examples:
      rankline compare before/traces.otf2 after/traces.otf2
      rankline compare run-64 run-128 --csv > scaling.csv
      rankline compare baseline nightly --fail-above 5%
      rankline compare baseline nightly --fail-above 2.5% --region solve --json
    """;
  }

  @Override
  public Options options() {
    return Scope.addTo(
        OutputFormat.addTo(
            new Options()
                .addOption(
                    Arguments.valued(
                        "fail-above", "PERCENT", "exit with 3 if B is slower by more, such as 5%"))
                .addOption(Arguments.valued("region", "NAME", "only this region; may be repeated"))
                .addOption(
                    Arguments.valued(
                        "top", "N", "regions to list (" + DEFAULT_TOP + "; all in JSON and CSV)"))
                .addOption(Scope.rawOption())));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    List<Path> paths = arguments.traces();
    if (paths.size() != 2) {
      throw new UsageException("name two traces, the earlier run first");
    }
    OutputFormat format = OutputFormat.of(arguments);
    boolean forPeople = format == OutputFormat.TEXT;
    int top =
        arguments
            .number("top", Integer.MAX_VALUE)
            .orElse(forPeople ? DEFAULT_TOP : Integer.MAX_VALUE);
    Optional<SlowdownLimit> limit = SlowdownLimit.of(arguments, paths);
    Comparison comparison = compare(paths, new Scope(arguments), console);
    boolean byRegion = arguments.has("region");
    List<Comparison.Row> rows =
        byRegion ? named(comparison.regions(), arguments.values("region")) : comparison.regions();

    ComparisonTables tables = new ComparisonTables(comparison, paths, rows, top);
    Result result = forPeople ? tables.forPeople(byRegion) : tables.forPrograms();
    if (format == OutputFormat.CSV) {
      comparison.caveats().forEach(console::note);
    }
    try {
      format.print(result, console.out());
      console.out().flush();
    } finally {
      // Also if the reader has gone, as "head" does, which would otherwise count as success.
      if (limit.isPresent()) {
        limit.get().check(comparison, byRegion ? rows : List.of());
      }
    }
  }

  private static Comparison compare(List<Path> paths, Scope scope, Console console)
      throws IOException, UsageException {
    try (Trace before = console.openWithoutWarnings(paths.get(0));
        Trace after = console.openWithoutWarnings(paths.get(1))) {
      console.warnOfProblems(before, "warning for A");
      console.warnOfProblems(after, "warning for B");
      Scope.View first = scope.applyAndRepair(before, console);
      Scope.View second = scope.applyAndRepair(after, console);
      return Comparison.of(first.trace(), first.selection(), second.trace(), second.selection());
    }
  }

  /** A region answers to its spelling in either run. */
  private static List<Comparison.Row> named(List<Comparison.Row> rows, List<String> texts)
      throws UsageException {
    List<String> names = new ArrayList<>();
    List<Integer> owners = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      String first = rows.get(row).name();
      String second = rows.get(row).after().map(Comparison.Time::name).orElse(first);
      for (String name : first.equals(second) ? List.of(first) : List.of(first, second)) {
        names.add(name);
        owners.add(row);
      }
    }
    return Names.chosen("--region", texts, names).stream()
        .map(owners::get)
        .distinct()
        .map(rows::get)
        .toList();
  }
}
