package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.model.RegionKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.Test;

/** Pictures tell the truth at every zoom. */
public class TimelinePropertyTest extends RandomRunCase {
  @Test
  public void spansCoverTheRangeWithTrueShares() {
    for (int trial = 0; trial < 12; trial++) {
      Selection selection = anySelection();
      int pixels = 1 + random.nextInt(random.nextBoolean() ? 8 : 2000);
      for (TimelineRow row : trace.timeline(selection, pixels)) {
        assertRow(selection, pixels, row);
      }
    }
  }

  @Test
  public void aThumbnailOfOneCellHasTheSharesOfTheProfile() {
    Selection all = trace.everything();
    double[] seconds = new double[RegionKind.values().length];
    for (Profile.Row row : trace.profile(all).regions()) {
      seconds[run.regions.get(row.index()).kind().ordinal()] += row.exclusiveSeconds();
    }
    long shares = trace.thumbnail(all, 1, 1).shares(0, 0);
    double whole = (all.toNanos() - all.fromNanos()) * 1e-9 * all.locations().size();
    for (RegionKind kind : RegionKind.values()) {
      assertEquals(seconds[kind.ordinal()] / whole, Shares.of(shares, kind), ROUNDING);
      assertEquals(seconds[kind.ordinal()] > 0, Shares.of(shares, kind) > 0);
    }
  }

  private void assertRow(Selection selection, int pixels, TimelineRow row) {
    List<Replay.Step> steps = replay.steps.get(row.location());
    long from =
        steps.isEmpty() ? 0 : Math.max(selection.fromNanos(), replay.nanos(steps.get(0).ticks()));
    long to =
        steps.isEmpty() ? 0 : Math.min(selection.toNanos(), replay.nanos(steps.getLast().ticks()));
    if (from >= to) {
      return;
    }
    assertTrue(row.size() > 0 && row.size() <= 3 * pixels + 4);
    assertTrue(row.startNanos(0) <= from && row.endNanos(row.size() - 1) >= to);
    double pixel =
        Math.max(
            (double) (selection.toNanos() - selection.fromNanos()) / pixels,
            1e9 / run.ticksPerSecond);
    int next = 0;
    for (int span = 0; span < row.size(); span++) {
      long start = row.startNanos(span);
      long end = row.endNanos(span);
      assertTrue(start < end && (row.isExact(span) || end - start <= 3 * pixel + 2));
      double[] times = new double[RegionKind.values().length];
      Set<Integer> regions = new HashSet<>();
      while (replay.nanos(steps.get(next + 1).ticks()) <= start) {
        next++;
      }
      for (int i = next; i + 1 < steps.size() && replay.nanos(steps.get(i).ticks()) < end; i++) {
        long length =
            Math.min(end, replay.nanos(steps.get(i + 1).ticks()))
                - Math.max(start, replay.nanos(steps.get(i).ticks()));
        int region = steps.get(i).stack().top().region;
        if (length > 0) {
          regions.add(region);
        }
        if (length > 0 && region != Trace.NO_REGION) {
          times[run.regions.get(region).kind().ordinal()] += length;
        }
      }
      assertSpan(row, span, times, regions);
    }
  }

  private void assertSpan(TimelineRow row, int span, double[] times, Set<Integer> regions) {
    if (row.isExact(span)) {
      assertEquals(Set.of(row.region(span)), regions);
    }
    // Where ticks are finer than nanoseconds, the replay's own rounding would blur the shares.
    if (run.ticksPerSecond <= 1_000_000_000) {
      assertTrue(regions.contains(row.region(span)));
      for (RegionKind kind : RegionKind.values()) {
        double share = Shares.of(row.shares(span), kind);
        assertEquals(
            times[kind.ordinal()] / (row.endNanos(span) - row.startNanos(span)), share, ROUNDING);
        assertEquals("no work vanishes, and none is made up", times[kind.ordinal()] > 0, share > 0);
      }
    }
  }
}
