package io.rankline.analysis.diagnosis;

import io.rankline.analysis.Clock;
import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Clocks;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.PathSegment;
import io.rankline.analysis.RankGroup;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.WaitChain;
import io.rankline.analysis.WaitRow;
import io.rankline.model.TraceException;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The queries of this package on one index. What they compute once is kept beside the index, by the
 * clocks that it holds for. Any thread may ask; one at a time builds.
 */
public final class Diagnostics {
  private static final long POLL_MILLIS = 50;

  /** Views switch between the recorded clocks, the repaired ones and a setting of the user. */
  private static final int REMEMBERED = 4;

  /** What is known by one setting of the clocks. */
  private static final class Known {
    private final long key;
    private Clocks clocks;
    private boolean seemsSound;
    private volatile boolean repairsRecorded;

    /** Their repair, and the repair that gave them. */
    private volatile @Nullable ClockRepair repair;

    private volatile @Nullable ClockRepair origin;
    private volatile @Nullable Waits waits;

    /** The last diagnosis, which several views ask for. */
    private volatile Map.@Nullable Entry<Selection, Diagnosis> latest;

    Known(long key, Clocks clocks) {
      this.key = key;
      this.clocks = clocks;
    }
  }

  private interface Work<T> {
    T run() throws IOException;
  }

  private final ReentrantLock building = new ReentrantLock();
  private final List<Known> remembered = new ArrayList<>();

  /** See {@link Trace#clockRepair}. */
  public ClockRepair repair(Run run, ClockRepair.Check check) {
    Known known = known(run.clocks());
    ClockRepair repair = known.repair;
    return repair != null ? repair : build(run, () -> repair(run, check, known));
  }

  private ClockRepair repair(Run run, ClockRepair.Check check, Known known) throws IOException {
    ClockRepair repair = known.repair;
    if (repair == null) {
      repair = RepairFile.find(run, known.key).orElse(null);
    }
    if (repair == null) {
      if (check == ClockRepair.Check.QUICK && run.clocks().changed().isEmpty()) {
        known.seemsSound = known.seemsSound || Repairer.seemsSound(run);
        if (known.seemsSound) {
          return RepairSummary.unchanged(run, 0);
        }
      }
      repair = repairAnew(run, known);
      RepairFile.publish(run, known.key, repair);
    }
    Known repaired = known(repair.clocks());
    repaired.origin = repair;
    if (run.clocks().changed().isEmpty()) {
      repaired.repairsRecorded = true;
    }
    known.repair = repair;
    return repair;
  }

  private ClockRepair repairAnew(Run run, Known known) throws IOException {
    Waits waits = known.waits;
    if (waits != null && waits.tally().violations() == 0) {
      return RepairSummary.unchanged(run, 0);
    }
    Repairer.Outcome outcome = Repairer.repair(run);
    try (LinkedCalls calls = outcome.calls()) {
      Known repaired = known(outcome.repair().clocks());
      repaired.waits = Waits.publish(run.with(outcome.repair().clocks()), calls, repaired.key);
    }
    return outcome.repair();
  }

  /** See {@link Trace#diagnose}. */
  public Diagnosis diagnose(Run run, Selection selection) {
    Known known = known(run.clocks());
    Waits waits = waits(run);
    return build(
        run,
        () -> {
          ClockRepair origin = known.origin;
          ClockRepair clocks =
              origin != null ? origin : RepairSummary.unchanged(run, waits.tally().violations());
          Map.Entry<Selection, Diagnosis> latest = known.latest;
          if (latest == null
              || !latest.getKey().equals(selection)
              || !latest.getValue().clocks().equals(clocks)) {
            latest = Map.entry(selection, diagnose(run, known, waits, selection, clocks));
            known.latest = latest;
          }
          return latest.getValue();
        });
  }

