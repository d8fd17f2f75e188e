package io.rankline.cli;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.EfficiencyFactor;
import io.rankline.analysis.Profile;
import io.rankline.analysis.TraceInfo;
import io.rankline.analysis.WaitKind;
import io.rankline.analysis.Waiting;
import io.rankline.cli.Column.Type;
import io.rankline.model.Definitions;
import io.rankline.model.Problem;
import io.rankline.model.Region;
import io.rankline.render.Palette;
import io.rankline.render.Units;
import java.io.File;
import java.nio.file.Path;

/**
 * The tables that a report lays out otherwise than a terminal: with bars, and with the names first.
 */
final class ReportTables {
  private static final int GOOD = 0x2a6fb8;
  private static final int POOR = 0xbf8700;

  private ReportTables() {}

  private static Column column(String heading, Type type) {
    return new Column("", heading, type);
  }

  static Table factors(Diagnosis diagnosis) {
    Table table =
        new Table(
            "factors",
            column("Factor", Type.TEXT),
            column("Value", Type.SHARE),
            column("Means", Type.TEXT));
    for (EfficiencyFactor factor : EfficiencyFactor.values()) {
      Double value = Table.orNull(factor.of(diagnosis.efficiency()));
      table.add(
          factor.label(),
          value == null
              ? null
              : new Html.Bar(value, value < EfficiencyFactor.ACCEPTABLE ? POOR : GOOD),
          factor.meaning());
    }
    return table;
  }

  /** The kinds that occur, and those that the trace tells too little of. */
  static Table waiting(Waiting waiting) {
    Table table =
        new Table(
            "kinds",
            column("Kind", Type.TEXT),
            column("Time", Type.NUMBER),
            column("Ranks wait", Type.TEXT));
    for (WaitKind kind : WaitKind.values()) {
      double least = waiting.total().of(kind);
      boolean known = waiting.seconds(kind).isPresent();
      if (least > 0) {
        table.add(
            DiagnosisTables.heading(kind),
            (known ? "" : "at least ") + Units.seconds(least),
            kind.phrase());
      } else if (!known) {
        table.add(DiagnosisTables.heading(kind), null, kind.phrase());
      }
    }
    return table;
  }

  static Table profile(Definitions definitions, Balance balance, int most) {
    boolean spread = balance.ranks() > 1;
    Table table =
        new Table(
            "regions",
            column("Region", Type.TEXT),
            column("Share", Type.SHARE),
            column("Exclusive", Type.SECONDS),
            column("Inclusive", Type.SECONDS),
            column("Calls", Type.COUNT),
            column(spread ? "Mean" : "", Type.SECONDS),
            column(spread ? "Most" : "", Type.SECONDS),
            column(spread ? "on rank" : "", Type.NUMBER));
    double all = balance.profile().seconds();
    for (Balance.Row row : balance.regions().stream().limit(most).toList()) {
      Profile.Row total = row.total();
      Region region = definitions.regions().get(total.index());
      table.add(
          region.name(),
          new Html.Bar(all == 0 ? 0 : total.exclusiveSeconds() / all, Palette.of(region)),
          total.exclusiveSeconds(),
          total.inclusiveSeconds(),
          Table.orNull(total.calls()),
          row.exclusive().mean(),
          row.exclusive().most(),
          row.exclusive().mostRank());
    }
    return table;
  }

  /** The reader has no use for the folders of the author's machine. */
  static Table problems(TraceInfo info) {
    Table table =
        new Table(
            "problems",
            column("Problem", Type.TEXT),
            column("Count", Type.COUNT),
            column("First seen", Type.TEXT));
    Path folder = info.file().getParent();
    for (Problem problem : info.problems()) {
      String place = problem.firstPlace();
      table.add(
          problem.kind().description(),
          problem.count(),
          folder == null ? place : place.replace(folder + File.separator, ""));
    }
    return table;
  }
}
