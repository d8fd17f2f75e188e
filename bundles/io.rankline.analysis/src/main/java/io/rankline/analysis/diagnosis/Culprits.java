package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import io.rankline.model.Location;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the work that is to blame. Some rank is always the last, so cost alone makes no culprit: it
 * must also spend more time in a region than its peers, by more than noise explains.
 */
final class Culprits {
  /** A culprit costs at least this part of the time of all. */
  static final double LEAST_COST = 0.02;

  /** An excess below this part of the range is not looked into. */
  private static final double LEAST_EXCESS = 0.004;

  /** What lies so many deviations above its peers, or costs so many times as much, stands out. */
  private static final double OUTSTANDING = 4;

  /** An excess below this part of the usual time must also stand out from its own ups and downs. */
  private static final double MARGINAL = 0.15;

  /** Locations are slow alike down to this part of the costliest one's excess. */
  private static final double ALIKE = 0.6;

  private static final int PARTS = 16;

  /** With fewer samples, their sum tells too little to be corrected to the exact one. */
  private static final int ENOUGH_SAMPLES = 16;

  private final Run run;
  private final CallTable table;
  private final Profiles profiles;
  private final Selection selection;
  private final Blame blame;
  private final RegionTimes late;
  private final RegionTimes early;
  private final List<Integer> threads;
  private final double runtime;

  /** The time of the selected ranks, and of all their threads. */
  private final double firstThreads;

  private final double allThreads;
  private final Map<Integer, Peers> byThread = new HashMap<>();
  private final Map<Integer, Peers> byRank = new HashMap<>();
  private final Map<Key, Suspect> suspects = new LinkedHashMap<>();

  private record Key(int location, int region) {}

  Culprits(
      Run run, CallTable table, Role[] roles, Profiles profiles, Selection selection, Blame blame) {
    this.run = run;
    this.table = table;
    this.profiles = profiles;
    this.selection = selection;
    this.blame = blame;
    late = new RegionTimes(run, roles);
    early = new RegionTimes(run, roles);
    threads =
        IntStream.range(0, run.locations()).filter(at -> profiles.span[at] > 0).boxed().toList();
    runtime = profiles.runtime(threads);
    firstThreads = profiles.spanOf(profiles.workers(selection.locations()));
    allThreads = profiles.spanOf(selection.locations());
  }

  /** Each culprit as one suspect, or as several that are slow alike; all the costliest first. */
  List<List<Suspect>> find() {
    double[] sampled = new double[run.locations()];
    int[] samples = new int[sampled.length];
    for (Blame.Sample sample : blame.samples()) {
      run.check().run();
      sampled[sample.late().location()] += blame.weight(sample);
      samples[sample.late().location()]++;
      split(sample);
    }
    for (Suspect suspect : suspects.values()) {
      int at = suspect.location;
      double correction = samples[at] < ENOUGH_SAMPLES ? 1 : blame.caused[at] / sampled[at];
      // An excess can hold up each of the others by its own length at most.
      double most = (threads.size() - 1) * suspect.excess();
      suspect.setCost(Math.min(most, Math.min(blame.caused[at], suspect.cost() * correction)));
    }
    List<Suspect> left = new ArrayList<>(suspects.values());
    left.sort(Comparator.comparingDouble(Suspect::cost).reversed());
    List<List<Suspect>> culprits = new ArrayList<>();
    Set<Suspect> taken = new HashSet<>();
    for (List<Suspect> ofRegion : groups(left, suspect -> suspect.region)) {
      List<Suspect> alike = alike(real(ofRegion));
      // A few are named one by one, if each is costly enough for that.
      if (isCostly(alike)
          && (alike.size() > Peers.FEW
              || alike.stream().noneMatch(one -> isCostly(List.of(one))))) {
        culprits.add(alike);
        taken.addAll(alike);
      }
    }
    left.removeAll(taken);
    for (List<Suspect> ofLocation : groups(left, suspect -> suspect.location)) {
      convict(ofLocation, culprits);
    }
    for (Suspect worker :
        new TaskPool(run, table, profiles, selection, late).slowWorkers(threads)) {
      // What its master waits for it, the master would else wait for another worker.
      culprits.removeIf(alike -> alike.size() == 1 && alike.get(0).location == worker.location);
      if (isCostly(List.of(worker))) {
        culprits.add(List.of(worker));
      }
    }
    culprits.sort(Comparator.comparingDouble(Culprits::cost).reversed());
    return culprits;
  }

  /** The costliest of some, with those whose excess is of its size. Empty if it has none such. */
  private static List<Suspect> alike(List<Suspect> some) {
    List<Suspect> alike =
        some.stream().filter(one -> one.excess() > ALIKE * some.get(0).excess()).toList();
    return alike.size() > 1 ? alike : List.of();
  }

  /** Names each costly region of a location, or the worst one if only their sum is costly. */
  private void convict(List<Suspect> ofLocation, List<List<Suspect>> culprits) {
    List<Suspect> real = real(ofLocation);
    if (isCostly(real)) {
      for (int i = 0; i < real.size() && (i == 0 || isCostly(List.of(real.get(i)))); i++) {
        culprits.add(List.of(real.get(i)));
      }
    }
  }

  private static Collection<List<Suspect>> groups(
      List<Suspect> all, Function<Suspect, Integer> by) {
    return all.stream()
        .collect(Collectors.groupingBy(by, TreeMap::new, Collectors.toList()))
        .values();
  }

