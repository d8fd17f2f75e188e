package io.rankline.tmf.ui.profile;

import io.rankline.analysis.Balance;
import io.rankline.analysis.Profile;
import io.rankline.analysis.Usage;
import io.rankline.model.Definitions;
import io.rankline.model.RegionKind;
import io.rankline.tmf.ui.common.Sheet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The profiles as CSV, with the columns of {@code rankline profile}. */
final class ProfileSheets {
  private ProfileSheets() {}

  static Sheet ofRegions(List<Line> lines) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Line line : lines) {
      Balance.Spread spread = Objects.requireNonNull(line.spread());
      List<@Nullable Object> row = times(line.name(), line.time());
      row.addAll(List.of(line.share(), spread.least(), spread.mean(), spread.most()));
      row.addAll(List.of(spread.leastRank(), spread.mostRank()));
      rows.add(row);
    }
    return new Sheet(
        columns(List.of("share", "least_s", "mean_s", "most_s", "least_rank", "most_rank")), rows);
  }

  static Sheet ofUsage(List<Usage> usage, IntFunction<String> name, Definitions definitions) {
    List<String> more = new ArrayList<>(List.of("rank"));
    for (RegionKind kind : RegionKind.values()) {
      more.add(kind.name().toLowerCase(Locale.ROOT) + "_s");
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Usage each : usage) {
      int location = each.locations().get(0);
      List<@Nullable Object> row = times(name.apply(location), each.time());
      row.add(definitions.locations().get(location).rank());
      Arrays.stream(RegionKind.values()).map(each::seconds).forEach(row::add);
      rows.add(row);
    }
    return new Sheet(columns(more), rows);
  }

  private static List<String> columns(List<String> more) {
    return Stream.concat(Stream.of("name", "exclusive_s", "inclusive_s", "calls"), more.stream())
        .toList();
  }

  private static List<@Nullable Object> times(String name, Profile.Row time) {
    return Sheet.row(name, time.exclusiveSeconds(), time.inclusiveSeconds(), time.calls());
  }
}
