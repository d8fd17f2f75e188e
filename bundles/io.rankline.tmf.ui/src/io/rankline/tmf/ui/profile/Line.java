package io.rankline.tmf.ui.profile;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Profile;
import io.rankline.analysis.Subject;
import io.rankline.analysis.Usage;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.render.Printable;
import io.rankline.tmf.ui.common.Styles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A line of the profile table.
 *
 * @param time its index is that of a region, a group, a rank or a location
 * @param locations those that a rank's or a location's line sums up
 * @param share of the time in all regions; for a rank or a location, of its own
 * @param spread only a region or a group has one
 */
record Line(
    String name,
    Profile.Row time,
    List<Integer> locations,
    Bar bar,
    double share,
    Balance.@Nullable Spread spread) {
  static List<Line> ofRegions(Balance balance, Metric metric, Styles styles) {
    return of(balance, balance.regions(), metric, styles::regionName, styles::regionColor);
  }

  /** A group has the colour of the kind of its region with the most time. */
  static List<Line> ofGroups(Balance balance, Metric metric, Styles styles) {
    Map<String, Integer> colors = new HashMap<>();
    for (Profile.Row row : balance.profile().regions()) {
      Region region = styles.definitions().regions().get(row.index());
      colors.putIfAbsent(region.group(), styles.kindColor(region.kind()));
    }
    List<String> groups = styles.definitions().groups();
    return of(
        balance,
        balance.groups(),
        metric,
        group -> Printable.of(groups.get(group)),
        group -> colors.getOrDefault(groups.get(group), styles.faintInk()));
  }

  private static List<Line> of(
      Balance balance,
      List<Balance.Row> rows,
      Metric metric,
      IntFunction<String> name,
      IntUnaryOperator color) {
    double all = balance.profile().seconds();
    double most = rows.stream().mapToDouble(row -> metric.of(row.total())).max().orElse(0);
    List<Line> lines = new ArrayList<>();
    for (Balance.Row row : rows) {
      Profile.Row time = row.total();
      Bar bar = Bar.of(part(metric.of(time), most), color.applyAsInt(time.index()));
      lines.add(
          new Line(
              name.apply(time.index()),
              time,
              List.of(),
              bar,
              part(metric.of(time), all),
              metric.of(row)));
    }
    return lines;
  }

  /** Of all regions together, the bar is divided by kind, and the share is that of MPI. */
  static List<Line> ofUsage(
      List<Usage> usage, Subject subject, Metric metric, IntFunction<String> name, Styles styles) {
    double most = usage.stream().mapToDouble(each -> metric.of(each.time())).max().orElse(0);
    int color =
        subject.kind() == Subject.Kind.REGION
            ? styles.regionColor(subject.index())
            : styles.theme().accent();
    List<Line> lines = new ArrayList<>();
    for (Usage each : usage) {
      double seconds = metric.of(each.time());
      Bar bar = Bar.of(part(seconds, most), color);
      if (subject.equals(Subject.ALL)) {
        seconds = each.seconds(RegionKind.MPI);
        bar =
            new Bar(
                Arrays.stream(RegionKind.values())
                    .map(kind ->
                        new Bar.Part(part(each.seconds(kind), most), styles.kindColor(kind)))
                    .toList());
      }
      double all = each.kindSeconds().values().stream().mapToDouble(Double::doubleValue).sum();
      lines.add(
          new Line(
              name.apply(each.locations().get(0)),
              each.time(),
              each.locations(),
              bar,
              part(seconds, all),
              null));
    }
    return lines;
  }

  static double part(double seconds, double whole) {
    return whole > 0 ? seconds / whole : 0;
  }
}
