package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Selection;
import io.rankline.analysis.WaitKind;
import io.rankline.analysis.Waiting;
import io.rankline.model.EventKind;
import io.rankline.model.RegionKind;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Adds up the waits of a selection, in nanoseconds. */
final class WaitSums {
  private static final int KINDS = WaitKind.values().length;
  private static final int BINS = 100;

  private final Run run;
  private final CallTable table;
  private final Role[] roles;
  private final Selection selection;
  private final double binsPerNano;
  private final double[] total = new double[KINDS];
  private final SortedMap<Integer, double[]> byRank = new TreeMap<>();
  private final Int2ObjectOpenHashMap<double[]> byRegion = new Int2ObjectOpenHashMap<>();
  private final double[][] overTime = new double[BINS][KINDS];

  /** By kind: the row of the longest wait, and the unknown time that may be of this kind. */
  private final int[] longest = new int[KINDS];

  private final long[] longestNanos = new long[KINDS];
  private final double[] doubtful = new double[KINDS];
  private final boolean lacksMessages;
  private final boolean lacksCompletions;

  /** The unknown time that no send explains, apart from that at the end of the run. */
  private double untraced;

  WaitSums(Run run, CallTable table, Role[] roles, Selection selection) {
    this.run = run;
    this.table = table;
    this.roles = roles;
    this.selection = selection;
    binsPerNano = BINS / Math.max(1, (double) selection.toNanos() - selection.fromNanos());
    lacksMessages = run.lacksMessages();
    lacksCompletions = lacksMessages || run.eventsOf(EventKind.SEND_COMPLETE) == 0;
    for (int location : selection.locations()) {
      run.check().run();
      if (table.has(location)) {
        add(location);
      }
    }
  }

  private void add(int location) {
    double[] ofRank = byRank.computeIfAbsent(run.location(location).rank(), _ -> new double[KINDS]);
    int end = table.rowFrom(location, selection.toNanos());
    long before = table.waitedBefore(location, selection.fromNanos());
    int row = table.rowThatHasWaited(table.first(location), end, before + 1);
    for (; row < end; row++) {
      long wait = table.waitOf(row);
      if (wait > 0) {
        add(row, wait, ofRank);
      }
    }
  }

  private void add(int row, long whole, double[] ofRank) {
    long from = Math.max(selection.fromNanos(), table.enter(row));
    long to = Math.min(selection.toNanos(), table.enter(row) + whole);
    long wait = to - from;
    int kind = table.waitKind(row).ordinal();
    total[kind] += wait;
    ofRank[kind] += wait;
    byRegion.computeIfAbsent(table.region(row), _ -> new double[KINDS])[kind] += wait;
    double left = (from - selection.fromNanos()) * binsPerNano;
    double right = (to - selection.fromNanos()) * binsPerNano;
    for (int bin = (int) left; bin < BINS && bin < right; bin++) {
      overTime[bin][kind] += (Math.min(right, bin + 1) - Math.max(left, bin)) / binsPerNano;
    }
    if (wait > longestNanos[kind]) {
      longestNanos[kind] = wait;
      longest[kind] = row;
    }
    if (kind == WaitKind.UNKNOWN.ordinal()) {
      doubt(row, wait);
    }
  }

  /** In a trace that lacks nothing, a bare call has had nothing to do, as with MPI_PROC_NULL. */
  private void doubt(int row, long wait) {
    int pattern = table.pattern(row);
    int region = table.region(row);
    boolean isBare = table.kind(row) == CallTable.OPAQUE || table.kind(row) == CallTable.PROBE;
    boolean isUnlinked = !isBare && table.peer(row) < 0;
    if (pattern > WaitKind.LATE_RECEIVER.ordinal() || isUnlinked || lacksMessages) {
      doubtful[pattern] += wait;
    }
    if (isBare && lacksCompletions && region >= 0 && roles[region] == Role.COMPLETE) {
      doubtful[WaitKind.LATE_RECEIVER.ordinal()] += wait;
    }
    untraced += table.peer(row) < 0 && table.kind(row) != CallTable.FINALIZE ? wait : 0;
  }

