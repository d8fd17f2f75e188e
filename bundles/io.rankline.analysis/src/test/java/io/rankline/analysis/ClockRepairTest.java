package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Repairs clocks whose errors are known. */
public class ClockRepairTest {
  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  private Trace open(ScriptedRun run) throws IOException {
    return run.open(scratch.newFolder().toPath());
  }

  /** Rank 0 pings and rank 1 answers, every 10 µs. A message takes 1 µs. */
  private static ScriptedRun pingPong(int rounds) {
    ScriptedRun run = new ScriptedRun(2);
    for (long at = 0; at < rounds * 10_000L; at += 10_000) {
      run.rank(0).send(at, at + 100, 1).receive(at + 100, at + 3000, 1);
      run.rank(1).receive(at, at + 1000, 0).send(at + 2000, at + 2100, 0);
    }
    return run;
  }

  /** Counts through the messages that the views get, not through the repair's own table. */
  private static long earlyArrivals(Trace trace) {
    return trace.messages(MessageScope.among(trace.everything()), 1_000_000).stream()
        .filter(message -> message.receiveNanos() < message.sendNanos())
        .count();
  }

  @Test
  public void aSoundTraceKeepsItsClocks() throws IOException {
    for (ClockRepair.Check check : ClockRepair.Check.values()) {
      ClockRepair repair = open(pingPong(5)).clockRepair(check);
      assertEquals(Clocks.RECORDED, repair.clocks());
      assertFalse(repair.changed());
      assertEquals("", repair.sentence());
    }
  }

  /** Any offset from 49 to 51 µs is valid. */
  @Test
  public void anOffsetIsTheMiddleOfItsValidRange() throws IOException {
    ScriptedRun run = pingPong(5);
    run.rank(1).readBy(time -> time - 50_000);
    ClockRepair repair = open(run).clockRepair(ClockRepair.Check.QUICK);
    assertEquals(ClockRepair.Method.OFFSETS, repair.method());
    assertEquals(List.of(5L, 0L), List.of(repair.violationsBefore(), repair.violationsAfter()));
    assertEquals(50_000, repair.clocks().of(1).shown(7) - repair.clocks().of(0).shown(7), 0);
    assertEquals(50_000, repair.largestShiftNanos());
  }

  @Test
  public void collectivesAloneShowAWrongClockAndOnlyThatOneMoves() throws IOException {
    ScriptedRun run = new ScriptedRun(4);
    for (int rank = 0; rank < 4; rank++) {
      run.rank(rank)
          .call("work", 0, 900)
          .collective("MPI_Allreduce", 900, 1000, ScriptedRun.WORLD, -1);
    }
    run.rank(2).readBy(time -> time + 7000);
    ClockRepair repair = open(run).clockRepair(ClockRepair.Check.QUICK);
    assertEquals(3, repair.violationsBefore());
    assertEquals(Map.of(2, Clock.RECORDED.offset(-7000)), repair.clocks().changed());
  }

  @Test
  public void aSteadyDriftIsFollowed() throws IOException {
    ScriptedRun run = pingPong(2000);
    run.rank(1).readBy(time -> time + time / 1000);
    Trace trace = open(run);
    ClockRepair repair = trace.clockRepair(ClockRepair.Check.THOROUGH);
    assertEquals(ClockRepair.Method.DRIFT, repair.method());
    assertEquals(0, earlyArrivals(trace.repaired()));
    Clocks clocks = repair.clocks();
    assertEquals(clocks.of(0).shown(15e6), clocks.of(1).shown(15e6 * 1.001), 50);
  }

