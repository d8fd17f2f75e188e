package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Culprits and groups among many ranks. */
public class ManyRanksTest {
  private static final int RANKS = 512;
  private static final int STEPS = 24;

  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  private interface Load {
    /** The nanoseconds of a step beyond the usual million. */
    long extra(int rank, int step);
  }

  /** Steps with 3% of noise, each up to an Allreduce. */
  private Trace run(Load load) throws IOException {
    Random random = new Random(1);
    ScriptedRun run = new ScriptedRun(RANKS);
    long start = 0;
    for (int step = 0; step < STEPS; step++) {
      long[] done = new long[RANKS];
      for (int rank = 0; rank < RANKS; rank++) {
        done[rank] =
            start + 1_000_000 + (long) (30_000 * random.nextGaussian()) + load.extra(rank, step);
      }
      long end = Arrays.stream(done).max().orElseThrow() + 1000;
      for (int rank = 0; rank < RANKS; rank++) {
        run.rank(rank).call("work", start, done[rank]);
        run.rank(rank).collective("MPI_Allreduce", done[rank], end, ScriptedRun.WORLD, -1);
      }
      start = end;
    }
    return run.open(scratch.newFolder().toPath());
  }

  private static List<Integer> blamed(Trace trace) {
    return trace.diagnose(trace.everything()).culprits().stream()
        .flatMap(culprit -> culprit.locations().stream())
        .distinct()
        .sorted()
        .toList();
  }

  @Test
  public void theOddRankHasAGroupOfItsOwn() throws IOException {
    Trace trace = run((rank, _) -> rank == 317 ? 400_000 : 0);
    List<RankGroup> groups = trace.rankGroups(trace.everything());
    assertEquals(
        List.of(RANKS - 1, 1), groups.stream().map(group -> group.ranks().size()).toList());
    assertEquals(317, groups.get(1).typicalRank());
    assertEquals(STEPS * 400e-6, groups.get(1).differenceSeconds(), 1e-3);
    assertEquals(List.of(317), blamed(trace));
  }

  @Test
  public void aSlowNodeIsOneCulpritThoughEachOfItsRanksCostsLittle() throws IOException {
    Trace trace = run((rank, _) -> rank / 64 == 3 ? 500_000 : 0);
    Diagnosis diagnosis = trace.diagnose(trace.everything());
    assertEquals(1, diagnosis.culprits().size());
    assertEquals(IntStream.range(192, 256).boxed().toList(), blamed(trace));
    assertEquals(STEPS * 500e-6, diagnosis.gainSeconds().orElseThrow(), 1e-3);
  }

  @Test
  public void oneLongStallIsACulprit() throws IOException {
    Trace trace = run((rank, step) -> rank == 40 && step == 12 ? 5_000_000 : 0);
    assertEquals(List.of(40), blamed(trace));
    Culprit culprit = trace.diagnose(trace.everything()).culprits().get(0);
    assertEquals(6_000_000, culprit.untilNanos() - culprit.sinceNanos(), 100_000);
  }

  @Test
  public void stallsThatHitAnyRankAreNoise() throws IOException {
    Random random = new Random(2);
    assertEquals(List.of(), blamed(run((_, _) -> random.nextInt(RANKS) == 0 ? 2_000_000 : 0)));
  }

  @Test
  public void aLoadThatRisesOverTheRanksIsBlamedOnTheLastOnes() throws IOException {
    List<Integer> blamed = blamed(run((rank, _) -> rank * 4000L));
    assertTrue(blamed.toString(), blamed.contains(RANKS - 1) && blamed.get(0) > RANKS * 3 / 4);
  }
}
