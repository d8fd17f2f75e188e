package io.rankline.analysis;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import io.rankline.model.ProblemKind;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

/** The profile of any range equals a naive replay, to the tick. */
public class ProfilePropertyTest extends RandomRunCase {
  /** Times are in ticks. A range may begin and end between two. */
  private record Sums(long calls, double inclusive, double exclusive) {
    static final Sums NONE = new Sums(0, 0, 0);
  }

  private Set<Integer> hidden = Set.of();

  @Test
  public void anyRangeEqualsTheReplay() {
    for (int trial = 0; trial < 25; trial++) {
      Selection selection = anySelection();
      Profile profile = trace.profile(selection);
      assertSums(selection, expected(selection, Region::name), profile.regions());
      assertSums(selection, expected(selection, Region::group), profile.groups());
    }
  }

  @Test
  public void hiddenRegionsFoldIntoTheirCallers() {
    for (int trial = 0; trial < 5; trial++) {
      hidden = anyRegions();
      Selection selection = anySelection();
      Profile profile = trace.hiding(Hidden.regions(hidden)).profile(selection);
      assertSums(selection, expected(selection, Region::name), profile.regions());
      assertSums(selection, expected(selection, Region::group), profile.groups());
    }
  }

  /** The selected locations of each rank that has any call. */
  private Map<Integer, Selection> ranks(Selection selection) {
    Map<Integer, Selection> ranks = new TreeMap<>();
    selection.locations().stream()
        .filter(location -> !replay.calls.get(location).isEmpty())
        .collect(Collectors.groupingBy(location -> location / run.threads))
        .forEach((rank, locations) -> ranks.put(rank, selection.on(locations)));
    return ranks;
  }

  @Test
  public void theBalanceHasTheLeastMeanAndMostOfTheRanks() {
    for (int trial = 0; trial < 4; trial++) {
      Selection selection = anySelection();
      Balance balance = trace.balance(selection);
      assertEquals(ranks(selection).size(), balance.ranks());
      assertBalance(selection, Region::name, balance.regions());
      assertBalance(selection, Region::group, balance.groups());
    }
  }

  private void assertBalance(
      Selection selection, Function<Region, String> key, List<Balance.Row> rows) {
    assertSums(selection, expected(selection, key), rows.stream().map(Balance.Row::total).toList());
    Map<Integer, Map<String, Sums>> byRank = new TreeMap<>();
    ranks(selection).forEach((rank, part) -> byRank.put(rank, expected(part, key)));
    for (Balance.Row row : rows) {
      Map<Integer, Double> exclusive = new TreeMap<>();
      Map<Integer, Double> inclusive = new TreeMap<>();
      byRank.forEach((rank, sums) -> {
        Sums own = sums.getOrDefault(row.total().name(), Sums.NONE);
        exclusive.put(rank, own.exclusive() / run.ticksPerSecond);
        inclusive.put(rank, own.inclusive() / run.ticksPerSecond);
      });
      assertSpread(exclusive, row.exclusive(), slackSeconds(selection));
      assertSpread(inclusive, row.inclusive(), slackSeconds(selection));
    }
  }

  private static void assertSpread(
      Map<Integer, Double> seconds, Balance.Spread spread, double slack) {
    DoubleSummaryStatistics all =
        seconds.values().stream().mapToDouble(value -> value).summaryStatistics();
    assertArrayEquals(
        new double[] {all.getMin(), all.getMin(), all.getAverage(), all.getMax(), all.getMax()},
        new double[] {
          spread.least(),
          seconds.get(spread.leastRank()),
          spread.mean(),
          spread.most(),
          seconds.get(spread.mostRank())
        },
        slack);
  }

  @Test
  public void eachRankAndLocationHasItsOwnTime() {
    Region region = run.regions.get(random.nextInt(Math.min(12, run.regions.size())));
    Map<Subject, Predicate<Region>> subjects =
        Map.of(
            Subject.ALL,
            _ -> true,
            Subject.region((int) region.id()),
            region::equals,
            Subject.group(trace.definitions().groups().indexOf(region.group())),
            other -> other.group().equals(region.group()));
    Selection selection = anySelection();
    Map<Integer, Selection> ranks = ranks(selection);
    subjects.forEach((subject, belongs) -> {
      List<Usage> byRank = trace.profileByRank(selection, subject);
      assertEquals(
          List.copyOf(ranks.keySet()), byRank.stream().map(usage -> usage.time().index()).toList());
      byRank.forEach(usage -> assertUsage(ranks.get(usage.time().index()), belongs, usage));
      List<Usage> byLocation = trace.profileByLocation(selection, subject);
      assertEquals(
          selection.locations(), byLocation.stream().map(usage -> usage.time().index()).toList());
      byLocation.forEach(
          usage -> assertUsage(selection.on(List.of(usage.time().index())), belongs, usage));
    });
  }

