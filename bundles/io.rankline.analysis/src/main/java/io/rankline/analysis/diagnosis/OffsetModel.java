package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Clock;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Fits a smooth correction to the clock of each rank: one offset if that removes all violations,
 * and else an offset for each window of time, joined by straight lines.
 */
final class OffsetModel {
  /** Bounds the heap. Messages and collectives beyond it are left to the logical clock. */
  private static final int MOST_EDGES = 1_500_000;

  private static final int MOST_WINDOWS = 64;

  /** The rows that a location has in a window on average, at the least. */
  private static final int WINDOW_ROWS = 64;

  private static final long ALWAYS = Long.MAX_VALUE / 2;
  private static final long FIRST_SLACK_NANOS = 100;

  /** Offsets that need more slack than this part of their spread explain little. */
  private static final double ROUGH = 0.25;

  /** No clock drifts by more. A steeper step is left to the logical clock. */
  private static final double MOST_DRIFT = 0.1;

  /**
   * The corrections by location.
   *
   * @param isLoose whether no constant offsets meet all bounds, even roughly
   */
  record Fit(Map<Integer, Clock> corrections, boolean constant, boolean isLoose) {}

  private final Run run;
  private final CallTable table;
  private final Notes notes;

  /** By location: the threads and streams of a rank share a clock. */
  private final int[] clockOf;

  /**
   * By slot: the sends that cannot end before their receive is posted, a bound from the other side.
   */
  private final BitSet synchronous = new BitSet();

  private final int clocks;
  private final long rows;

  /** What the last loose solution has needed. */
  private long slack;

  private OffsetModel(Run run, Notes notes) {
    this.run = run;
    this.notes = notes;
    table = notes.table();
    Int2IntOpenHashMap byRank = new Int2IntOpenHashMap();
    clockOf = new int[table.locations()];
    long count = 0;
    for (int location = 0; location < clockOf.length; location++) {
      byRank.putIfAbsent(run.location(location).rank(), byRank.size());
      clockOf[location] = byRank.get(run.location(location).rank());
      count += table.end(location) - table.first(location);
    }
    for (int region = 0; region < run.definitions().regions().size(); region++) {
      synchronous.set(region + 1, run.regionName(region).matches("(?i)(p?mpi_)?ssend\\b.*"));
    }
    clocks = byRank.size();
    rows = count;
  }

  static Fit fit(Run run, Notes notes) {
    return new OffsetModel(run, notes).fit();
  }

  private Fit fit() {
    Constraints all = constraints(new long[clocks], -ALWAYS, ALWAYS, 1);
    Optional<long[]> exact = all.solve(0);
    long[] offsets = exact.orElseGet(() -> loosely(all::solve));
    boolean isLoose = slack > ROUGH * spread(offsets);
    int windows = (int) Math.min(MOST_WINDOWS, rows / clocks / WINDOW_ROWS);
    Clock[] corrections = new Clock[clocks];
    if (exact.isPresent() || windows < 2) {
      Arrays.setAll(corrections, clock -> Clock.RECORDED.offset(offsets[clock]));
    } else {
      drift(offsets, windows, corrections);
    }
    // Times count from the first record, so none may come to lie before it.
    double earliest = Double.POSITIVE_INFINITY;
    double earliestBefore = Double.POSITIVE_INFINITY;
    for (int location = 0; location < clockOf.length; location++) {
      if (run.entry(location).events() > 0) {
        double start = (double) run.start(location);
        earliest = Math.min(earliest, corrections[clockOf[location]].shown(start));
        earliestBefore = Math.min(earliestBefore, start);
      }
    }
    long lift = (long) Math.max(0, Math.ceil(earliestBefore - earliest));
    Arrays.setAll(corrections, clock -> corrections[clock].offset(lift));
    Map<Integer, Clock> byLocation = new HashMap<>();
    for (int location = 0; location < clockOf.length; location++) {
      if (!corrections[clockOf[location]].equals(Clock.RECORDED)) {
        byLocation.put(location, corrections[clockOf[location]]);
      }
    }
    return new Fit(byLocation, exact.isPresent() || windows < 2, isLoose);
  }

  private static long spread(long[] offsets) {
    return Arrays.stream(offsets).max().orElse(0) - Arrays.stream(offsets).min().orElse(0);
  }

  private interface Solver {
    Optional<long[]> solve(long slack);
  }

