package io.rankline.cli;

import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Culprit;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.Efficiency;
import io.rankline.analysis.EfficiencyFactor;
import io.rankline.analysis.Finding;
import io.rankline.analysis.PathProfile;
import io.rankline.analysis.RankGroup;
import io.rankline.analysis.Selection;
import io.rankline.analysis.WaitKind;
import io.rankline.analysis.Waiting;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.cli.Column.Type;
import io.rankline.model.Definitions;
import io.rankline.model.Location;
import io.rankline.render.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The figures of a diagnosis as facts and tables. */
record DiagnosisTables(Definitions definitions, Diagnosis diagnosis, int limit) {
  void addTo(Result result, boolean forPeople) {
    addFacts(result);
    if (forPeople) {
      result.table(culprits()).table(kinds());
    } else {
      result.mainTable(culprits()).table(findings()).table(unknowns()).table(overTime());
    }
    result.table(byRegion()).table(byRank(forPeople)).table(pathByRegion()).table(pathByRank());
  }

  private void addFacts(Result result) {
    Optional<Efficiency> pop = diagnosis.efficiency();
    Waiting waiting = diagnosis.waiting();
    ClockRepair clocks = diagnosis.clocks();
    Map<String, @Nullable Double> known = new LinkedHashMap<>();
    Map<String, Double> least = new LinkedHashMap<>();
    for (WaitKind kind : WaitKind.values()) {
      known.put(kind.id(), Table.orNull(waiting.seconds(kind)));
      least.put(kind.id(), waiting.total().of(kind));
    }
    Map<String, Long> violations = new LinkedHashMap<>();
    violations.put("before", clocks.violationsBefore());
    violations.put("after", clocks.violationsAfter());
    result.fact("runtime_s", "Runtime", Type.SECONDS, pop.map(Efficiency::seconds).orElse(null));
    for (EfficiencyFactor factor : EfficiencyFactor.values()) {
      result.fact(factor.id(), factor.indentedLabel(), Type.SHARE, Table.orNull(factor.of(pop)));
    }
    result
        .fact("critical_path_s", "Critical path", Type.SECONDS, diagnosis.criticalPath().seconds())
        .fact("mpi_s", "In MPI", Type.SECONDS, waiting.mpiSeconds())
        .fact("mpi_unexplained_s", "  not waiting", Type.SECONDS, waiting.unexplainedSeconds())
        .fact(
            "io_s",
            waiting.ioSeconds().isPresent() ? "In I/O" : "",
            Type.SECONDS,
            Table.orNull(waiting.ioSeconds()))
        .fact(
            "gpu_idle_s",
            waiting.gpuIdleSeconds().isPresent() ? "GPU streams idle" : "",
            Type.SECONDS,
            Table.orNull(waiting.gpuIdleSeconds()))
        .fact("gain_s", "", Type.SECONDS, Table.orNull(diagnosis.gainSeconds()))
        .fact("waiting_s", "", Type.SECONDS, known)
        .fact("waiting_at_least_s", "", Type.SECONDS, least)
        .fact("clock_violations", "", Type.COUNT, violations)
        .fact("clock_repair", "", Type.TEXT, id(clocks.method()))
        .fact("largest_shift_s", "", Type.SECONDS, clocks.largestShiftNanos() / 1e9);
  }