  /**
   * That of the whole run is kept: the report, a comparison and the workbench all begin with it.
   */
  private static Diagnosis diagnose(
      Run run, Known known, Waits waits, Selection selection, ClockRepair clocks)
      throws IOException {
    List<Integer> all = IntStream.range(0, run.locations()).boxed().toList();
    if (!Diagnoser.clipped(run, selection)
        .equals(Diagnoser.clipped(run, new Selection(Long.MIN_VALUE, Long.MAX_VALUE, all)))) {
      return new Diagnoser(run, waits, selection).diagnose(clocks);
    }
    // The same clocks may be a user's or a repair's, and the findings tell which.
    long key = HashCommon.murmurHash3(known.key) + clocks.sentence().hashCode();
    Diagnosis diagnosis = DiagnosisFile.find(run, key, clocks).orElse(null);
    if (diagnosis == null) {
      diagnosis = new Diagnoser(run, waits, selection).diagnose(clocks);
      DiagnosisFile.publish(run, key, diagnosis);
    }
    return diagnosis;
  }

  /** See {@link Trace#waits}. */
  public List<WaitRow> waits(Run run, Selection selection, int pixels) {
    Waits waits = waits(run);
    return selection.locations().parallelStream()
        .map(location -> {
          run.check().run();
          return waits.row(location, selection, pixels);
        })
        .toList();
  }

  /** See {@link Trace#criticalPath}. */
  public List<PathSegment> criticalPath(Run run, Selection selection, int pixels) {
    return waits(run).path().segments(selection, pixels);
  }

  /** See {@link Trace#whyWaiting}. */
  public WaitChain why(Run run, int location, long nanos) {
    return new Explainer(run, waits(run).table()).why(location, nanos);
  }

  /** See {@link Trace#rankGroups}. */
  public static List<RankGroup> groups(Run run, Selection selection) {
    return RankGroups.of(run, selection);
  }

  private Waits waits(Run run) {
    Known known = known(run.clocks());
    Waits waits = known.waits;
    return waits != null ? waits : build(run, () -> load(run, known));
  }

  private static Waits load(Run run, Known known) throws IOException {
    Waits waits = known.waits;
    if (waits == null) {
      waits = Waits.find(run, known.key).orElse(null);
    }
    if (waits == null) {
      try (LinkedCalls calls = LinkedCalls.read(run, LinkedCalls.Part.WHOLE)) {
        waits = Waits.publish(run, calls, known.key);
      }
    }
    known.waits = waits;
    return waits;
  }

  private <T> T build(Run run, Work<T> work) {
    try {
      do {
        run.check().run();
      } while (!building.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    try {
      return work.run();
    } catch (IOException fault) {
      throw described(run, fault);
    } catch (UncheckedIOException fault) {
      throw described(run, Objects.requireNonNull(fault.getCause()));
    } finally {
      building.unlock();
    }
  }

  private static RuntimeException described(Run run, IOException fault) {
    if (fault instanceof ClosedByInterruptException) {
      return new CancellationException();
    }
    TraceException cause = TraceException.from(run.index().annex().index(), fault);
    return new UncheckedIOException(cause.getMessage(), cause);
  }

  /** Clocks can have a million knots, so the same object is known without reading them. */
  @SuppressWarnings("ReferenceEquality")
  private synchronized Known known(Clocks clocks) {
    Known found =
        remembered.stream().filter(known -> known.clocks == clocks).findAny().orElse(null);
    if (found == null) {
      long key = key(clocks);
      found =
          remembered.stream()
              .filter(known -> known.key == key)
              .findAny()
              .orElseGet(() -> new Known(key, clocks));
      found.clocks = clocks;
    }
    remembered.remove(found);
    remembered.add(0, found);
    // What repairs the recorded clocks stays, or the diagnosis would forget that they are repaired.
    remembered
        .subList(Math.min(REMEMBERED, remembered.size()), remembered.size())
        .removeIf(old -> !old.repairsRecorded);
    return found;
  }

  private static long key(Clocks clocks) {
    long sum = 0;
    for (Map.Entry<Integer, Clock> clock : clocks.changed().entrySet()) {
      long hash = HashCommon.murmurHash3(clock.getKey() + 1L);
      for (Clock.Piece piece : clock.getValue().pieces()) {
        for (double value :
            new double[] {piece.recordedNanos(), piece.shownNanos(), piece.slope()}) {
          hash = HashCommon.murmurHash3(31 * hash + Double.doubleToLongBits(value));
        }
      }
      sum += hash; // a sum, as a map has no order
    }
    return sum;
  }
}