  double total(WaitKind kind) {
    return total[kind.ordinal()];
  }

  double untraced() {
    return untraced;
  }

  /** Whether so much is unknown that a replay would mislead. */
  boolean isMostlyUntraced() {
    return untraced > Arrays.stream(total).sum() / 3;
  }

  /** The row of the longest wait of a kind that has any. */
  int longest(WaitKind kind) {
    return longest[kind.ordinal()];
  }

  /** The waiting of known kind in a region, on all selected locations. */
  double inRegion(int region) {
    double[] times = byRegion.getOrDefault(region, new double[KINDS]);
    return Arrays.stream(times).sum() - times[WaitKind.UNKNOWN.ordinal()];
  }

  Waiting result(Profiles profiles, Blame blame) {
    Set<WaitKind> unknown = EnumSet.noneOf(WaitKind.class);
    for (WaitKind kind : WaitKind.values()) {
      if (kind != WaitKind.UNKNOWN && doubtful[kind.ordinal()] > total(kind)) {
        unknown.add(kind);
      }
    }
    // Where no call is known to hold them, messages do not tell how long anyone was blocked.
    if (run.eventsOf(EventKind.RECEIVE) > 0
        && Arrays.stream(roles).noneMatch(Role::blocksOnMessages)) {
      unknown.addAll(List.of(WaitKind.LATE_SENDER, WaitKind.LATE_RECEIVER));
    }
    List<Waiting.Region> regions = new ArrayList<>();
    byRegion.forEach((region, times) ->
        regions.add(new Waiting.Region(region, run.regionName(region), seconds(times))));
    regions.sort(
        Comparator.comparingDouble(
                (Waiting.Region row) -> -row.times().known() - row.times().of(WaitKind.UNKNOWN))
            .thenComparing(Waiting.Region::name));
    List<Waiting.Rank> ranks = ranks(profiles, blame);
    boolean hasIo =
        run.definitions().regions().stream().anyMatch(region -> region.kind() == RegionKind.IO);
    return new Waiting(
        seconds(total),
        Collections.unmodifiableSet(unknown),
        ranks,
        List.copyOf(regions),
        Arrays.stream(overTime).map(WaitSums::seconds).toList(),
        selection.locations().stream().mapToDouble(at -> profiles.mpi[at]).sum() / 1e9,
        sumIf(hasIo, ranks, Waiting.Rank::ioSeconds),
        sumIf(
            selection.locations().stream().anyMatch(run::isStream),
            ranks,
            Waiting.Rank::gpuIdleSeconds));
  }

  private static OptionalDouble sumIf(
      boolean known, List<Waiting.Rank> ranks, ToDoubleFunction<Waiting.Rank> value) {
    return known
        ? OptionalDouble.of(ranks.stream().mapToDouble(value).sum())
        : OptionalDouble.empty();
  }

  private List<Waiting.Rank> ranks(Profiles profiles, Blame blame) {
    Map<Integer, List<Integer>> locations =
        selection.locations().stream()
            .filter(table::has)
            .sorted()
            .collect(
                Collectors.groupingBy(
                    at -> run.location(at).rank(), TreeMap::new, Collectors.toList()));
    List<Waiting.Rank> ranks = new ArrayList<>();
    locations.forEach((rank, own) -> {
      double runtime = profiles.runtime(own);
      ranks.add(
          new Waiting.Rank(
              rank,
              seconds(Objects.requireNonNull(byRank.get(rank))),
              profiles.useful[own.get(0)] / 1e9,
              own.stream().mapToDouble(at -> blame.caused[at]).sum() / 1e9,
              own.stream().mapToDouble(at -> profiles.io[at]).sum() / 1e9,
              own.stream()
                      .filter(run::isStream)
                      .mapToDouble(at -> runtime - profiles.useful[at])
                      .sum()
                  / 1e9));
    });
    return List.copyOf(ranks);
  }

  private static Waiting.Times seconds(double[] nanos) {
    return new Waiting.Times(Arrays.stream(nanos).map(time -> time / 1e9).boxed().toList());
  }
}
