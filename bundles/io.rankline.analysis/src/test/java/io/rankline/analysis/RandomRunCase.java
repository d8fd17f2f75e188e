package io.rankline.analysis;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Runs a property on one seeded run after another. {@code -Drankline.trials} asks for more. */
@RunWith(Parameterized.class)
public abstract class RandomRunCase {
  /** Each level of the pyramid rounds a share to 1/255. */
  static final double ROUNDING = 4.0 / 255;

  @Rule public final TemporaryFolder scratch = new TemporaryFolder();

  @Parameterized.Parameter public long seed;

  RandomRun run;
  Replay replay;
  Trace trace;
  Random random;

  /** The seeds. */
  @Parameterized.Parameters(name = "seed {0}")
  public static List<Long> seeds() {
    return LongStream.range(0, Integer.getInteger("rankline.trials", 40)).boxed().toList();
  }

  /** Indexes the run of this seed. */
  @Before
  public void openRun() throws IOException {
    run = new RandomRun(seed);
    replay = new Replay(run);
    trace = run.open(scratch.getRoot().toPath());
    random = new Random(seed);
  }

  int anyLocation() {
    return random.nextInt(run.locations.size());
  }

  /** An instant at, beside or between the records of some location, or outside the run. */
  long anyInstant() {
    List<Replay.Step> steps = replay.steps.get(anyLocation());
    if (steps.isEmpty() || random.nextInt(8) == 0) {
      return (long) ((random.nextDouble() * 1.2 - 0.1) * (trace.info().durationNanos() + 10));
    }
    return replay.nanos(steps.get(random.nextInt(steps.size())).ticks()) + random.nextInt(3) - 1;
  }

  /** The whole run, a long range or a short one, on all locations or on one. */
  Selection anySelection() {
    Selection all = trace.everything();
    Selection some = random.nextBoolean() ? all : all.on(List.of(anyLocation()));
    long one = anyInstant();
    long other = random.nextBoolean() ? anyInstant() : one + random.nextInt(20_000);
    return random.nextInt(6) == 0 ? some : some.between(Math.min(one, other), Math.max(one, other));
  }

  /** None of the regions, a few, or most. */
  Set<Integer> anyRegions() {
    int tenths = new int[] {0, 1, 7}[random.nextInt(3)];
    return IntStream.range(0, run.regions.size())
        .filter(_ -> random.nextInt(10) < tenths)
        .boxed()
        .collect(Collectors.toSet());
  }

  /** How far a sum of seconds over a selection may be off, as its bounds are rounded. */
  double slackSeconds(Selection selection) {
    double nanos =
        4 * Math.ulp((double) selection.toNanos()) + (run.ticksPerSecond > 1e9 ? 2 : 1e-3);
    return selection.locations().size() * nanos / 1e9;
  }

  /** The bins follow each other, hold all values, and count those between their bounds. */
  static void assertBins(List<Long> values, List<Bin> bins) {
    assertEquals(values.size(), bins.stream().mapToLong(Bin::count).sum());
    for (int i = 0; i < bins.size(); i++) {
      Bin bin = bins.get(i);
      assertEquals(i == 0 ? bin.from() : bins.get(i - 1).to(), bin.from());
      assertEquals(
          values.stream().filter(value -> bin.from() <= value && value < bin.to()).count(),
          bin.count());
    }
  }
}
