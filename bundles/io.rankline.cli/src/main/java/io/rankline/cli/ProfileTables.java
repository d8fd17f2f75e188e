package io.rankline.cli;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Profile;
import io.rankline.analysis.Subject;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Usage;
import io.rankline.cli.Column.Type;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a profile. Names come last, as those of C++ templates are hundreds of letters long.
 */
final class ProfileTables {
  private ProfileTables() {}

  static Table regions(Trace trace, Balance balance, int top) {
    Table table =
        balanced(
            "regions",
            balance,
            new Column("kind", "Kind", Type.TEXT),
            new Column("group", "", Type.TEXT),
            new Column("name", "Region", Type.TEXT));
    double all = balance.profile().seconds();
    for (Balance.Row row : balance.regions().stream().limit(top).toList()) {
      Region region = trace.definitions().regions().get(row.total().index());
      add(table, row, all, region.kind().label(), region.group(), region.name());
    }
    return table;
  }

  static Table groups(Balance balance, int top) {
    Table table = balanced("groups", balance, new Column("name", "Group", Type.TEXT));
    double all = balance.profile().seconds();
    balance.groups().stream().limit(top).forEach(row -> add(table, row, all, row.total().name()));
    return table;
  }

  /** People see the spread only where there are several ranks. */
  private static Table balanced(String key, Balance balance, Column... names) {
    boolean spread = balance.ranks() > 1;
    List<Column> columns =
        new ArrayList<>(
            List.of(
                new Column("share", "Share", Type.SHARE),
                new Column("exclusive_s", "Exclusive", Type.SECONDS),
                new Column("inclusive_s", "Inclusive", Type.SECONDS),
                new Column("calls", "Calls", Type.COUNT),
                new Column("least_s", spread ? "Least" : "", Type.SECONDS),
                new Column("mean_s", spread ? "Mean" : "", Type.SECONDS),
                new Column("most_s", spread ? "Most" : "", Type.SECONDS),
                new Column("least_rank", "", Type.NUMBER),
                new Column("most_rank", spread ? "on rank" : "", Type.NUMBER)));
    columns.addAll(List.of(names));
    return new Table(key, columns, new ArrayList<>());
  }

  private static void add(Table table, Balance.Row row, double allSeconds, String... names) {
    Profile.Row total = row.total();
    Balance.Spread spread = row.exclusive();
    List<@Nullable Object> values = new ArrayList<>();
    values.add(allSeconds == 0 ? 0 : total.exclusiveSeconds() / allSeconds);
    addTimes(values, total);
    values.addAll(
        List.of(
            spread.least(), spread.mean(), spread.most(), spread.leastRank(), spread.mostRank()));
    values.addAll(List.of(names));
    table.rows().add(values);
  }

  private static void addTimes(List<@Nullable Object> values, Profile.Row row) {
    values.add(row.exclusiveSeconds());
    values.add(row.inclusiveSeconds());
    values.add(Table.orNull(row.calls()));
  }

  /**
   * By rank or by location. For one region or group, and with {@code top}, the most time comes
   * first.
   */
  static Table usage(Trace trace, String by, List<Usage> rows, Subject subject, int top) {
    boolean all = subject.equals(Subject.ALL);
    List<Column> columns =
        new ArrayList<>(
            List.of(
                new Column("rank", "Rank", Type.NUMBER),
                new Column("exclusive_s", all ? "Time" : "Exclusive", Type.SECONDS),
                new Column("inclusive_s", all ? "" : "Inclusive", Type.SECONDS),
                new Column("calls", "Calls", Type.COUNT)));
    List<RegionKind> kinds = all ? List.of(RegionKind.values()) : List.of();
    for (RegionKind kind : kinds) {
      boolean occurs = rows.stream().anyMatch(row -> row.seconds(kind) > 0);
      columns.add(
          new Column(
              kind.name().toLowerCase(Locale.ROOT) + "_s",
              occurs ? kind.label() : "",
              Type.SECONDS));
    }
    columns.add(new Column("name", "Name", Type.TEXT));
    List<Usage> ordered = new ArrayList<>(rows);
    if (!all || top != Integer.MAX_VALUE) {
      ordered.sort(Comparator.comparingDouble(row -> -row.time().inclusiveSeconds()));
    }
    Table table = new Table(by + "s", columns, new ArrayList<>());
    for (Usage row : ordered.subList(0, Math.min(top, ordered.size()))) {
      List<@Nullable Object> values = new ArrayList<>();
      values.add(trace.definitions().locations().get(row.locations().get(0)).rank());
      addTimes(values, row.time());
      kinds.forEach(kind -> values.add(row.seconds(kind)));
      values.add(row.time().name());
      table.rows().add(values);
    }
    return table;
  }
}