  private List<Suspect> real(List<Suspect> some) {
    return isCostly(some) ? some.stream().filter(this::standsOut).toList() : List.of();
  }

  static double cost(List<Suspect> some) {
    return some.stream().mapToDouble(Suspect::cost).sum();
  }

  private boolean isCostly(List<Suspect> some) {
    return !some.isEmpty() && cost(some) > LEAST_COST * timeOfAll(some.get(0));
  }

  /**
   * Between ranks, the other threads of each do not count: they neither wait nor are waited for.
   */
  private double timeOfAll(Suspect suspect) {
    return byRank.get(run.location(suspect.location).rank()) == suspect.peers
        ? allThreads
        : firstThreads;
  }

  /** Shares a delay among the regions in which its causer is above its peers, and was this time. */
  private void split(Blame.Sample sample) {
    int causer = sample.late().location();
    Peers peers = peers(causer, sample.early().location());
    IntArrayList above = new IntArrayList();
    for (int region : profiles.regionsOf(causer)) {
      if (profiles.isWork(causer, region)
          && profiles.time(causer, region) > LEAST_EXCESS * runtime
          && peers.excess(causer, region) > LEAST_EXCESS * runtime) {
        above.add(region);
      }
    }
    if (above.isEmpty()) {
      return;
    }
    late.only(causer, sample.late().from(), sample.late().to());
    early.only(sample.early().location(), sample.early().from(), sample.early().to());
    // Against a waiter with other duties, all of a region is excess; against peers, only its part.
    double[] parts = new double[above.size()];
    double[] ceilings = new double[above.size()];
    for (int i = 0; i < parts.length; i++) {
      int region = above.getInt(i);
      ceilings[i] = Math.max(0, late.of(region) - early.of(region));
      parts[i] =
          ceilings[i]
              * (early.of(region) > 0
                  ? 1
                  : peers.excess(causer, region) / profiles.time(causer, region));
    }
    double whole = Math.max(Double.MIN_NORMAL, Arrays.stream(parts).sum());
    for (int i = 0; i < parts.length; i++) {
      int region = above.getInt(i);
      double share = Math.min(parts[i] / whole, ceilings[i] / Math.max(1, sample.length()));
      if (share > 0) {
        suspects
            .computeIfAbsent(
                new Key(causer, region), _ -> new Suspect(table, causer, region, peers))
            .add(sample, share * blame.weight(sample));
      }
    }
  }

  private Peers peers(int causer, int waiter) {
    Location place = run.location(causer);
    if (place.rank() == run.location(waiter).rank()) {
      return byRank.computeIfAbsent(
          place.rank(), rank -> peers(place, other -> other.rank() == rank));
    }
    return byThread.computeIfAbsent(
        place.thread(), thread -> peers(place, other -> other.thread() == thread));
  }

  private Peers peers(Location place, Predicate<Location> alike) {
    return new Peers(
        profiles,
        threads.stream()
            .filter(at -> run.location(at).kind() == place.kind() && alike.test(run.location(at)))
            .toList());
  }

  private boolean standsOut(Suspect suspect) {
    Peers.Norm norm = suspect.peers.norm(suspect.region);
    double excess = suspect.excess();
    boolean abovePeers = excess > OUTSTANDING * norm.deviation();
    if (!abovePeers && !costsMost(suspect)) {
      return false;
    }
    double[] parts = excessOverTime(suspect, norm.reference());
    if (excess < MARGINAL * norm.typical() && excess < OUTSTANDING * noiseOfSum(parts)) {
      return false;
    }
    // Noise makes a location as often quicker than its peer as slower.
    double quicker = Arrays.stream(parts).filter(part -> part < 0).map(part -> part * part).sum();
    if (excess < norm.typical() && excess < (OUTSTANDING - 1) * Math.sqrt(2 * quicker)) {
      return false;
    }
    Arrays.sort(parts);
    boolean isRare = parts[PARTS - 1] + parts[PARTS - 2] > 0.6 * excess;
    return !isRare || (abovePeers && excess > 2 * suspect.peers.commonExcess(suspect.region));
  }

  /**
   * Where the load rises evenly over the ranks, none is far from the next, but one is always last.
   */
  private boolean costsMost(Suspect suspect) {
    List<Integer> peers = suspect.peers.locations();
    double own = blame.caused[suspect.location];
    double others = peers.stream().mapToDouble(peer -> blame.caused[peer]).sum() - own;
    return own > OUTSTANDING * others / Math.max(1, peers.size() - 1);
  }

  private double[] excessOverTime(Suspect suspect, int reference) {
    double[] parts = new double[PARTS];
    for (int part = 0; part < PARTS; part++) {
      run.check().run();
      parts[part] =
          timeIn(suspect.location, suspect.region, part) - timeIn(reference, suspect.region, part);
    }
    return parts;
  }

  private double timeIn(int location, int region, int part) {
    long from = Math.max(run.start(location), selection.border(part, PARTS));
    long to = Math.min(run.end(location), selection.border(part + 1, PARTS));
    return late.only(location, from, to).of(region);
  }

  /** From the steps between neighbours, of which a lasting excess changes only one. */
  private static double noiseOfSum(double[] parts) {
    double[] steps = new double[parts.length - 1];
    Arrays.setAll(steps, i -> Math.abs(parts[i + 1] - parts[i]));
    return Peers.median(steps) * Math.sqrt(parts.length);
  }
}
