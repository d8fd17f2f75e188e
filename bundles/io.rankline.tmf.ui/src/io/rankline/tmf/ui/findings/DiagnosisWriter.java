package io.rankline.tmf.ui.findings;

import io.rankline.analysis.Culprit;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.EfficiencyFactor;
import io.rankline.analysis.Finding;
import io.rankline.analysis.PathProfile;
import io.rankline.analysis.RankGroup;
import io.rankline.analysis.Trace;
import io.rankline.analysis.WaitKind;
import io.rankline.analysis.Waiting;
import io.rankline.analysis.settings.RankFilter;
import io.rankline.model.RegionKind;
import io.rankline.render.PathPainter;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.Widgets;
import io.rankline.tmf.ui.findings.Page.Column;
import io.rankline.tmf.ui.findings.Page.Row;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Puts a diagnosis on a page: the sentences first, and then the tables. */
record DiagnosisWriter(Page page, Diagnosis diagnosis, Styles styles, Evidence evidence) {
  void write(List<RankGroup> groups) {
    findings();
    groups(groups);
    culprits();
    efficiencies();
    patterns();
    ranks();
    regions();
    path();
    if (!diagnosis.unknowns().isEmpty()) {
      page.heading("What could not be known");
      diagnosis.unknowns().forEach(page::sentence);
    }
  }

  private void findings() {
    int number = 0;
    for (Finding finding : diagnosis.findings()) {
      page.sentence(
          Integer.toString(++number),
          finding.text(),
          "Show",
          () -> evidence.show(finding.evidence(), finding.region()));
    }
  }

  /** The smallest come first, as they are the odd ones. */
  private void groups(List<RankGroup> groups) {
    if (groups.size() < 2) {
      return;
    }
    page.heading("Ranks that behave alike");
    for (RankGroup group :
        groups.stream().sorted(Comparator.comparingInt(each -> each.ranks().size())).toList()) {
      page.sentence("•", group.text(), "Show alone", () -> evidence.showAlone(group.ranks()));
    }
    ViewState state = evidence.state();
    page.link("Show all ranks", () -> state.setFilter(RankFilter.ALL));
  }

  private void culprits() {
    List<Row> rows = new ArrayList<>();
    for (Culprit culprit : diagnosis.culprits()) {
      int others = culprit.locations().size() - 1;
      String who =
          styles.locationName(culprit.locations().get(0)) + (others == 0 ? "" : " +" + others);
      rows.add(
          Row.of(
                  who + ": " + culprit.work(),
                  OptionalDouble.of(culprit.costSeconds()),
                  culprit.gainSeconds())
              .withBar(
                  culprit.costSeconds(),
                  diagnosis.culprits().get(0).costSeconds(),
                  color(culprit.region()))
              .onClick(() -> evidence.show(culprit.example(), culprit.region())));
    }
    page.table("Culprits", rows, Column.time("Cost"), Column.time("A fix gains"));
  }

  private void efficiencies() {
    List<Row> rows = new ArrayList<>();
    for (EfficiencyFactor factor : EfficiencyFactor.values()) {
      OptionalDouble value = factor.of(diagnosis.efficiency());
      rows.add(
          Row.of(factor.indentedLabel(), value)
              .withBar(value.orElse(0), 1, styles.kindColor(RegionKind.COMPUTATION)));
    }
    page.table("Efficiencies", rows, Column.share("POP"));
  }

  private void patterns() {
    Waiting waiting = diagnosis.waiting();
    List<Row> rows = new ArrayList<>();
    for (WaitKind kind : WaitKind.values()) {
      double least = waiting.total().of(kind);
      boolean partly = waiting.seconds(kind).isEmpty();
      String name =
          kind == WaitKind.UNKNOWN
              ? "Blocked, cause not recorded"
              : kind.label().substring(0, 1).toUpperCase(Locale.ROOT) + kind.label().substring(1);
      if (least > 0) {
        rows.add(waitingRow(name + (partly ? ", at least" : ""), least));
      } else if (partly) {
        rows.add(Row.of(name, OptionalDouble.empty()));
      }
    }
    rows.sort(Comparator.comparingDouble((Row row) -> row.values().get(0).orElse(0)).reversed());
    waiting.ioSeconds().ifPresent(seconds -> rows.add(Row.of("In I/O", seconds)));
    waiting.gpuIdleSeconds().ifPresent(seconds -> rows.add(Row.of("GPU streams idle", seconds)));
    page.table("Waiting by pattern", rows, Column.time("Time"));
  }

  private Row waitingRow(String name, double seconds) {
    return Row.of(name, seconds)
        .withBar(seconds, all(diagnosis.waiting().total()), styles.kindColor(RegionKind.MPI));
  }

  private void ranks() {
    List<Waiting.Rank> ranks =
        diagnosis.waiting().byRank().stream()
            .sorted(Comparator.comparingDouble(Waiting.Rank::causedSeconds).reversed())
            .toList();
    double most = ranks.stream().mapToDouble(rank -> all(rank.times())).max().orElse(0);
    boolean complete = diagnosis.waiting().unknownKinds().isEmpty();
    boolean traced = complete || diagnosis.waiting().total().known() > 0;
    List<Row> rows = new ArrayList<>();
    for (Waiting.Rank rank : ranks) {
      double waits = all(rank.times());
      double causes = rank.causedSeconds();
      rows.add(
          Row.of(
                  "Rank " + rank.rank(),
                  OptionalDouble.of(rank.usefulSeconds()),
                  complete || waits > 0 ? OptionalDouble.of(waits) : OptionalDouble.empty(),
                  traced || causes > 0 ? OptionalDouble.of(causes) : OptionalDouble.empty())
              .withBar(waits, most, styles.kindColor(RegionKind.MPI))
              .onClick(() -> evidence.showRank(rank.rank())));
    }
    page.table(
        "Waiting by rank", rows, Column.time("Works"), Column.time("Waits"), Column.time("Causes"));
  }

  private void regions() {
    page.table(
        "Waiting by region",
        diagnosis.waiting().byRegion().stream()
            .map(region ->
                waitingRow(name(region.region(), region.name()), all(region.times()))
                    .onClick(() -> evidence.choose(region.region())))
            .toList(),
        Column.time("Time"));
  }

  private void path() {
    PathProfile path = diagnosis.criticalPath();
    List<Row> rows = new ArrayList<>();
    for (PathProfile.Region region : path.byRegion()) {
      rows.add(
          Row.of(name(region.region(), region.name()), region.seconds(), region.imbalanceSeconds())
              .withBar(region.seconds(), path.seconds(), PathPainter.COLOR)
              .onClick(() -> evidence.choose(region.region())));
    }
    page.table("Critical path", rows, Column.time("Time"), Column.time("Over mean"));
    if (!rows.isEmpty()) {
      page.link(
          "Draw it over the timeline",
          () ->
              Widgets.showView(TimelineView.ID)
                  .ifPresent(view -> ((TimelineView) view).showCriticalPath()));
    }
  }

  private static double all(Waiting.Times times) {
    return times.known() + times.of(WaitKind.UNKNOWN);
  }

  private String name(int region, String recorded) {
    return region == Trace.NO_REGION ? recorded : styles.regionName(region);
  }

  private int color(int region) {
    return region == Trace.NO_REGION
        ? styles.kindColor(RegionKind.COMPUTATION)
        : styles.regionColor(region);
  }
}
