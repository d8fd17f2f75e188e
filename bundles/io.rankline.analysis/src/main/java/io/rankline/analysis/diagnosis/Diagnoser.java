package io.rankline.analysis.diagnosis;

import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Culprit;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.Efficiency;
import io.rankline.analysis.PathProfile;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Waiting;
import io.rankline.model.ProblemKind;
import io.rankline.model.RegionKind;
import io.rankline.store.Annex;
import io.rankline.store.OpenFrames;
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
import java.util.stream.Stream;

/** Puts the {@link Diagnosis} of a selection together. */
final class Diagnoser {
  /** Each replay takes a pass over all calls, so only the worst culprits get one of their own. */
  private static final int MOST_REPLAYS = 3;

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
    Cells column;
    Cells secondColumn;
    try (Annex.Workspace draft = run.index().annex().draft()) {
      column = table.cells().column(draft.folder());
      secondColumn = table.cells().column(draft.folder());
    }
    // Following the causes is the longest step, and one that cannot be shared out.
    ForkJoinTask<Blame> following =
        ForkJoinTask.adapt(() -> Causes.follow(run, table, selection, secondColumn)).fork();
    WaitSums sums = new WaitSums(run, table, roles, selection);
    Optional<Efficiency> efficiency = efficiency(sums, column);
    PathProfile path = pathProfile(sums);
    Blame blame = following.join();
    List<List<Suspect>> guilty = new Culprits(run, table, roles, profiles, selection, blame).find();
    List<Culprit> culprits = new ArrayList<>();
    for (List<Suspect> alike : guilty) {
      boolean replayed = culprits.size() < MOST_REPLAYS;
      culprits.add(
          describe(alike, replayed ? gain(List.of(alike), sums, column) : OptionalDouble.empty()));
    }
    OptionalDouble gain =
        culprits.size() > 1
            ? gain(guilty, sums, column)
            : culprits.isEmpty() ? OptionalDouble.empty() : culprits.get(0).gainSeconds();
    Waiting waiting = sums.result(profiles, blame);
    Findings findings = new Findings(run, table, selection, profiles);
    findings.addCulprits(culprits, gain);
    findings.addLosses(waiting, sums, efficiency, !culprits.isEmpty());
    findings.addClocks(clocks);
    return new Diagnosis(
        selection,
        findings.list(),
        List.copyOf(culprits),
        gain,
        waiting,
        efficiency,
        path,
        clocks,
        Unknowns.of(run, waits.tally(), waiting));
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
            && run.problems(ProblemKind.UNMATCHED_SEND)
                    + run.problems(ProblemKind.UNMATCHED_RECEIVE)
                == 0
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

  private OptionalDouble gain(List<List<Suspect>> guilty, WaitSums sums, Cells column) {
    if (sums.isMostlyUntraced()) {
      return OptionalDouble.empty();
    }
    List<WhatIf.Fix> fixes = new ArrayList<>();
    for (List<Suspect> alike : guilty) {
      long since = since(alike);
      long until = until(alike);
      for (int location : fixed(alike)) {
        Suspect first = alike.get(0);
        double excess = first.peers.excess(location, first.region);
        fixes.add(new WhatIf.Fix(location, since, until, first.usualGap(), excess));
      }
    }
    List<Integer> workers = profiles.workers(selection.locations());
    return WhatIf.gainOfFixes(run, table, selection.on(workers), column, fixes).stream()
        .map(nanos -> nanos / 1e9)
        .findFirst();
  }

  /** Of many that are slow alike, some happen never to be the last. They are part of the group. */
  private static List<Integer> fixed(List<Suspect> alike) {
    Stream<Integer> blamed = alike.stream().map(suspect -> suspect.location);
    Suspect first = alike.get(0);
    double least = alike.stream().mapToDouble(Suspect::excess).min().orElse(0);
    Stream<Integer> others =
        alike.size() == 1
            ? Stream.empty()
            : first.peers.locations().stream()
                .filter(at -> first.peers.excess(at, first.region) >= 0.8 * least);
    return Stream.concat(blamed, others).distinct().toList();
  }

  private long since(List<Suspect> alike) {
    return alike.stream()
        .mapToLong(suspect -> suspect.since(selection.fromNanos()))
        .min()
        .orElseThrow();
  }

  private long until(List<Suspect> alike) {
    return alike.stream()
        .mapToLong(suspect -> suspect.until(selection.toNanos()))
        .max()
        .orElseThrow();
  }

  private Culprit describe(List<Suspect> alike, OptionalDouble gain) {
    Suspect first = alike.get(0);
    return new Culprit(
        run.location(first.location).rank(),
        fixed(alike),
        first.region,
        work(first),
        Culprits.cost(alike) / 1e9,
        first.excess() / 1e9,
        since(alike),
        until(alike),
        gain,
        first.example());
  }

  /** A region that is all the work which a location records says nothing of where in it. */
  private String work(Suspect suspect) {
    boolean isAll =
        Arrays.stream(profiles.regionsOf(suspect.location))
            .filter(region -> region >= 0 && region != suspect.region)
            .noneMatch(
                region -> run.definitions().regions().get(region).kind() == RegionKind.COMPUTATION);
    long middle = suspect.example().border(1, 2);
    List<OpenFrames.Frame> stack =
        OpenFrames.before(
            run.index().track(suspect.location), run.scale(suspect.location).ticks(middle));
    boolean holdsCalls =
        !stack.isEmpty()
            && stack.get(0).region() == suspect.region
            && run.entry(suspect.location).maxDepth() > 1;
    return suspect.region == Trace.NO_REGION || (isAll && holdsCalls)
        ? Explainer.stretch(run, suspect.region, suspect.usualGap())
        : run.regionName(suspect.region);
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
