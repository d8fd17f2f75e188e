package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Culprit;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.RegionKind;
import io.rankline.store.OpenFrames;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Tells of each culprit since when it lasts, and what a fix would gain. */
final class Verdicts {
  /** Each replay takes a pass over all calls, so only the worst culprits get one of their own. */
  private static final int MOST_REPLAYS = 3;

  /** An excess is followed through so many parts of a location's calls. */
  private static final int PARTS = 128;

  /** Those parts tell its episode to within this part of the range. */
  private static final double BLUR = 0.03;

  /** A peer with this part of the least excess in a group belongs to the group. */
  private static final double ALIKE = 0.8;

  /** A replay is trusted unless it may fall short by more than this part of the estimate. */
  private static final double HELD_BACK = 0.25;

  private final Run run;
  private final CallTable table;
  private final Profiles profiles;
  private final Selection selection;
  private final RegionTimes times;
  private final Cells column;
  private final double untracedNanos;
  private boolean hasEstimated;
  private final List<Remedy> remedies = new ArrayList<>();
  private OptionalDouble firstGain = OptionalDouble.empty();

  /**
   * What removes a culprit.
   *
   * @param sharedOut the gain that no replay shows, as it cannot deal out tasks anew
   * @param estimate the gain if all others get back the waiting that it causes
   */
  private record Remedy(List<WhatIf.Fix> fixes, double sharedOut, double estimate) {}

  /** The column is for replays, which cannot shorten the calls that wait for someone unknown. */
  Verdicts(
      Run run,
      CallTable table,
      Role[] roles,
      Profiles profiles,
      Selection selection,
      Cells column,
      double untracedNanos) {
    this.untracedNanos = untracedNanos;
    this.run = run;
    this.table = table;
    this.profiles = profiles;
    this.selection = selection;
    this.column = column;
    times = new RegionTimes(run, roles);
  }

  List<Culprit> describe(List<List<Suspect>> guilty) {
    List<Culprit> culprits = new ArrayList<>();
    for (List<Suspect> alike : guilty) {
      Suspect first = alike.get(0);
      List<Integer> locations = locations(alike);
      Episode episode = episode(alike);
      Remedy remedy = remedy(alike, locations, episode);
      OptionalDouble gain =
          remedies.size() < MOST_REPLAYS ? gain(List.of(remedy)) : OptionalDouble.empty();
      firstGain = remedies.isEmpty() ? gain : firstGain;
      remedies.add(remedy);
      culprits.add(
          new Culprit(
              run.location(first.location).rank(),
              locations,
              first.region,
              work(first),
              Culprits.cost(alike) / 1e9,
              first.excess() / 1e9,
              episode.since(),
              episode.until(),
              gain,
              first.example(),
              first.isPooled()));
    }
    return List.copyOf(culprits);
  }

  /** The gain without all that have been described. */
  OptionalDouble gainOfAll() {
    return remedies.size() > 1 ? gain(remedies) : firstGain;
  }

  /** Of many that are slow alike, some happen never to be the last. They are part of the group. */
  private static List<Integer> locations(List<Suspect> alike) {
    Suspect first = alike.get(0);
    if (alike.size() == 1) {
      return List.of(first.location);
    }
    double least = ALIKE * alike.stream().mapToDouble(Suspect::excess).min().orElse(0);
    return Stream.concat(
            alike.stream().map(suspect -> suspect.location),
            first.peers.locations().stream()
                .filter(at -> first.peers.excess(at, first.region) >= least))
        .distinct()
        .toList();
  }

