package io.rankline.analysis;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import io.rankline.model.EventKind;
import io.rankline.model.Location;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Each pattern on a run whose answer is worked out beside it. Times are nanoseconds. */
public class WaitPatternsTest {
  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  private Trace trace;
  private Diagnosis diagnosis;

  private void diagnose(ScriptedRun run) throws IOException {
    trace = run.open(scratch.newFolder().toPath()).repaired();
    diagnosis = trace.diagnose(trace.everything());
    assertEquals(0, diagnosis.clocks().violationsBefore());
  }

  /** The waiting of a kind on each rank, and that there is no other. */
  private void assertWaits(WaitKind kind, long... nanos) {
    List<Waiting.Rank> ranks = diagnosis.waiting().byRank();
    assertArrayEquals(
        nanos, ranks.stream().mapToLong(rank -> nanos(rank.times().of(kind))).toArray());
    assertEquals(
        Arrays.stream(nanos).sum(), nanos(diagnosis.waiting().seconds(kind).orElseThrow()));
    assertEquals(Arrays.stream(nanos).sum(), nanos(diagnosis.waiting().total().known()));
    assertEquals(
        Arrays.stream(nanos).sum(),
        nanos(diagnosis.waiting().overTime().stream().mapToDouble(part -> part.of(kind)).sum()));
  }

  private static long nanos(double seconds) {
    return Math.round(seconds * 1e9);
  }

  /** The ranks come at 0, 3 and 8, and all leave at 10. */
  private void collective(String name, int root) throws IOException {
    ScriptedRun run = new ScriptedRun(3);
    long[] begins = {0, 3, 8};
    for (int rank = 0; rank < 3; rank++) {
      run.rank(rank).collective(name, begins[rank], 10, ScriptedRun.WORLD, root);
    }
    diagnose(run);
  }

