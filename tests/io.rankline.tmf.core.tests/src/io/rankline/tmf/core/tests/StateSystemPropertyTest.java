package io.rankline.tmf.core.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Profile;
import io.rankline.tmf.core.RanklineAnalysis;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystem;
import org.eclipse.tracecompass.statesystem.core.interval.ITmfStateInterval;
import org.eclipse.tracecompass.tmf.core.synchronization.TimestampTransformFactory;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Holds the state system's answers equal to those of the stock history tree. */
@RunWith(Parameterized.class)
public class StateSystemPropertyTest {
  @Rule public final OpenTraces traces = new OpenTraces();
  private final Random random;
  private RanklineAnalysis analysis;
  private ITmfStateSystem ours;
  private ITmfStateSystem stock;

  public StateSystemPropertyTest(int seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
  }

  @Parameterized.Parameters(name = "seed {0}")
  public static List<Integer> seeds() {
    return IntStream.range(0, 25).boxed().toList();
  }

  @Before
  public void build() throws Exception {
    long offset = random.nextBoolean() ? 0 : random.nextLong(1L << 61);
    RandomRun run = new RandomRun(random, offset);
    analysis =
        RanklineAnalysis.of(
                traces.open(
                    traces.write(run.writer()), TimestampTransformFactory.createWithOffset(offset)))
            .get(0);
    analysis.schedule();
    assertTrue(analysis.waitForInitialization());
    ours = analysis.getStateSystem();
    stock = run.historyTree(traces.newFile());
  }

  @After
  public void closeHistoryTree() {
    stock.dispose();
  }

  @Test
  public void answersAsTheHistoryTreeDoes() throws Exception {
    assertEquals(stock.getStartTime(), ours.getStartTime());
    assertEquals(stock.getCurrentEndTime(), ours.getCurrentEndTime());
    List<Integer> all = stock.getSubAttributes(ITmfStateSystem.ROOT_ATTRIBUTE, true);
    assertEquals(all.size(), ours.getNbAttributes());
    compareRange(all, stock.getStartTime(), stock.getCurrentEndTime());

    for (long time : List.of(stock.getStartTime(), stock.getCurrentEndTime())) {
      compare(stock.queryFullState(time), ours.queryFullState(time));
    }
    for (int round = 0; round < 30; round++) {
      long time = anyTime();
      int quark = all.get(random.nextInt(all.size()));
      compare(
          List.of(stock.querySingleState(time, quark)),
          List.of(ours.querySingleState(time, translate(quark))));
      compare(stock.queryFullState(time), ours.queryFullState(time));
    }
    for (int round = 0; round < 5; round++) {
      List<Integer> some = all.stream().filter(quark -> random.nextBoolean()).toList();
      long time = anyTime();
      compareRange(some, time, anyTime());
      List<Long> times =
          Stream.concat(Stream.of(time, time + 1), Stream.generate(this::anyTime).limit(40))
              .toList();
      compare(stock.query2D(some, times), ours.query2D(translate(some), times));
    }
  }

  @Test
  public void theProfileSumsTheHistoryTreesIntervals() throws Exception {
    long one = anyTime();
    long other = anyTime();
    long from = Math.min(one, other);
    long to = Math.max(one, other);
    Profile profile = analysis.profile(from, to, new NullProgressMonitor());

    for (String region : RandomRun.REGIONS) {
      long nanos = 0;
      for (ITmfStateInterval interval :
          stock.query2D(stock.getQuarks("Processes", "*", "*", "Region"), from, to)) {
        if (region.equals(interval.getValue())) {
          nanos +=
              Math.min(interval.getEndTime() + 1, to) - Math.max(interval.getStartTime(), from);
        }
      }
      double seconds =
          profile.regions().stream()
              .filter(row -> row.name().equals(region))
              .mapToDouble(Profile.Row::exclusiveSeconds)
              .sum();
      assertEquals(region, nanos, seconds * 1e9, 0.01);
    }
  }

  private long anyTime() {
    return random.nextLong(stock.getStartTime(), stock.getCurrentEndTime() + 1);
  }

  private void compareRange(List<Integer> quarks, long start, long end) throws Exception {
    compare(stock.query2D(quarks, start, end), ours.query2D(translate(quarks), start, end));
  }

  private int translate(int stockQuark) {
    return ours.optQuarkAbsolute(stock.getFullAttributePathArray(stockQuark));
  }

  private List<Integer> translate(List<Integer> stockQuarks) {
    return stockQuarks.stream().map(this::translate).toList();
  }

  private void compare(Iterable<ITmfStateInterval> expected, Iterable<ITmfStateInterval> actual) {
    assertEquals(inWords(stock, expected), inWords(ours, actual));
  }

  private static List<String> inWords(ITmfStateSystem states, Iterable<ITmfStateInterval> answer) {
    List<String> lines = new ArrayList<>();
    for (ITmfStateInterval interval : answer) {
      Object value = interval.getValue();
      lines.add(
          states.getFullAttributePath(interval.getAttribute())
              + List.of(interval.getStartTime(), interval.getEndTime())
              + (value == null ? "" : value.getClass().getSimpleName() + " " + value));
    }
    lines.sort(null);
    return lines;
  }
}
