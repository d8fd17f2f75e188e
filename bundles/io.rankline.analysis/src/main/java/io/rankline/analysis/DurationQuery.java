package io.rankline.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Counts a region's calls by duration. It takes one pass: the counts go into fine classes, each a
 * thousandth of its value wide, and the bins end on the borders of those.
 */
final class DurationQuery implements RegionCalls.Visitor {
  private static final int FINE_BITS = 10;

  /** Where the longest call is more than this many times the shortest, bins grow by a factor. */
  private static final int WIDEST_LINEAR = 20;

  private static final Comparator<PlacedCall> LONGEST_FIRST =
      Comparator.<PlacedCall>comparingLong(placed -> -nanos(placed))
          .thenComparingLong(placed -> placed.call().startNanos())
          .thenComparingInt(PlacedCall::location)
          .thenComparingInt(PlacedCall::level);

  private final int region;
  private long[] counts = new long[0];
  private double nanos;
  private long most = -1;
  private @Nullable PlacedCall longest;
  private int location;
  private TimeBase time;

  private DurationQuery(Source source, int region) {
    this.region = region;
    time = source.time(0);
  }

  static Durations run(Source source, int region, Selection selection, int bins) {
    DurationQuery all = new DurationQuery(source, region);
    Cores.byLocations(
            source,
            selection.locations(),
            some -> {
              DurationQuery query = new DurationQuery(source, region);
              RegionCalls calls = new RegionCalls(source, region);
              for (int location : some) {
                TimeBase time = source.time(location);
                query.location = location;
                query.time = time;
                calls.visitAll(
                    location,
                    time.ticks(selection.fromNanos()),
                    time.ticks(selection.toNanos()),
                    query);
              }
              return query;
            })
        .forEach(all::add);
    all.findLevelOfLongest(source);
    return all.result(bins);
  }

  /** Of calls with the same start and end, the outermost. */
  private void findLevelOfLongest(Source source) {
    PlacedCall found = longest;
    if (found != null) {
      long start = found.call().startNanos();
      longest = null;
      location = found.location();
      time = source.time(location);
      new RegionCalls(source, region)
          .visitNearest(
              location,
              time.ticks(start),
              time.ticksAfter(start),
              false,
              (level, from, to) -> offer(placed(level, time.nanos(from), time.nanos(to))));
    }
  }

  private PlacedCall placed(int level, long start, long end) {
    return new PlacedCall(location, level, new Call(region, start, end));
  }

  private static long nanos(PlacedCall placed) {
    return placed.call().endNanos() - placed.call().startNanos();
  }

  @Override
  public void call(int level, long startTicks, long endTicks) {
    long start = time.nanos(startTicks);
    long end = time.nanos(endTicks);
    count(classOf(end - start), 1);
    nanos += (double) (end - start);
    if (end - start >= most) {
      offer(placed(level, start, end));
    }
  }

  private void count(int fine, long calls) {
    if (fine >= counts.length) {
      counts = Arrays.copyOf(counts, fine + (1 << FINE_BITS));
    }
    counts[fine] += calls;
  }

  private void offer(PlacedCall call) {
    if (longest == null || LONGEST_FIRST.compare(call, longest) < 0) {
      longest = call;
      most = nanos(call);
    }
  }

  private void add(DurationQuery other) {
    for (int fine = other.counts.length - 1; fine >= 0; fine--) {
      count(fine, other.counts[fine]);
    }
    nanos += other.nanos;
    if (other.longest != null) {
      offer(other.longest);
    }
  }

  private static int classOf(long value) {
    int shift = Math.max(0, Long.SIZE - 1 - FINE_BITS - Long.numberOfLeadingZeros(value));
    return (shift << FINE_BITS) + (int) (value >> shift);
  }

  private static long leastOf(int fine) {
    int shift = Math.max(0, (fine >> FINE_BITS) - 1);
    return (long) (fine - (shift << FINE_BITS)) << shift;
  }

  private Durations result(int mostBins) {
    if (longest == null) {
      return new Durations(List.of(), false, 0, 0, Optional.empty());
    }
    int first = 0;
    while (counts[first] == 0) {
      first++;
    }
    int end = classOf(most) + 1;
    double low = (double) leastOf(first);
    double high = (double) leastOf(end);
    // Calls shorter than a tick last 0, from where no factor leads on.
    int firstAboveZero = Math.max(1, first);
    while (firstAboveZero < end && counts[firstAboveZero] == 0) {
      firstAboveZero++;
    }
    double base = (double) leastOf(firstAboveZero);
    boolean logarithmic = high > WIDEST_LINEAR * base;
    int forZero = logarithmic && first == 0 && mostBins > 1 ? 1 : 0;
    List<Bin> bins = new ArrayList<>();
    for (int bin = 1, from = first; bin <= mostBins; bin++) {
      double part = (double) (bin - forZero) / (mostBins - forZero);
      double border = logarithmic ? base * Math.pow(high / base, part) : low + (high - low) * part;
      int to = bin == mostBins ? end : Math.min(end, classOf(Math.round(border)));
      if (to > from) {
        bins.add(new Bin(leastOf(from), leastOf(to), Arrays.stream(counts, from, to).sum()));
        from = to;
      }
    }
    return new Durations(
        bins, logarithmic, Arrays.stream(counts).sum(), nanos / 1e9, Optional.of(longest));
  }
}