  private static String id(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private <T> List<T> first(List<T> rows) {
    return rows.subList(0, Math.min(limit, rows.size()));
  }

  private String ranksOf(List<Integer> locations) {
    return RankFilter.listOf(
        locations.stream()
            .map(at -> definitions.locations().get(at).rank())
            .distinct()
            .sorted()
            .toList());
  }

  private Table findings() {
    Table table =
        new Table(
            "findings",
            new Column("kind", "", Type.TEXT),
            new Column("text", "", Type.TEXT),
            new Column("cost_s", "", Type.SECONDS),
            new Column("from_s", "", Type.INSTANT),
            new Column("to_s", "", Type.INSTANT),
            new Column("ranks", "", Type.TEXT));
    for (Finding finding : diagnosis.findings()) {
      Selection evidence = finding.evidence();
      table.add(
          id(finding.kind()),
          finding.text(),
          finding.costSeconds(),
          evidence.fromNanos() / 1e9,
          evidence.toNanos() / 1e9,
          ranksOf(evidence.locations()));
    }
    return table;
  }

  private Table unknowns() {
    Table table = new Table("unknowns", new Column("text", "", Type.TEXT));
    diagnosis.unknowns().forEach(table::add);
    return table;
  }

  Table culprits() {
    Table table =
        new Table(
            "culprits",
            new Column("rank", "", Type.NUMBER),
            new Column("thread", "", Type.NUMBER),
            new Column("ranks", "", Type.TEXT),
            new Column("", "Culprit", Type.TEXT),
            new Column("region", "Region", Type.TEXT),
            new Column("cost_s", "Cost", Type.SECONDS),
            new Column("excess_s", "Excess", Type.SECONDS),
            new Column("since_s", "Since", Type.SECONDS),
            new Column("until_s", "Until", Type.SECONDS),
            new Column("gain_s", "Gain of a fix", Type.SECONDS));
    for (Culprit culprit : first(diagnosis.culprits())) {
      Location first = definitions.locations().get(culprit.locations().get(0));
      int others = culprit.locations().size() - 1;
      table.add(
          culprit.rank(),
          first.thread(),
          ranksOf(culprit.locations()),
          "rank "
              + culprit.rank()
              + (first.thread() == 0 ? "" : ", thread " + first.thread())
              + (others == 0 ? "" : " and " + Units.count(others, "other")),
          culprit.work(),
          culprit.costSeconds(),
          culprit.excessSeconds(),
          culprit.sinceNanos() / 1e9,
          culprit.untilNanos() / 1e9,
          Table.orNull(culprit.gainSeconds()));
    }
    return table;
  }

  private Table kinds() {
    Table table =
        new Table("", new Column("", "Waiting", Type.TEXT), new Column("", "Time", Type.SECONDS));
    for (WaitKind kind : WaitKind.values()) {
      OptionalDouble seconds = diagnosis.waiting().seconds(kind);
      if (seconds.orElse(1) > 0) {
        table.add(heading(kind), Table.orNull(seconds));
      }
    }
    return table;
  }

  static String heading(WaitKind kind) {
    return kind == WaitKind.UNKNOWN
        ? "Untraced"
        : kind.label().substring(0, 1).toUpperCase(Locale.ROOT) + kind.label().substring(1);
  }

  /** A table with a column for each kind after its own. People see those that occur. */
  private Table withKinds(String key, Column... own) {
    List<Column> columns = new ArrayList<>(List.of(own));
    for (WaitKind kind : WaitKind.values()) {
      boolean occurs = diagnosis.waiting().total().of(kind) > 0;
      columns.add(new Column(kind.id() + "_s", occurs ? heading(kind) : "", Type.SECONDS));
    }
    return new Table(key, columns, new ArrayList<>());
  }

  private void add(Table table, Waiting.Times times, Object... own) {
    List<@Nullable Object> row = new ArrayList<>(List.of(own));
    for (WaitKind kind : WaitKind.values()) {
      boolean unknown = times.of(kind) == 0 && diagnosis.waiting().unknownKinds().contains(kind);
      row.add(unknown ? null : times.of(kind));
    }
    table.rows().add(row);
  }

  Table byRegion() {
    Table table = withKinds("waiting_by_region", new Column("region", "Waiting in", Type.TEXT));
    first(diagnosis.waiting().byRegion()).forEach(row -> add(table, row.times(), row.name()));
    return table;
  }

  /** Where not all fit, those that cause the most waiting. */
  Table byRank(boolean forPeople) {
    Waiting waiting = diagnosis.waiting();
    boolean hasIo = waiting.ioSeconds().isPresent();
    boolean hasGpu = waiting.gpuIdleSeconds().isPresent();
    List<Waiting.Rank> ranks = new ArrayList<>(waiting.byRank());
    if (ranks.size() > limit) {
      ranks.sort(Comparator.comparingDouble(Waiting.Rank::causedSeconds).reversed());
    }
    String heading =
        forPeople && ranks.size() > limit ? "Rank (of " + Units.count(ranks.size()) + ")" : "Rank";
    Table table =
        withKinds(
            "waiting_by_rank",
            new Column("rank", heading, Type.NUMBER),
            new Column("useful_s", "Computes", Type.SECONDS),
            new Column("caused_s", "Causes waiting", Type.SECONDS),
            new Column(hasIo ? "io_s" : "", hasIo ? "I/O" : "", Type.SECONDS),
            new Column(hasGpu ? "gpu_idle_s" : "", hasGpu ? "GPU idle" : "", Type.SECONDS));
    for (Waiting.Rank rank : first(ranks)) {
      add(
          table,
          rank.times(),
          rank.rank(),
          rank.usefulSeconds(),
          rank.causedSeconds(),
          rank.ioSeconds(),
          rank.gpuIdleSeconds());
    }
    return table;
  }

  private Table overTime() {
    Table table =
        withKinds(
            "waiting_over_time",
            new Column("from_s", "", Type.INSTANT),
            new Column("to_s", "", Type.INSTANT));
    List<Waiting.Times> parts = diagnosis.waiting().overTime();
    Selection range = diagnosis.selection();
    for (int part = 0; part < parts.size(); part++) {
      add(
          table,
          parts.get(part),
          range.border(part, parts.size()) / 1e9,
          range.border(part + 1, parts.size()) / 1e9);
    }
    return table;
  }

  Table pathByRegion() {
    Table table =
        new Table(
            "critical_path_by_region",
            new Column("region", "Critical path in", Type.TEXT),
            new Column("time_s", "Time", Type.SECONDS),
            new Column("imbalance_s", "Above the mean", Type.SECONDS));
    for (PathProfile.Region row : first(diagnosis.criticalPath().byRegion())) {
      table.add(row.name(), row.seconds(), row.imbalanceSeconds());
    }
    return table;
  }

  private Table pathByRank() {
    Table table =
        new Table(
            "critical_path_by_rank",
            new Column("rank", "Critical path on rank", Type.NUMBER),
            new Column("time_s", "Time", Type.SECONDS));
    first(diagnosis.criticalPath().byRank()).forEach(row -> table.add(row.rank(), row.seconds()));
    return table;
  }

  Table groups(List<RankGroup> groups) {
    Table table =
        new Table(
            "rank_groups",
            new Column("ranks", "", Type.TEXT),
            new Column("useful_share", "", Type.SHARE),
            new Column("text", "Ranks that behave alike", Type.TEXT));
    for (RankGroup group : first(groups)) {
      table.add(RankFilter.listOf(group.ranks()), group.usefulShare(), group.text());
    }
    return table;
  }
}