  /**
   * The delays tell the times exactly, but some are there without any excess, as when a pipeline
   * fills. So where the excess itself is clearly shorter, only the delays in it count.
   */
  private Episode episode(List<Suspect> alike) {
    Suspect first = alike.get(0);
    Episode costly =
        alike.stream().map(one -> one.episode(selection)).reduce(Episode::union).orElseThrow();
    List<Episode.Piece> excess = first.isPooled() ? List.of() : excessByCalls(first);
    if (excess.isEmpty()) {
      return costly;
    }
    Episode slow = Episode.of(selection, excess);
    double blur =
        Math.max(BLUR, 1.5 / excess.size())
            * ((double) selection.toNanos() - selection.fromNanos());
    if (costly.since() > slow.since() - blur && costly.until() < slow.until() + blur) {
      return costly;
    }
    return alike.size() == 1 ? first.episode(slow) : slow;
  }

  /** Holds each part of its calls against the same part of a typical peer's. */
  private List<Episode.Piece> excessByCalls(Suspect suspect) {
    int peer = suspect.peers.norm(suspect.region).reference();
    int parts = Math.min(PARTS, Math.min(rows(suspect.location), rows(peer)) / 2);
    List<Episode.Piece> pieces = new ArrayList<>();
    for (int part = 0; part < parts; part++) {
      run.check().run();
      long from = border(suspect.location, part, parts);
      long to = border(suspect.location, part + 1, parts);
      double own = times.only(suspect.location, from, to).of(suspect.region);
      times.only(peer, border(peer, part, parts), border(peer, part + 1, parts));
      pieces.add(new Episode.Piece(from, to, own - times.of(suspect.region)));
    }
    return pieces;
  }

  private int rows(int location) {
    return table.rowFrom(location, selection.toNanos())
        - table.rowFrom(location, selection.fromNanos());
  }

  private long border(int location, int part, int parts) {
    int first = table.rowFrom(location, selection.fromNanos());
    return table.enter(first + (int) ((rows(location) - 1L) * part / parts));
  }

  private Remedy remedy(List<Suspect> alike, List<Integer> locations, Episode episode) {
    Suspect first = alike.get(0);
    if (first.isPooled()) {
      return new Remedy(List.of(), first.excess() / first.peers.locations().size(), 0);
    }
    LongSet gaps = new LongOpenHashSet(first.usualGaps());
    // Threads of different ranks can be slow alike, each against peers of its own.
    Map<Integer, Peers> peers = new HashMap<>();
    alike.forEach(suspect -> peers.put(suspect.location, suspect.peers));
    List<WhatIf.Fix> fixes = new ArrayList<>();
    for (int location : locations) {
      double excess = peers.getOrDefault(location, first.peers).excess(location, first.region);
      fixes.add(new WhatIf.Fix(location, episode, gaps, excess));
    }
    int others = Math.max(1, first.peers.locations().size() - locations.size());
    return new Remedy(fixes, 0, Math.min(first.excess(), Culprits.cost(alike) / others));
  }

  private OptionalDouble gain(List<Remedy> some) {
    List<WhatIf.Fix> fixes = some.stream().flatMap(remedy -> remedy.fixes().stream()).toList();
    Selection workers = selection.on(profiles.workers(selection.locations()));
    double sharedOut = some.stream().mapToDouble(Remedy::sharedOut).sum();
    OptionalDouble replayed = WhatIf.gainOfFixes(run, table, workers, column, fixes);
    double estimate = some.stream().mapToDouble(Remedy::estimate).sum();
    // Untraced waits can hold the replay back by their own length.
    double lifted = Math.min(estimate, replayed.orElse(0) + untracedNanos);
    if (replayed.isEmpty() || lifted > replayed.getAsDouble() + HELD_BACK * estimate) {
      hasEstimated = true;
      return OptionalDouble.of(((replayed.isEmpty() ? estimate : lifted) + sharedOut) / 1e9);
    }
    return OptionalDouble.of((replayed.getAsDouble() + sharedOut) / 1e9);
  }

  /** Whether a gain so far is an estimate, for want of a replay that can be trusted. */
  boolean hasEstimated() {
    return hasEstimated;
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
        ? Gaps.name(run, suspect.region, suspect.usualGaps()[0])
        : run.regionName(suspect.region);
  }
}