  /** The second answer is recorded 500 ns before it is sent; the first ping allows no offset. */
  @Test
  public void aLoneViolationStretchesOnlyTheTimeBeforeIt() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).send(0, 10, 1).call("work", 10, 900_000).receive(900_000, 1_000_000, 1);
    run.rank(1).receive(0, 0, 0).send(1_000_500, 1_000_600, 0);
    Trace trace = open(run);
    ClockRepair repair = trace.clockRepair(ClockRepair.Check.THOROUGH);
    assertEquals(ClockRepair.Method.LOGICAL_CLOCK, repair.method());
    assertEquals(0, earlyArrivals(trace.repaired()));
    // The ramp has a slope of 0.01, so it begins 50 µs before the receive.
    Clock clock = repair.clocks().of(0);
    assertEquals(900_000, clock.shown(900_000), 1);
    assertEquals(975_250, clock.shown(975_000), 1);
    assertEquals(1_000_500, clock.shown(1_000_000), 0);
  }

  @Test
  public void clocksThatWanderAndTickCoarselyEndWithoutAViolation() throws IOException {
    for (int seed = 0; seed < 12; seed++) {
      Simulation.Shape shape = Simulation.Shape.values()[seed % Simulation.Shape.values().length];
      ScriptedRun run = new Simulation(shape, seed, true, Simulation.Timing.TRUE).run;
      long tick = seed % 2 == 0 ? 1 : 1000;
      for (int rank = 0; rank < 4; rank++) {
        double period = 1e6 * (1 + rank);
        run.rank(rank)
            .readBy(time -> (time + (long) (20_000 * Math.sin(time / period))) / tick * tick);
      }
      Trace trace = open(run);
      assertTrue(shape + " " + seed, earlyArrivals(trace) > 0);
      assertEquals(shape + " " + seed, 0, earlyArrivals(trace.repaired()));
      ClockRepair repair = trace.clockRepair(ClockRepair.Check.QUICK);
      assertEquals(0, repair.violationsAfter());
      assertTrue(
          repair.sentence(), repair.largestShiftNanos() < 0.02 * trace.info().durationNanos());
    }
  }

  @Test(timeout = 60_000)
  public void recordsThatContradictEachOtherAreToldOf() throws IOException {
    ScriptedRun run = new ScriptedRun(2);
    run.rank(0).receive(0, 10, 1).send(20, 30, 1);
    run.rank(1).receive(0, 10, 0).send(20, 30, 0);
    Trace trace = open(run).repaired();
    ClockRepair repair = trace.diagnose(trace.everything()).clocks();
    assertEquals(1, repair.violationsAfter());
    assertTrue(repair.sentence(), repair.sentence().contains("1 remains, whose records"));
  }

  @Test
  public void aDiagnosisByRecordedClocksWarnsFirst() throws IOException {
    ScriptedRun run = pingPong(5);
    run.rank(1).readBy(time -> time - 50_000);
    Trace trace = open(run);
    Diagnosis raw = trace.diagnose(trace.everything());
    assertEquals(5, raw.clocks().violationsAfter());
    assertEquals(Finding.Kind.CLOCKS, raw.findings().get(0).kind());
  }

  @Test
  public void aRepairIsStillToldAfterManyOtherClocks() throws IOException {
    ScriptedRun run = pingPong(5);
    run.rank(1).readBy(time -> time - 50_000);
    Trace repaired = open(run).repaired();
    for (int shift = 1; shift <= 8; shift++) {
      Clock clock = Clock.RECORDED.offset(shift);
      repaired.withClocks(new Clocks(Map.of(0, clock))).waits(repaired.everything(), 1);
    }
    assertEquals(5, repaired.diagnose(repaired.everything()).clocks().violationsBefore());
  }

  @Test
  public void whatIsKeptGivesTheSameAnswersAndIsRebuiltIfCut() throws IOException {
    Path folder = scratch.newFolder().toPath();
    ScriptedRun run =
        new Simulation(Simulation.Shape.RING, 1, true, Simulation.Timing.DRIFTING).run;
    Trace first = run.open(folder).repaired();
    Diagnosis expected = first.diagnose(first.everything());
    assertEquals(expected, run.open(folder).repaired().diagnose(first.everything()));
    List<Path> kept;
    try (Stream<Path> files = Files.walk(folder)) {
      kept =
          files
              .filter(file -> Stream.of("rows-0", "repair", "diagnosis").anyMatch(file::endsWith))
              .toList();
    }
    assertEquals(3, kept.size());
    for (Path file : kept) {
      Files.delete(file);
      Files.write(file, new byte[8]);
    }
    assertEquals(expected, run.open(folder).repaired().diagnose(first.everything()));
  }
}