  @Test
  public void aReceiveWaitsUntilItsSendIsEntered() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).call("work", 0, 7).send(7, 8, 1);
    run.rank(1).call("work", 0, 2).receive(2, 9, 0);
    diagnose(run);
    assertWaits(WaitKind.LATE_SENDER, 0, 5);
    assertEquals("MPI_Recv", diagnosis.waiting().byRegion().get(0).name());
    assertEquals(1 + 7 - 5, nanos(diagnosis.waiting().unexplainedSeconds()));
  }

  @Test
  public void aSendWaitsOnlyIfTheReceiveComesBeforeItEnds() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).send(1, 8, 1).send(10, 12, 1);
    run.rank(1).receive(6, 9, 0).receive(12, 13, 0);
    diagnose(run);
    assertWaits(WaitKind.LATE_RECEIVER, 5, 0);
  }

  @Test
  public void aWaitallWaitsForItsLastSenderAndThenForNoReceiver() throws IOException {
    ScriptedRun run = new ScriptedRun(4);
    run.rank(0).startReceive(0, 1, 1).startReceive(1, 2, 2).startSend(2, 3, 3, 3);
    run.rank(0).enter(10, "MPI_Waitall").received(22, 1, 1).received(22, 2, 2);
    run.rank(0).record(22, EventKind.SEND_COMPLETE, 3).leave(22);
    run.rank(1).send(14, 15, 0);
    run.rank(2).send(19, 20, 0);
    run.rank(3).receive(21, 22, 0);
    diagnose(run);
    assertWaits(WaitKind.LATE_SENDER, 9, 0, 0, 0);
    assertEquals(2, trace.whyWaiting(0, 12).links().get(0).partner());
  }

  @Test
  public void aWaitForASendLastsUntilTheReceiveIsPostedAndATestNeverWaits() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).startSend(0, 1, 1, 7).enter(2, "MPI_Wait").record(12, EventKind.SEND_COMPLETE, 7);
    run.rank(0).leave(12).send(30, 31, 1);
    run.rank(1).startReceive(6, 7, 1).enter(11, "MPI_Wait").received(13, 0, 1).leave(13);
    run.rank(1).startReceive(14, 15, 1).enter(25, "MPI_Test").received(32, 0, 1).leave(32);
    diagnose(run);
    assertWaits(WaitKind.LATE_RECEIVER, 4, 0);
  }

  @Test
  public void aProbeWaitsInPlaceOfItsReceive() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).send(7, 8, 1);
    run.rank(1).call("MPI_Probe", 1, 9).receive(9, 10, 0);
    diagnose(run);
    assertWaits(WaitKind.LATE_SENDER, 0, 6);
  }

  @Test
  public void allWaitForTheLastAtABarrierAndInAnAllreduce() throws IOException {
    collective("MPI_Barrier", -1);
    assertWaits(WaitKind.BARRIER, 8, 5, 0);
    collective("MPI_Allreduce", -1);
    assertWaits(WaitKind.NXN, 8, 5, 0);
  }

  @Test
  public void aBroadcastWaitsForItsRootAlone() throws IOException {
    collective("MPI_Bcast", 1);
    assertWaits(WaitKind.LATE_BROADCAST, 3, 0, 0);
  }

  @Test
  public void aReductionWaitsForTheFirstToComeButThePathGoesToTheLast() throws IOException {
    collective("MPI_Reduce", 0);
    assertWaits(WaitKind.EARLY_REDUCE, 3, 0, 0);
    ScriptedRun run = new ScriptedRun(3);
    run.rank(0).collective("MPI_Reduce", 0, 10, ScriptedRun.WORLD, 0);
    run.rank(1).call("work", 0, 3).collective("MPI_Reduce", 3, 4, ScriptedRun.WORLD, 0);
    run.rank(2).call("work", 0, 8).collective("MPI_Reduce", 8, 9, ScriptedRun.WORLD, 0);
    diagnose(run);
    assertEquals(
        List.of(new PathSegment(2, 0, 8, true), new PathSegment(0, 8, 10, true)),
        trace.criticalPath(trace.everything(), 100));
  }

  @Test
  public void aScanWaitsForTheLowerRanksOfItsCommunicator() throws IOException {
    ScriptedRun run = new ScriptedRun(3);
    int reversed = run.communicator(1, 2, 0);
    run.rank(1).collective("MPI_Scan", 3, 4, reversed, -1);
    run.rank(2).collective("MPI_Scan", 8, 9, reversed, -1);
    run.rank(0).collective("MPI_Scan", 0, 10, reversed, -1);
    diagnose(run);
    assertWaits(WaitKind.EARLY_SCAN, 8, 0, 0);
  }

  @Test
  public void eachCommunicatorHasItsOwnInstances() throws IOException {
    ScriptedRun run = new ScriptedRun(4);
    int even = run.communicator(0, 2);
    int odd = run.communicator(1, 3);
    run.rank(0).collective("MPI_Barrier", 0, 5, even, -1).collective("MPI_Barrier", 6, 9, even, -1);
    run.rank(2).collective("MPI_Barrier", 4, 5, even, -1).collective("MPI_Barrier", 8, 9, even, -1);
    run.rank(1).collective("MPI_Barrier", 20, 21, odd, -1);
    run.rank(3).collective("MPI_Barrier", 1, 21, odd, -1);
    diagnose(run);
    assertWaits(WaitKind.BARRIER, 4 + 2, 0, 0, 19);
  }

  @Test
  public void callsWithoutRecordsAreOverAllRanksOnlyIfTheirCountsAgree() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).call("MPI_Barrier", 0, 9).call("MPI_Allreduce", 10, 19);
    run.rank(1)
        .call("MPI_Barrier", 7, 9)
        .call("MPI_Allreduce", 15, 19)
        .call("MPI_Allreduce", 20, 21);
    diagnose(run);
    assertWaits(WaitKind.BARRIER, 7, 0);
    assertEquals(OptionalDouble.empty(), diagnosis.waiting().seconds(WaitKind.NXN));
  }

  @Test
  public void threadsWaitAtABarrierUnlessTheyRunTasksThere() throws IOException {
    ScriptedRun run = new ScriptedRun(1);
    String barrier = "!$omp implicit barrier @a.c:9";
    run.rank(0).call("loop", 0, 2).call(barrier, 2, 21);
    run.addLocation(Location.Kind.THREAD, 0, 1).call("loop", 0, 20).call(barrier, 20, 21);
    run.addLocation(Location.Kind.THREAD, 0, 2).enter(1, barrier).call("task", 2, 15).leave(21);
    diagnose(run);
    assertWaits(WaitKind.OPENMP_BARRIER, 18 + 5);
    assertEquals(List.of(1), diagnosis.culprits().get(0).locations());
  }

  @Test
  public void idleStreamsAndInputOutputAreSummed() throws IOException {
    ScriptedRun run = new ScriptedRun(1);
    run.rank(0).enter(0, "main").call("MPI_File_write", 60, 90).leave(100);
    run.addLocation(Location.Kind.GPU_STREAM, 0, 1).call("kernel", 10, 25).call("kernel", 30, 35);
    diagnose(run);
    assertEquals(80, nanos(diagnosis.waiting().gpuIdleSeconds().orElseThrow()));
    assertEquals(30, nanos(diagnosis.waiting().ioSeconds().orElseThrow()));
    assertEquals(
        List.of(Finding.Kind.GPU_IDLE, Finding.Kind.IO, Finding.Kind.NO_CULPRIT),
        diagnosis.findings().stream().map(Finding::kind).toList());
  }

  /** The longest work is 1,400, and the barrier takes 200: an ideal network would end at 1,400. */
  @Test
  public void theEfficienciesOfOneUnevenStep() throws IOException {
    ScriptedRun run = new ScriptedRun(4);
    long[] work = {600, 600, 1400, 600};
    for (int rank = 0; rank < 4; rank++) {
      run.rank(rank).call("work", 0, work[rank]);
      run.rank(rank).collective("MPI_Barrier", work[rank], 1600, ScriptedRun.WORLD, -1);
    }
    diagnose(run);
    Efficiency pop = diagnosis.efficiency().orElseThrow();
    assertEquals(8 / 14.0, pop.loadBalance(), 1e-9);
    assertEquals(14 / 16.0, pop.communication(), 1e-9);
    assertEquals(0.5, pop.parallel(), 1e-9);
    assertEquals(1, pop.serialisation().orElseThrow(), 1e-9);
    assertEquals(14 / 16.0, pop.transfer().orElseThrow(), 1e-9);
    Culprit culprit = diagnosis.culprits().get(0);
    assertEquals(2, culprit.rank());
    assertEquals(3 * 800, nanos(culprit.costSeconds()));
    assertEquals(800, nanos(culprit.gainSeconds().orElseThrow()));
    PathProfile.Region onPath = diagnosis.criticalPath().byRegion().get(0);
    assertEquals(1400, nanos(onPath.seconds()));
    assertEquals(1400 - 800, nanos(onPath.imbalanceSeconds()));
  }

  /** Each works for 10 in turn: the load is even, and no network would help. */
  @Test
  public void workInTurnsIsSerialisationAndHasNoCulprit() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).call("work", 0, 10).send(10, 10, 1).receive(10, 20, 1);
    run.rank(1).receive(0, 10, 0).call("work", 10, 20).send(20, 20, 0);
    diagnose(run);
    Efficiency pop = diagnosis.efficiency().orElseThrow();
    assertEquals(1, pop.loadBalance(), 1e-9);
    assertEquals(0.5, pop.serialisation().orElseThrow(), 1e-9);
    assertEquals(1, pop.transfer().orElseThrow(), 1e-9);
    assertEquals(List.of(), diagnosis.culprits());
  }

  /** Rank 0 is 30 late. Rank 1 waits for that and then works, so rank 2 waits 30 for rank 1. */
  @Test
  public void aRankThatOnlyPassesADelayOnIsNotBlamed() throws IOException {
    ScriptedRun run = new ScriptedRun(3);
    run.rank(0).call("work", 0, 20).call("extra", 20, 40).send(40, 40, 1);
    run.rank(1).call("work", 0, 10).receive(10, 40, 0).call("work", 40, 50).send(50, 50, 2);
    run.rank(2).call("work", 0, 20).receive(20, 50, 1);
    diagnose(run);
    assertArrayEquals(
        new long[] {60, 0, 0},
        diagnosis.waiting().byRank().stream()
            .mapToLong(rank -> nanos(rank.causedSeconds()))
            .toArray());
    WaitChain chain = trace.whyWaiting(2, 30);
    assertEquals(List.of(2, 1), chain.links().stream().map(WaitChain.Link::location).toList());
    assertEquals(
        new WaitChain.Cause(0, run.region("extra"), 0, 40, 20), chain.cause().orElseThrow());
    assertEquals(List.of(), trace.whyWaiting(2, 10).links());
  }

  @Test
  public void aRangeHasItsPartOfAWait() throws IOException {
    collective("MPI_Barrier", -1);
    diagnosis = trace.diagnose(trace.everything().between(2, 6).on(List.of(0, 1)));
    assertWaits(WaitKind.BARRIER, 4, 3);
  }

  /** The tasks take 1 µs, but 2 µs on rank 4, which thus loses 1 µs on each of its 240. */
  @Test
  public void aSlowWorkerLosesTimeUpToItsLastTask() throws IOException {
    ScriptedRun run = new ScriptedRun(5);
    for (long at = 0; at <= 480_000; at += 1000) {
      for (int worker = 1; worker <= 4; worker++) {
        long task = worker == 4 ? 2000 : 1000;
        if (at % task == 0) {
          run.rank(0).send(at, at, worker);
          run.rank(worker).receive(at, at, 0);
          if (at < 480_000) {
            run.rank(worker).call("task", at, at + task);
          }
        }
      }
    }
    diagnose(run);
    Culprit culprit = diagnosis.culprits().get(0);
    assertEquals(List.of(4), culprit.locations());
    assertEquals(240_000, nanos(culprit.costSeconds()));
  }

  /**
   * A step takes 3,000 on all threads, of which the loop has 2,000 on rank 0 and 1,700 on the
   * others. Thread 1 of each rank needs 500 more for it, on rank 0 even 600: 20 steps gain 12,000.
   */
  @Test
  public void threadsThatAreSlowAlikeAreEachHeldAgainstTheirOwnRank() throws IOException {
    ScriptedRun run = new ScriptedRun(4);
    for (int rank = 0; rank < 4; rank++) {
      long step = rank == 0 ? 3600 : 3500;
      for (int thread = 0; thread < 3; thread++) {
        ScriptedRun.Line line =
            thread == 0 ? run.rank(rank) : run.addLocation(Location.Kind.THREAD, rank, thread);
        for (long at = 0; at < 20 * step; at += step) {
          long loop = at + (rank == 0 ? 1000 : 1300);
          long done = at + (thread == 1 ? step : 3000);
          line.call("other", at, loop).call("loop", loop, done);
          line.call("!$omp implicit barrier @a.c:9", done, at + step);
        }
      }
    }
    diagnose(run);
    assertEquals(4, diagnosis.culprits().get(0).locations().size());
    assertEquals(12_000, nanos(diagnosis.gainSeconds().orElseThrow()));
  }

  @Test(timeout = 60_000)
  public void manyMessagesInOneTickAreLinkedInLinearTime() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).call("work", 0, 7).enter(7, "MPI_Send");
    run.rank(1).enter(2, "MPI_Recv");
    for (int i = 0; i < 300_000; i++) {
      run.rank(0).sent(7, 1, ScriptedRun.NO_REQUEST);
      run.rank(1).received(9, 0, ScriptedRun.NO_REQUEST);
    }
    run.rank(0).leave(8);
    run.rank(1).leave(9);
    diagnose(run);
    assertWaits(WaitKind.LATE_SENDER, 0, 5);
  }
}
