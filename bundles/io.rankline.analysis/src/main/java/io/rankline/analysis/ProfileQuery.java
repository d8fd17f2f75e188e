package io.rankline.analysis;

import io.rankline.model.Definitions;
import io.rankline.model.Location;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The profiles: in all, by rank or location, and with the spread across ranks. */
final class ProfileQuery {
  private final Source source;
  private final Selection selection;
  private final Definitions definitions;
  private final double ticksPerSecond;

  ProfileQuery(Source source, Selection selection) {
    this.source = source;
    this.selection = selection;
    definitions = source.definitions();
    ticksPerSecond = (double) definitions.ticksPerSecond();
  }

  Profile total() {
    RegionSums total = Profiler.emptySums(source);
    Cores.byLocations(
            source, selection.locations(), part -> new Profiler(source, selection).of(part))
        .forEach(total::add);
    return profile(total);
  }

  List<Usage> byLocation(Subject subject) {
    return usage(selection.locations().stream().map(List::of).toList(), subject, false);
  }

  List<Usage> byRank(Subject subject) {
    return usage(ranks(), subject, true);
  }

  Balance balance() {
    List<List<Integer>> ranks = ranks();
    RegionSums total = Profiler.emptySums(source);
    Extremes exclusive = new Extremes(total.calls.length);
    Extremes inclusive = new Extremes(total.calls.length);
    record Part(RegionSums sums, Extremes exclusive, Extremes inclusive) {}
    List<Part> parts =
        Cores.byRows(
            source,
            ranks,
            1,
            (from, to) -> {
              int accounts = total.calls.length;
              Part part =
                  new Part(
                      Profiler.emptySums(source), new Extremes(accounts), new Extremes(accounts));
              Profiler profiler = new Profiler(source, selection);
              for (List<Integer> locations : ranks.subList(from, to)) {
                RegionSums sums = profiler.of(locations);
                part.sums.add(sums);
                part.exclusive.add(rankOf(locations), sums.exclusive);
                part.inclusive.add(rankOf(locations), sums.inclusive);
              }
              return part;
            });
    for (Part part : parts) {
      total.add(part.sums);
      exclusive.add(part.exclusive);
      inclusive.add(part.inclusive);
    }
    Profile profile = profile(total);
    Function<Profile.Row, Balance.Row> ofRegion =
        row -> spread(row, row.index(), exclusive, inclusive, ranks.size());
    Function<Profile.Row, Balance.Row> ofGroup =
        row -> spread(row, total.ofGroup(row.index()), exclusive, inclusive, ranks.size());
    return new Balance(
        profile,
        profile.regions().stream().map(ofRegion).toList(),
        profile.groups().stream().map(ofGroup).toList(),
        ranks.size());
  }

  private Balance.Row spread(
      Profile.Row row, int account, Extremes exclusive, Extremes inclusive, int ranks) {
    return new Balance.Row(
        row,
        exclusive.spread(account, row.exclusiveSeconds() / ranks, ticksPerSecond),
        inclusive.spread(account, row.inclusiveSeconds() / ranks, ticksPerSecond));
  }

  /** The selected locations of each rank that has calls, by rising rank. */
  private List<List<Integer>> ranks() {
    return source.byRank(selection.locations()).values().stream()
        .filter(locations -> locations.stream().anyMatch(source::hasCalls))
        .toList();
  }

  private int rankOf(List<Integer> locations) {
    return definitions.locations().get(locations.get(0)).rank();
  }

  private List<Usage> usage(List<List<Integer>> units, Subject subject, boolean ranks) {
    return Cores.byRows(
            source,
            units,
            1,
            (from, to) -> {
              Profiler profiler = new Profiler(source, selection);
              return units.subList(from, to).stream()
                  .map(unit -> usage(unit, profiler.of(unit), subject, ranks))
                  .toList();
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private Usage usage(List<Integer> unit, RegionSums sums, Subject subject, boolean isRank) {
    Map<RegionKind, Double> kinds = new EnumMap<>(RegionKind.class);
    long calls = 0;
    double ticks = 0;
    for (int account : sums.accounts()) {
      if (account < sums.ofGroup(0)) {
        kinds.merge(
            definitions.regions().get(account).kind(),
            sums.exclusive[account] / ticksPerSecond,
            Double::sum);
        calls += sums.calls[account];
        ticks += sums.exclusive[account];
      }
    }
    Location first = definitions.locations().get(unit.get(0));
    int index = isRank ? first.rank() : unit.get(0);
    String name = isRank ? first.process() : first.label();
    Profile.Row row =
        switch (subject.kind()) {
          case ALL ->
              new Profile.Row(
                  index,
                  name,
                  source.counted(calls),
                  ticks / ticksPerSecond,
                  ticks / ticksPerSecond);
          case REGION -> row(index, name, sums, subject.index());
          case GROUP -> row(index, name, sums, sums.ofGroup(subject.index()));
        };
    return new Usage(row, unit, kinds);
  }

  private Profile profile(RegionSums sums) {
    List<String> names = definitions.regions().stream().map(Region::name).toList();
    return new Profile(rows(names, sums, 0), rows(definitions.groups(), sums, sums.ofGroup(0)));
  }

  private List<Profile.Row> rows(List<String> names, RegionSums sums, int firstAccount) {
    List<Profile.Row> rows = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Profile.Row row = row(i, names.get(i), sums, firstAccount + i);
      if (row.inclusiveSeconds() > 0 || row.calls().orElse(0) > 0) {
        rows.add(row);
      }
    }
    rows.sort((a, b) -> Double.compare(b.exclusiveSeconds(), a.exclusiveSeconds()));
    return List.copyOf(rows);
  }

  private Profile.Row row(int index, String name, RegionSums sums, int account) {
    return new Profile.Row(
        index,
        name,
        source.counted(sums.calls[account]),
        sums.inclusive[account] / ticksPerSecond,
        sums.exclusive[account] / ticksPerSecond);
  }

  /** The least and most ticks of each account, with their ranks. Ranks come in rising order. */
  private static final class Extremes {
    private final double[] least;
    private final double[] most;
    private final int[] leastRank;
    private final int[] mostRank;

    Extremes(int accounts) {
      least = new double[accounts];
      most = new double[accounts];
      leastRank = new int[accounts];
      mostRank = new int[accounts];
      Arrays.fill(least, Double.POSITIVE_INFINITY);
      Arrays.fill(most, Double.NEGATIVE_INFINITY);
    }

    void add(int rank, double[] ticks) {
      for (int account = 0; account < ticks.length; account++) {
        offer(account, ticks[account], rank, ticks[account], rank);
      }
    }

    void add(Extremes later) {
      for (int i = 0; i < least.length; i++) {
        offer(i, later.least[i], later.leastRank[i], later.most[i], later.mostRank[i]);
      }
    }

    private void offer(int account, double low, int lowRank, double high, int highRank) {
      if (low < least[account]) {
        least[account] = low;
        leastRank[account] = lowRank;
      }
      if (high > most[account]) {
        most[account] = high;
        mostRank[account] = highRank;
      }
    }

    Balance.Spread spread(int account, double mean, double ticksPerSecond) {
      return new Balance.Spread(
          least[account] / ticksPerSecond,
          mean,
          most[account] / ticksPerSecond,
          leastRank[account],
          mostRank[account]);
    }
  }
}