  /** Slack widens each range at both ends, so its middle stays the best guess. */
  private long[] loosely(Solver solver) {
    for (slack = 0; slack < 1L << 56; slack = Math.max(FIRST_SLACK_NANOS, 3 * slack)) {
      run.check().run();
      Optional<long[]> offsets = solver.solve(slack);
      if (offsets.isPresent()) {
        return offsets.get();
      }
    }
    return new long[clocks];
  }

  private void drift(long[] rough, int windows, Clock[] corrections) {
    long start = Long.MAX_VALUE;
    long end = Long.MIN_VALUE;
    int anchor = 0;
    int mostRows = 0;
    for (int location = 0; location < clockOf.length; location++) {
      int count = table.end(location) - table.first(location);
      if (count > 2) {
        start = Math.min(start, table.leave(table.first(location) + 1) + rough[clockOf[location]]);
        end = Math.max(end, table.enter(table.end(location) - 2) + rough[clockOf[location]]);
        anchor = count > mostRows ? clockOf[location] : anchor;
        mostRows = Math.max(mostRows, count);
      }
    }
    long width = Math.max(2, (end - start) / windows + 1);
    long[][] recorded = new long[clocks][windows];
    long[][] shown = new long[clocks][windows];
    int held = anchor;
    long[] offsets = Arrays.stream(rough).map(offset -> offset - rough[held]).toArray();
    for (int window = 0; window < windows; window++) {
      long from = start + window * width;
      Constraints some =
          constraints(
              rough,
              window == 0 ? -ALWAYS : from,
              window == windows - 1 ? ALWAYS : from + width,
              windows);
      long[] before = offsets;
      offsets = loosely(by -> some.solve(by, held, before));
      for (int clock = 0; clock < clocks; clock++) {
        long step = window == 0 ? ALWAYS : (long) (MOST_DRIFT * width);
        offsets[clock] =
            before[clock] + Math.max(-step, Math.min(step, offsets[clock] - before[clock]));
        recorded[clock][window] = from + width / 2 - rough[clock];
        shown[clock][window] = recorded[clock][window] + offsets[clock];
      }
    }
    Arrays.setAll(
        corrections,
        clock -> clock == held ? Clock.RECORDED : Clock.through(recorded[clock], shown[clock]));
  }

  /** The bounds from the rows in one of so many windows, which is given by roughly set clocks. */
  private Constraints constraints(long[] rough, long from, long to, int windows) {
    Constraints constraints = new Constraints(clocks);
    Int2IntOpenHashMap hubs = new Int2IntOpenHashMap();
    long stride = 1 + rows / windows / MOST_EDGES;
    int mostSenders = Math.max(8, MOST_EDGES / clockOf.length);
    for (int location = 0; location < clockOf.length; location++) {
      run.check().run();
      int clock = clockOf[location];
      Int2LongOpenHashMap bySender = new Int2LongOpenHashMap();
      bySender.defaultReturnValue(Long.MIN_VALUE);
      int end = table.rowFrom(location, to - rough[clock]);
      for (int row = table.rowFrom(location, from - rough[clock]); row < end; row++) {
        boolean isSynchronous =
            table.kind(row) == CallTable.SEND
                && table.peer(row) >= 0
                && synchronous.get(table.region(row) + 1);
        if (!isSynchronous && !LogicalClock.isConstrained(table, row)) {
          continue;
        }
        int peer = table.peer(row);
        int gather = table.kind(row) == CallTable.GATHER ? row : peer;
        if (table.kind(gather) != CallTable.GATHER) {
          int sender = clockOf[table.owner(peer)];
          long weight =
              isSynchronous
                  ? table.enter(peer) - table.leave(row)
                  : notes.time(peer) - notes.time(row);
          if (sender != clock
              && weight > bySender.get(sender)
              && (bySender.size() < mostSenders || bySender.containsKey(sender))) {
            bySender.put(sender, weight);
          }
        } else if (Math.floorMod(HashCommon.murmurHash3(table.enter(gather)), stride) == 0) {
          int hub = hubs.computeIfAbsent(gather, (int key) -> addHub(constraints, key));
          constraints.add(hub, clock, table.enter(gather) - notes.time(row));
        }
      }
      for (Int2LongMap.Entry bound : bySender.int2LongEntrySet()) {
        constraints.add(bound.getIntKey(), clock, bound.getLongValue());
      }
    }
    return constraints;
  }

  /** A hub's offset is its time after the begin of its gatherer. */
  private int addHub(Constraints constraints, int gather) {
    int hub = constraints.addHub();
    for (int begin = table.peer(gather); begin >= 0; begin = table.peer(begin)) {
      constraints.add(clockOf[table.owner(begin)], hub, table.enter(begin) - table.enter(gather));
    }
    return hub;
  }
}
