package io.rankline.analysis;

import static org.junit.Assert.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.Test;

/** Call stacks and their intervals equal a naive replay. */
public class StackPropertyTest extends RandomRunCase {
  @Test
  public void callStackHasTrueStartsAndEnds() {
    for (int trial = 0; trial < 60; trial++) {
      int location = anyLocation();
      long nanos = anyInstant();
      List<Call> expected = new ArrayList<>();
      for (Replay.Instance frame : replay.stackAt(location, nanos).frames()) {
        expected.add(new Call(frame.region, replay.nanos(frame.start), replay.nanos(frame.end)));
      }
      assertEquals("at " + nanos, expected, trace.callStack(location, nanos));
    }
  }

  @Test
  public void intervalsOfALevelEndAtEachChange() {
    for (int trial = 0; trial < 6; trial++) {
      int location = anyLocation();
      int level =
          random.nextInt(3) == 0
              ? Trace.INNERMOST
              : 1 + random.nextInt(trace.info().perLocation().get(location).maxDepth() + 1);
      List<StackInterval> all = intervals(location, level);
      for (int range = 0; range < 15; range++) {
        Selection selection = anySelection();
        long from = selection.fromNanos();
        long to = Math.max(from + 1, selection.toNanos());
        int limit = 1 + random.nextInt(600);
        assertEquals(
            all.stream()
                .filter(interval -> interval.endNanos() > from && interval.startNanos() < to)
                .limit(limit)
                .toList(),
            trace.stackIntervals(location, level, from, to, limit));
      }
    }
  }

  private List<StackInterval> intervals(int location, int level) {
    List<Replay.Step> steps = new ArrayList<>(replay.steps.get(location));
    if (!steps.isEmpty()) {
      steps.add(new Replay.Step(null, steps.getLast().ticks(), 0, Replay.Stack.EMPTY));
    }
    List<StackInterval> intervals = new ArrayList<>();
    Replay.Stack before = Replay.Stack.EMPTY;
    long start = Long.MIN_VALUE;
    for (Replay.Step step : steps) {
      Replay.Stack held = at(before, level);
      if (step.stack().depth() != before.depth()
          && (level == Trace.INNERMOST || at(step.stack(), level).top() != held.top())) {
        intervals.add(
            new StackInterval(start, replay.nanos(step.ticks()), held.top().region, held.depth()));
        start = replay.nanos(step.ticks());
      }
      before = step.stack();
    }
    intervals.add(new StackInterval(start, Long.MAX_VALUE, Trace.NO_REGION, 0));
    intervals.removeIf(interval -> interval.startNanos() == interval.endNanos());
    return intervals;
  }

  private static Replay.Stack at(Replay.Stack stack, int level) {
    Replay.Stack rest = stack;
    while (level != Trace.INNERMOST && rest.depth() > level) {
      rest = rest.below();
    }
    return rest.depth() < level ? Replay.Stack.EMPTY : rest;
  }
}