  private void assertUsage(Selection part, Predicate<Region> belongs, Usage usage) {
    Sums sums =
        expected(part, region -> belongs.test(region) ? "in" : "out").getOrDefault("in", Sums.NONE);
    assertSums(part, Map.of(usage.time().name(), sums), List.of(usage.time()));
    Map<String, Sums> kinds = expected(part, region -> region.kind().name());
    for (RegionKind kind : RegionKind.values()) {
      assertEquals(
          kinds.getOrDefault(kind.name(), Sums.NONE).exclusive() / run.ticksPerSecond,
          usage.seconds(kind),
          slackSeconds(part));
    }
  }

  @Test
  public void damageIsCountedByKind() {
    Map<ProblemKind, Long> counted = new EnumMap<>(ProblemKind.class);
    trace.info().problems().forEach(problem -> counted.put(problem.kind(), problem.count()));
    assertEquals(replay.problems, counted);
  }

  @Test
  public void aSkewStretchesTimesAndKeepsCalls() {
    Trace skewed =
        trace.withClocks(
            Clocks.RECORDED.with(
                trace.everything().locations(), clock -> clock.offset(777).skew(50, 3)));
    List<Profile.Row> stretched = skewed.profile(skewed.everything()).regions();
    Map<String, Sums> plain = expected(trace.everything(), Region::name);
    assertEquals(
        plain.values().stream().filter(sums -> sums.calls() > 0).count(), stretched.size());
    for (Profile.Row row : stretched) {
      assertEquals(plain.get(row.name()).calls(), row.calls().orElseThrow());
      assertEquals(
          3.0 * plain.get(row.name()).inclusive(),
          row.inclusiveSeconds() * run.ticksPerSecond,
          0.25 + 1e-14 * plain.get(row.name()).inclusive());
    }
  }

  private void assertSums(Selection selection, Map<String, Sums> expected, List<Profile.Row> rows) {
    double slack = slackSeconds(selection) * run.ticksPerSecond;
    Map<String, Sums> actual = new HashMap<>();
    for (Profile.Row row : rows) {
      actual.put(
          row.name(),
          new Sums(
              row.calls().orElseThrow(),
              row.inclusiveSeconds() * run.ticksPerSecond,
              row.exclusiveSeconds() * run.ticksPerSecond));
    }
    for (String name :
        Stream.concat(expected.keySet().stream(), actual.keySet().stream()).toList()) {
      Sums want = expected.getOrDefault(name, Sums.NONE);
      Sums got = actual.getOrDefault(name, Sums.NONE);
      assertEquals(name + " in " + selection, want.calls(), got.calls());
      assertEquals(name + " in " + selection, want.inclusive(), got.inclusive(), slack);
      assertEquals(name + " in " + selection, want.exclusive(), got.exclusive(), slack);
    }
  }

  private Map<String, Sums> expected(Selection selection, Function<Region, String> key) {
    double from = selection.fromNanos() * (run.ticksPerSecond / 1e9);
    double to = selection.toNanos() * (run.ticksPerSecond / 1e9);
    Map<String, double[]> sums = new HashMap<>();
    IntFunction<double[]> of =
        region -> sums.computeIfAbsent(key.apply(run.regions.get(region)), _ -> new double[3]);
    for (int location : selection.locations()) {
      Map<double[], Double> coveredUntil = new IdentityHashMap<>();
      for (Replay.Instance call : replay.calls.get(location)) {
        if (hidden.contains(call.region)) {
          continue;
        }
        double[] row = of.apply(call.region);
        row[0] += replay.isIn(call.start, selection) ? 1 : 0;
        double covered = coveredUntil.getOrDefault(row, from);
        row[1] += Math.max(0, Math.min(to, call.end) - Math.max(covered, call.start));
        coveredUntil.put(row, Math.max(covered, call.end));
      }
      List<Replay.Step> steps = replay.steps.get(location);
      for (int i = 0; i + 1 < steps.size(); i++) {
        double length =
            Math.min(to, steps.get(i + 1).ticks()) - Math.max(from, steps.get(i).ticks());
        int top = length > 0 ? steps.get(i).stack().topRegion(hidden) : Trace.NO_REGION;
        if (top != Trace.NO_REGION) {
          of.apply(top)[2] += length;
        }
      }
    }
    Map<String, Sums> expected = new HashMap<>();
    sums.forEach((name, row) -> expected.put(name, new Sums((long) row[0], row[1], row[2])));
    return expected;
  }
}
