package io.rankline.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the call of a region that follows or precedes an instant. */
final class CallSearch {
  private final Source source;
  private final int region;
  private final boolean backwards;
  private final Comparator<PlacedCall> nearestFirst;

  CallSearch(Source source, int region, boolean backwards) {
    this.source = source;
    this.region = region;
    this.backwards = backwards;
    Comparator<PlacedCall> order =
        Comparator.<PlacedCall>comparingLong(placed -> placed.call().startNanos())
            .thenComparingInt(PlacedCall::location);
    nearestFirst =
        (backwards ? order.reversed() : order)
            .thenComparingLong(placed -> -placed.call().endNanos())
            .thenComparingInt(PlacedCall::level);
  }

  Optional<PlacedCall> from(Selection selection, long nanos, int location) {
    return Cores.byLocations(
            source, selection.locations(), some -> nearest(selection.on(some), nanos, location))
        .stream()
        .flatMap(Optional::stream)
        .min(nearestFirst);
  }

  private Optional<PlacedCall> nearest(Selection selection, long nanos, int origin) {
    RegionCalls calls = new RegionCalls(source, region);
    List<PlacedCall> best = new ArrayList<>();
    for (int location : selection.locations()) {
      TimeBase time = source.time(location);
      long from = time.ticks(selection.fromNanos());
      long to = time.ticks(selection.toNanos());
      // The best so far bounds the search, so most locations cost one short decode.
      if (backwards) {
        to = Math.min(to, location < origin ? time.ticksAfter(nanos) : time.ticks(nanos));
        from = best.isEmpty() ? from : time.ticks(best.get(0).call().startNanos());
      } else {
        from = Math.max(from, location > origin ? time.ticks(nanos) : time.ticksAfter(nanos));
        to = best.isEmpty() ? to : time.ticksAfter(best.get(0).call().startNanos());
      }
      calls.visitNearest(
          location,
          from,
          to,
          backwards,
          (level, start, end) -> {
            PlacedCall call =
                new PlacedCall(
                    location, level, new Call(region, time.nanos(start), time.nanos(end)));
            if (best.isEmpty() || nearestFirst.compare(call, best.get(0)) < 0) {
              best.clear();
              best.add(call);
            }
          });
    }
    return best.stream().findFirst();
  }
}
