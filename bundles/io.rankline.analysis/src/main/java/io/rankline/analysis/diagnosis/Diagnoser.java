package io.rankline.analysis.diagnosis;

import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Culprit;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.Efficiency;
import io.rankline.analysis.PathProfile;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Waiting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;

/** Puts the {@link Diagnosis} of a selection together. */
final class Diagnoser {

  private final Run run;
  private final Waits waits;
  private final CallTable table;
  private final Selection selection;
  private final Role[] roles;
  private final Profiles profiles;

  Diagnoser(Run run, Waits waits, Selection asked) {
    this.run = run;
    this.waits = waits;
    table = waits.table();
    selection = clipped(run, asked);
    roles = Role.of(run.definitions());
    profiles = new Profiles(run, roles, selection);
  }

  /** The part of a selection in which the run has records. */
  static Selection clipped(Run run, Selection selection) {
    int[] recorded =
        IntStream.range(0, run.locations()).filter(at -> run.entry(at).events() > 0).toArray();
    long from =
        Math.max(
            selection.fromNanos(), Arrays.stream(recorded).mapToLong(run::start).min().orElse(0));
    long to =
        Math.min(
            selection.toNanos(), Arrays.stream(recorded).mapToLong(run::end).max().orElse(0) + 1);
    return new Selection(
        from, Math.max(from, to), selection.locations().stream().distinct().toList());
  }

  Diagnosis diagnose(ClockRepair clocks) throws IOException {
    // None of these passes can be shared out, so they run side by side.
    ForkJoinTask<Blame> following =
        ForkJoinTask.adapt(() -> Causes.follow(run, table, selection)).fork();
    WaitSums sums = new WaitSums(run, table, roles, selection);
    ForkJoinTask<PathProfile> profiling = ForkJoinTask.adapt(() -> pathProfile(sums)).fork();
    Cells column = table.cells().column(run.index().annex());
    Optional<Efficiency> efficiency = efficiency(sums, column);
    PathProfile path = profiling.join();
    Blame blame = following.join();
    List<List<Suspect>> guilty = new Culprits(run, table, roles, profiles, selection, blame).find();
    Verdicts verdicts =
        new Verdicts(run, table, roles, profiles, selection, column, sums.untraced());
    List<Culprit> culprits = verdicts.describe(guilty);
    OptionalDouble gain = verdicts.gainOfAll();
    Waiting waiting = sums.result(profiles, blame);
    Findings findings = new Findings(run, table, selection, profiles);
    findings.addCulprits(culprits, gain);
    findings.addLosses(waiting, sums, efficiency, !culprits.isEmpty());
    findings.addClocks(clocks);
    return new Diagnosis(
        selection,
        findings.list(),
        culprits,
        gain,
        waiting,
        efficiency,
        path,
        clocks,
        Unknowns.of(run, waits.tally(), waiting, verdicts.hasEstimated()));
  }

  private Optional<Efficiency> efficiency(WaitSums sums, Cells column) {
    List<Integer> workers = profiles.workers(selection.locations());
    double runtime = profiles.runtime(workers);
    double most = workers.stream().mapToDouble(at -> profiles.useful[at]).max().orElse(0);
    if (most <= 0) {
      return Optional.empty();
    }
    double mean = workers.stream().mapToDouble(at -> profiles.useful[at]).average().orElse(0);
    boolean replays =
        workers.equals(profiles.workers(IntStream.range(0, run.locations()).boxed().toList()))
            && !sums.isMostlyUntraced()
            && !run.isSampled()
            && !run.hasUnmatched()
            && waits.tally().violations() == 0;
    OptionalDouble gain =
        replays
            ? WhatIf.gainOfIdealNetwork(run, table, selection.on(workers), column)
            : OptionalDouble.empty();
    double ideal = Math.max(most, runtime - gain.orElse(0));
    return Optional.of(
        new Efficiency(
            runtime / 1e9,
            mean / runtime,
            mean / most,
            Math.min(1, most / runtime),
            gain.isPresent() ? OptionalDouble.of(most / ideal) : gain,
            gain.isPresent() ? OptionalDouble.of(Math.min(1, ideal / runtime)) : gain));
  }

  private PathProfile pathProfile(WaitSums sums) {
    RegionTimes times = new RegionTimes(run, roles);
    BitSet selected = new BitSet();
    selection.locations().forEach(selected::set);
    SortedMap<Integer, Long> byRank = new TreeMap<>();
    waits
        .path()
        .visit(
            selection.fromNanos(),
            selection.toNanos(),
            (location, start, end) -> {
              run.check().run();
              if (selected.get(location)) {
                times.add(location, start, end);
                byRank.merge(run.location(location).rank(), end - start, Long::sum);
              }
            });
    List<Integer> workers = profiles.workers(selection.locations());
    List<PathProfile.Region> regions = new ArrayList<>();
    for (int region : times.regions()) {
      double all = workers.stream().mapToDouble(at -> profiles.time(at, region)).sum();
      double mean = Math.max(0, all - sums.inRegion(region)) / Math.max(1, workers.size());
      double time = times.of(region);
      regions.add(
          new PathProfile.Region(
              region, run.regionName(region), time / 1e9, Math.max(0, time - mean) / 1e9));
    }
    regions.sort(Comparator.comparingDouble(PathProfile.Region::seconds).reversed());
    return new PathProfile(
        byRank.values().stream().mapToLong(Long::longValue).sum() / 1e9,
        List.copyOf(regions),
        byRank.entrySet().stream()
            .map(rank -> new PathProfile.Rank(rank.getKey(), rank.getValue() / 1e9))
            .sorted(Comparator.comparingDouble(PathProfile.Rank::seconds).reversed())
            .toList());
  }
}
