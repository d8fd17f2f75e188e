package io.rankline.cli;

import io.rankline.analysis.Profile;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.cli.Column.Type;
import io.rankline.model.Region;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** Lists the time by region or by group. */
final class ProfileCommand implements Command {
  @Override
  public String name() {
    return "profile";
  }

  @Override
  public String summary() {
    return "Show the time spent in each region";
  }

  @Override
  public String details() {
    return """
        Times are exact, and summed over the ranks. Exclusive time leaves out what a
        region calls. Inclusive time counts recursion once. A range counts the calls
        that begin in it.

        Examples:
          rankline profile run/traces.otf2 --top 10
          rankline profile run --from 2 --to 2500ms --ranks 0-63:2,100
          rankline profile run --groups --csv > groups.csv
        """;
  }

  @Override
  public Options options() {
    return Scope.addTo(OutputFormat.addTo(new Options()))
        .addOption(Arguments.flag("groups", "list groups of regions, such as MPI"))
        .addOption(Arguments.valued("top", "N", "list only the N with the most exclusive time"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException, UsageException {
    OutputFormat format = OutputFormat.of(arguments);
    Scope scope = new Scope(arguments);
    int top = arguments.number("top", Integer.MAX_VALUE).orElse(Integer.MAX_VALUE);
    try (Trace trace = console.open(arguments.trace())) {
      Scope.View view = scope.apply(trace, console);
      Selection selection = view.selection();
      Profile profile = view.trace().profile(selection);
      Result result =
          new Result()
              .fact("from_s", "", Type.SECONDS, selection.fromNanos() / 1e9)
              .fact("to_s", "", Type.SECONDS, selection.toNanos() / 1e9)
              .mainTable(
                  arguments.has("groups") ? groups(profile, top) : regions(trace, profile, top));
      format.print(result, console.out());
    }
  }

  static Table regions(Trace trace, Profile profile, int top) {
    // The name comes last, as those of C++ templates are hundreds of letters long.
    Table table =
        table(
            "regions",
            new Column("kind", "Kind", Type.TEXT),
            new Column("group", "", Type.TEXT),
            new Column("name", "Region", Type.TEXT));
    double all = profile.seconds();
    for (Profile.Row row : first(profile.regions(), top)) {
      Region region = trace.definitions().regions().get(row.index());
      add(table, row, all, region.kind().label(), region.group(), row.name());
    }
    return table;
  }

  private static Table groups(Profile profile, int top) {
    Table table = table("groups", new Column("name", "Group", Type.TEXT));
    double all = profile.seconds();
    for (Profile.Row row : first(profile.groups(), top)) {
      add(table, row, all, row.name());
    }
    return table;
  }

  private static Table table(String key, Column... names) {
    List<Column> columns = new ArrayList<>();
    columns.add(new Column("share", "Share", Type.SHARE));
    columns.add(new Column("exclusive_s", "Exclusive", Type.SECONDS));
    columns.add(new Column("inclusive_s", "Inclusive", Type.SECONDS));
    columns.add(new Column("calls", "Calls", Type.COUNT));
    columns.addAll(List.of(names));
    return new Table(key, columns, new ArrayList<>());
  }

  private static void add(Table table, Profile.Row row, double allSeconds, String... names) {
    List<@Nullable Object> values = new ArrayList<>();
    values.add(allSeconds == 0 ? 0 : row.exclusiveSeconds() / allSeconds);
    values.add(row.exclusiveSeconds());
    values.add(row.inclusiveSeconds());
    values.add(Table.orNull(row.calls()));
    values.addAll(List.of(names));
    table.rows().add(values);
  }

  private static List<Profile.Row> first(List<Profile.Row> rows, int count) {
    return rows.subList(0, Math.min(count, rows.size()));
  }
}
