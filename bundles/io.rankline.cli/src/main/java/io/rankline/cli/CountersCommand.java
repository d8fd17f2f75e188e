package io.rankline.cli;

import io.rankline.analysis.CounterGrid;
import io.rankline.analysis.CounterSummary;
import io.rankline.analysis.Selection;
import io.rankline.cli.Column.Type;
import io.rankline.model.Counter;
import io.rankline.model.Location;
import io.rankline.render.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** Sums up counters, or lists them over time. */
final class CountersCommand extends QueryCommand {
  @Override
  public String name() {
    return "counters";
  }

  @Override
  public String summary() {
    return "Show counters, as rates where they accumulate";
  }

  @Override
  public String details() {
    return """
    Means are over time. A counter that accumulates is taken to grow evenly between
    its samples, and is shown as a rate per second, with its increase in the range.

    Examples:
      rankline counters run/traces.otf2
      rankline counters run --counter PAPI_TOT_CYC --from 2 --to 2.5
      rankline counters run --counter 'PAPI_L2*' --steps 100 --csv > misses.csv
    """;
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        Arguments.valued("counter", "NAME", "only the counters with this name; may be repeated"),
        Arguments.valued("steps", "N", "list the mean in each of N equal parts of the range"));
  }

  @Override
  Query query(Arguments arguments, Console console) throws UsageException {
    OptionalInt steps = arguments.number("steps", MOST_ROWS);
    return (result, view) -> {
      List<String> names =
          view.trace().definitions().counters().stream().map(Counter::name).toList();
      Set<Integer> counters = Names.chosen("--counter", arguments.values("counter"), names);
      Table table =
          steps.isPresent() ? steps(view, counters, steps.getAsInt()) : summaries(view, counters);
      if (table.rows().isEmpty()) {
        console.note(
            names.isEmpty()
                ? "the trace has no counters"
                : "no samples speak of this range and these ranks");
      }
      result.mainTable(table);
    };
  }

  private static Table summaries(Scope.View view, Set<Integer> counters) {
    Table table =
        table(
            "counters",
            new Column("least", "Least", Type.REAL),
            new Column("mean", "Mean", Type.REAL),
            new Column("most", "Most", Type.REAL),
            new Column("increase", "", Type.REAL),
            new Column("", "Increase", Type.NUMBER));
    for (int counter : counters) {
      for (CounterSummary row : view.trace().counterSummaries(counter, view.selection())) {
        Double increase = row.increase().isPresent() ? finite(row.increase().getAsDouble()) : null;
        add(
            table,
            view,
            counter,
            row.location(),
            finite(row.least()),
            finite(row.mean()),
            finite(row.most()),
            increase,
            increase == null ? "" : Column.real(increase));
      }
    }
    return table;
  }

  private static Table steps(Scope.View view, Set<Integer> counters, int steps)
      throws UsageException {
    Selection selection = view.selection();
    long lines =
        selection.locations().stream()
            .flatMap(
                location -> view.trace().info().perLocation().get(location).counters().stream())
            .filter(counters::contains)
            .count();
    if (lines * steps > MOST_ROWS) {
      throw new UsageException(
          "that makes "
              + Units.count(lines * steps)
              + " rows, and the most is "
              + Units.count(MOST_ROWS)
              + "; choose fewer steps, ranks or counters");
    }
    Table table =
        table(
            "steps",
            new Column("from_s", "From", Type.INSTANT),
            new Column("to_s", "To", Type.INSTANT),
            new Column("mean", "Mean", Type.REAL));
    for (int counter : counters) {
      CounterGrid grid = view.trace().counterGrid(counter, selection, steps, MOST_ROWS);
      for (int row = 0; row < grid.height(); row++) {
        for (int step = 0; step < steps; step++) {
          add(
              table,
              view,
              counter,
              grid.locations(row).get(0),
              selection.border(step, steps) / 1e9,
              selection.border(step + 1, steps) / 1e9,
              finite(grid.value(row, step)));
        }
      }
    }
    return table;
  }

  private static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }

  private static Table table(String key, Column... values) {
    List<Column> columns = new ArrayList<>();
    columns.add(new Column("name", "Counter", Type.TEXT));
    columns.add(new Column("rank", "", Type.NUMBER));
    columns.add(new Column("location", "Location", Type.TEXT));
    columns.add(new Column("rate", "", Type.TEXT));
    columns.add(new Column("unit", "Unit", Type.TEXT));
    columns.addAll(List.of(values));
    return new Table(key, columns, new ArrayList<>());
  }

  private static void add(
      Table table, Scope.View view, int index, int location, @Nullable Object... values) {
    Counter counter = view.trace().definitions().counters().get(index);
    Location place = view.trace().definitions().locations().get(location);
    List<@Nullable Object> row = new ArrayList<>();
    row.addAll(List.of(counter.name(), place.rank(), place.label(), counter.accumulates()));
    row.add(counter.unit() + (counter.accumulates() ? "/s" : ""));
    row.addAll(Arrays.asList(values));
    table.rows().add(row);
  }
}
