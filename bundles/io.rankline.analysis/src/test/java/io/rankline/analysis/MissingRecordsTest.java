package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Answers from traces that lack records, and what is said about them. */
public class MissingRecordsTest {
  private static final long MILLI = 1_000_000;

  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  private Diagnosis diagnose(ScriptedRun run) throws IOException {
    Trace trace = run.open(scratch.newFolder().toPath()).repaired();
    return trace.diagnose(trace.everything());
  }

  /** Four ranks work for 1 ms a step, but rank 2 for 3 ms in the last 10 of 20. */
  private static ScriptedRun steps(StepEnd end) {
    ScriptedRun run = new ScriptedRun(4);
    long start = 0;
    for (int step = 0; step < 20; step++) {
      long longest = step < 10 ? MILLI : 3 * MILLI;
      for (int rank = 0; rank < 4; rank++) {
        long done = start + (rank == 2 ? longest : MILLI);
        end.write(run.rank(rank).call("work", start, done), rank, done, start + longest + 100);
      }
      start += longest + 100;
    }
    return run;
  }

  private interface StepEnd {
    void write(ScriptedRun.Line line, int rank, long from, long to);
  }

  private static void assertRankTwoAlone(Diagnosis diagnosis) {
    assertEquals(1, diagnosis.culprits().size());
    Culprit culprit = diagnosis.culprits().get(0);
    assertEquals(List.of(2), culprit.locations());
    assertEquals(3 * 10 * 0.002, culprit.costSeconds(), 0.002);
    assertEquals(10 * MILLI, culprit.sinceNanos(), 0.1 * MILLI);
  }

  @Test
  public void aWaitallWithoutCompletionsIsUnknownAndNotBlamed() throws IOException {
    Diagnosis diagnosis =
        diagnose(
            steps((line, rank, from, to) -> {
              line.startSend(from, from + 10, (rank + 1) % 4, 1);
              long served = rank == 3 ? to - 50 : from + 20;
              line.call("MPI_Waitall", from + 10, served);
              line.collective("MPI_Allreduce", served, to, ScriptedRun.WORLD, -1);
            }));
    assertRankTwoAlone(diagnosis);
    assertEquals(OptionalDouble.empty(), diagnosis.waiting().seconds(WaitKind.LATE_SENDER));
    assertEquals(OptionalDouble.empty(), diagnosis.efficiency().orElseThrow().transfer());
    assertEquals(10 * 0.002, diagnosis.gainSeconds().orElseThrow(), 1e-4);
    assertTrue(diagnosis.unknowns().toString().contains("MPI_Waitall"));
  }

  /** Ranks 0 and 1 wait 2 ms a step for rank 2, whose sends seem to come 50 µs after that. */
  @Test
  public void aSendJustAfterAWaitallIsWhatItWaitedFor() throws IOException {
    ScriptedRun run = new ScriptedRun(3);
    for (long start = 0; start < 60 * MILLI; start += 3 * MILLI) {
      for (int rank = 0; rank < 3; rank++) {
        long begin = start + (rank == 2 ? 51_000 : 0);
        long done = begin + (rank == 2 ? 3 * MILLI - 1000 : MILLI + 1000 * rank);
        ScriptedRun.Line line = run.rank(rank).call("work", begin, done);
        line.startSend(done, done + 10, (rank + 1) % 3, 1);
        line.startSend(done + 10, done + 20, (rank + 2) % 3, 2);
        line.call("MPI_Waitall", done + 20, begin + 3 * MILLI);
      }
    }
    List<Culprit> culprits = diagnose(run).culprits();
    assertEquals(List.of(2), culprits.stream().map(Culprit::rank).toList());
    assertEquals(2 * 20 * 0.002, culprits.get(0).costSeconds(), 0.004);
  }

  @Test
  public void withNoMessageAtAllThoseWhoStillComputeAreBlamed() throws IOException {
    Diagnosis diagnosis =
        diagnose(steps((line, _, from, to) -> line.call("MPI_Sendrecv", from, to)));
    assertRankTwoAlone(diagnosis);
    assertEquals(10 * 0.002, diagnosis.gainSeconds().orElseThrow(), 0.001);
    assertTrue(diagnosis.unknowns().toString().contains("gains are estimated"));
  }

  @Test
  public void aLoopOfTestsIsWaitingAndNoWork() throws IOException {
    Diagnosis diagnosis =
        diagnose(
            steps((line, _, from, to) -> {
              for (long at = from; at + 10_000 <= to; at += 10_000) {
                line.call("MPI_Test", at, at + 9_990);
              }
            }));
    assertEquals(2, diagnosis.culprits().get(0).rank());
  }

  /** The send ends as rank 1 enters another call, well before its receive. */
  @Test
  public void aSendThatNeedsTheLibraryOfItsReceiverIsFollowedThere() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).send(0, MILLI + 10, 1);
    run.rank(1).call("work", 0, MILLI).call("MPI_Iprobe", MILLI, MILLI + 1);
    run.rank(1).startReceive(MILLI + 5, MILLI + 20, 1).receive(MILLI + 50, MILLI + 60, 0);
    Diagnosis diagnosis = diagnose(run);
    assertEquals(0, diagnosis.waiting().seconds(WaitKind.LATE_RECEIVER).orElseThrow(), 0);
    assertEquals(1, diagnosis.culprits().get(0).rank());
  }

  @Test
  public void statesThatAProgramNamedItselfCountAsCalls() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).call("Compute", 0, 70).sent(70, 1, ScriptedRun.NO_REQUEST);
    run.rank(1).call("Wait for message", 10, 80).received(81, 0, ScriptedRun.NO_REQUEST);
    assertEquals(60e-9, diagnose(run).waiting().seconds(WaitKind.LATE_SENDER).orElseThrow(), 1e-15);
  }

  @Test(timeout = 120_000)
  public void aRunThatIsKilledStillNamesItsCulprit() throws IOException {
    for (Simulation.Shape shape :
        List.of(Simulation.Shape.RING, Simulation.Shape.STENCIL, Simulation.Shape.TREE)) {
      Simulation slow = new Simulation(shape, 3, true, Simulation.Timing.SHIFTED);
      for (int rank = 0; rank < 4; rank++) {
        slow.run.rank(rank).cutAt(slow.end * (90 + 2 * rank) / 100);
      }
      Diagnosis diagnosis = diagnose(slow.run);
      assertEquals(shape.name(), slow.slowRank, diagnosis.culprits().get(0).rank());
      assertFalse(diagnosis.unknowns().isEmpty());
    }
  }

  @Test
  public void aCollectiveThatLacksAMemberIsMeasuredAmongTheOthers() throws IOException {
    ScriptedRun run = new ScriptedRun(3);
    run.rank(0).collective("MPI_Barrier", 0, 10, ScriptedRun.WORLD, -1);
    run.rank(1).collective("MPI_Barrier", 8, 10, ScriptedRun.WORLD, -1);
    run.rank(2).call("work", 0, 5);
    Diagnosis diagnosis = diagnose(run);
    assertEquals(8e-9, diagnosis.waiting().total().of(WaitKind.BARRIER), 1e-15);
    assertTrue(diagnosis.unknowns().toString().contains("In 1 collective a member's record"));
  }
}
