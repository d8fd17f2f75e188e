package io.rankline.cli;

import io.rankline.analysis.Comparison;
import io.rankline.analysis.Comparison.Row;
import io.rankline.analysis.Comparison.Run;
import io.rankline.analysis.Comparison.Time;
import io.rankline.analysis.EfficiencyFactor;
import io.rankline.cli.Column.Type;
import io.rankline.render.Units;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A comparison as facts and tables.
 *
 * @param paths of the two traces
 * @param rows the regions that are asked for, of which {@code top} are listed
 */
record ComparisonTables(Comparison comparison, List<Path> paths, List<Row> rows, int top) {
  private static final String ABSENT = "-";

  /** Such as "goes from 2.000 s to 2.500 s (+25.0%)". */
  static String course(double before, double after) {
    OptionalDouble growth = Comparison.growth(before, after);
    return before == after
        ? "stays at " + Units.seconds(before)
        : "goes from "
            + Units.seconds(before)
            + " to "
            + Units.seconds(after)
            + (growth.isEmpty() ? "" : " (" + signed(growth, Units::percent) + ")");
  }

  private static String signed(OptionalDouble change, DoubleFunction<String> words) {
    if (change.isEmpty()) {
      return ABSENT;
    }
    double value = change.getAsDouble();
    // A sign before "<0.1%" would read as an arrow.
    String size = words.apply(Math.abs(value)).replace("<0.1%", "0.0%");
    return (value > 0 ? "+" : value < 0 ? "-" : "") + size;
  }

  Result forPeople(boolean inclusive) {
    Result result = new Result();
    result.paragraph(
        "From A to B the runtime "
            + course(comparison.before().seconds(), comparison.after().seconds())
            + ". The times of regions are "
            + (inclusive ? "inclusive" : "exclusive")
            + ", and like their calls per rank: the mean over the ranks, each summed over its"
            + " threads.");
    comparison.caveats().forEach(result::paragraph);
    return result
        .fact("", "A", Type.TEXT, paths.get(0))
        .fact("", "B", Type.TEXT, paths.get(1))
        .table(sideBySide())
        .table(regions(inclusive));
  }

  private Table sideBySide() {
    Run before = comparison.before();
    Run after = comparison.after();
    Table table =
        new Table(
            "",
            new Column("", "Run", Type.TEXT),
            new Column("", "A", Type.NUMBER),
            new Column("", "B", Type.NUMBER));
    table.add("Format", before.format(), after.format());
    table.add("Ranks", Units.count(before.ranks()), Units.count(after.ranks()));
    table.add("Runtime", Units.seconds(before.seconds()), Units.seconds(after.seconds()));
    Column share = new Column("", "", Type.SHARE);
    for (EfficiencyFactor factor : EfficiencyFactor.values()) {
      table.add(
          factor.indentedLabel(),
          share.forPeople(Table.orNull(factor.of(before.efficiency()))),
          share.forPeople(Table.orNull(factor.of(after.efficiency()))));
    }
    return table;
  }

  private Table regions(boolean inclusive) {
    String some = " (" + Units.count(top) + " of " + Units.count(rows.size()) + ")";
    Table table =
        new Table(
            "",
            new Column("", "Change", Type.NUMBER),
            new Column("", "in %", Type.NUMBER),
            new Column("", "Time in A", Type.NUMBER),
            new Column("", "Time in B", Type.NUMBER),
            new Column("", "Calls in A", Type.NUMBER),
            new Column("", "Calls in B", Type.NUMBER),
            new Column("", "Region" + (rows.size() > top ? some : ""), Type.TEXT));
    Function<Time, Double> seconds = inclusive ? Time::inclusiveSeconds : Time::exclusiveSeconds;
    for (Row row : listed()) {
      Optional<Double> before = row.before().map(seconds);
      Optional<Double> after = row.after().map(seconds);
      String second = row.after().map(Time::name).orElse(row.name());
      table.add(
          before.isPresent() && after.isPresent()
              ? signed(OptionalDouble.of(after.get() - before.get()), Units::seconds)
              : "only in " + (before.isPresent() ? "A" : "B"),
          signed(inclusive ? row.inclusiveChange() : row.change(), Units::percent),
          before.map(Units::seconds).orElse(ABSENT),
          after.map(Units::seconds).orElse(ABSENT),
          row.before().map(ComparisonTables::calls).orElse(ABSENT),
          row.after().map(ComparisonTables::calls).orElse(ABSENT),
          row.name() + (second.equals(row.name()) ? "" : " = " + second));
    }
    return table;
  }

  private static String calls(Time time) {
    if (time.calls().isEmpty()) {
      return "unknown";
    }
    double calls = time.calls().getAsDouble();
    return calls >= 1000 ? Units.count(Math.round(calls)) : Units.quantity(calls);
  }

  private List<Row> listed() {
    return rows.subList(0, Math.min(top, rows.size()));
  }

  Result forPrograms() {
    Table regions =
        new Table(
            "regions",
            new Column("name", "", Type.TEXT),
            new Column("kind", "", Type.TEXT),
            new Column("only_in", "", Type.TEXT),
            new Column("change_s", "", Type.SECONDS),
            new Column("change", "", Type.SHARE),
            new Column("a_exclusive_s", "", Type.SECONDS),
            new Column("b_exclusive_s", "", Type.SECONDS),
            new Column("a_inclusive_s", "", Type.SECONDS),
            new Column("b_inclusive_s", "", Type.SECONDS),
            new Column("a_calls", "", Type.REAL),
            new Column("b_calls", "", Type.REAL),
            new Column("b_name", "", Type.TEXT));
    for (Row row : listed()) {
      regions.add(
          row.name(),
          row.kind().label(),
          row.before().isEmpty() ? "b" : row.after().isEmpty() ? "a" : null,
          Table.orNull(row.changeSeconds()),
          Table.orNull(row.change()),
          row.before().map(Time::exclusiveSeconds).orElse(null),
          row.after().map(Time::exclusiveSeconds).orElse(null),
          row.before().map(Time::inclusiveSeconds).orElse(null),
          row.after().map(Time::inclusiveSeconds).orElse(null),
          Table.orNull(row.before().map(Time::calls).orElse(OptionalDouble.empty())),
          Table.orNull(row.after().map(Time::calls).orElse(OptionalDouble.empty())),
          row.after().map(Time::name).orElse(null));
    }
    Table caveats = new Table("caveats", new Column("text", "", Type.TEXT));
    comparison.caveats().forEach(caveats::add);
    double change = comparison.after().seconds() - comparison.before().seconds();
    return new Result()
        .fact("a", "", Type.TEXT, members(comparison.before(), paths.get(0)))
        .fact("b", "", Type.TEXT, members(comparison.after(), paths.get(1)))
        .fact("runtime_change_s", "", Type.SECONDS, change)
        .fact("runtime_change", "", Type.SHARE, Table.orNull(comparison.change()))
        .table(caveats)
        .mainTable(regions);
  }

  private static Map<String, @Nullable Object> members(Run run, Path path) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put("trace", path);
    members.put("format", run.format());
    members.put("ranks", run.ranks());
    members.put("whole", run.whole());
    members.put("runtime_s", run.seconds());
    for (EfficiencyFactor factor : EfficiencyFactor.values()) {
      members.put(factor.id(), Table.orNull(factor.of(run.efficiency())));
    }
    return members;
  }
}
