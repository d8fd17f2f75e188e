package io.rankline.tmf.core.tests;

import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystem;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystemBuilder;
import org.eclipse.tracecompass.statesystem.core.StateSystemFactory;
import org.eclipse.tracecompass.statesystem.core.backend.StateHistoryBackendFactory;

/**
 * Random calls and counter samples, with recursion, gaps and many events at one instant. They go
 * both into a trace and into Trace Compass's own history tree.
 */
final class RandomRun {
  static final List<String> REGIONS = List.of("main", "solve", "pack", "MPI_Wait");

  private record Step(long nanos, Consumer<ITmfStateSystemBuilder> change) {}

  private final Random random;
  private final long offset;
  private final OtfWriter writer;
  private final List<Step> steps = new ArrayList<>();

  RandomRun(Random random, long offset) {
    this.random = random;
    this.offset = offset;
    int ranks = 1 + random.nextInt(4);
    writer = new OtfWriter(ranks);
    for (int rank = 0; rank < ranks; rank++) {
      // Long enough, at times, to cross the index's blocks and the backend's batches.
      run(rank, 1 + random.nextInt(random.nextBoolean() ? 30 : 4000));
    }
    steps.sort(Comparator.comparingLong(Step::nanos));
  }

  OtfWriter writer() {
    return writer;
  }

  private void run(int rank, int events) {
    String name = "Rank " + rank;
    at(0, states -> set(states, 0, rank, "Processes", name));
    at(0, states -> set(states, 0, rank + 1L, "Processes", name, name));
    Deque<String> stack = new ArrayDeque<>();
    long nanos = rank == 0 ? 0 : random.nextInt(50);
    for (int event = 0; event < events || !stack.isEmpty(); event++) {
      long now = nanos;
      if (event > 0 && random.nextInt(8) == 0) {
        int value = random.nextInt(3);
        writer.sample(rank, now, value);
        String[] counter = {"Processes", name, name, "Counters", OtfWriter.COUNTER};
        at(now, states -> set(states, now, (double) value, counter));
      } else {
        boolean enter = stack.isEmpty() || event < events && random.nextInt(20) >= 8 + stack.size();
        call(rank, now, stack, enter);
      }
      nanos += random.nextInt(3) == 0 ? 0 : random.nextInt(random.nextInt(10) == 0 ? 1000 : 5);
    }
  }

  private void call(int rank, long nanos, Deque<String> stack, boolean enter) {
    if (enter) {
      stack.push(REGIONS.get(random.nextInt(REGIONS.size())));
      writer.enter(rank, nanos, stack.peek());
    } else {
      stack.pop();
      writer.leave(rank, nanos);
    }
    String name = "Rank " + rank;
    String innermost = stack.peek();
    at(
        nanos,
        states -> {
          int quark = states.getQuarkAbsoluteAndAdd("Processes", name, name, "CallStack");
          if (enter) {
            states.pushAttribute(offset + nanos, innermost, quark);
          } else {
            states.popAttribute(offset + nanos, quark);
          }
          set(states, nanos, innermost, "Processes", name, name, "Region");
        });
  }

  private void at(long nanos, Consumer<ITmfStateSystemBuilder> change) {
    steps.add(new Step(nanos, change));
  }

  /** Clears first, so that an equal value begins a new interval, as an equal call does. */
  private void set(ITmfStateSystemBuilder states, long nanos, Object value, String... path) {
    int quark = states.getQuarkAbsoluteAndAdd(path);
    states.modifyAttribute(offset + nanos, (Object) null, quark);
    states.modifyAttribute(offset + nanos, value, quark);
  }

  ITmfStateSystem historyTree(File file) throws IOException {
    ITmfStateSystemBuilder states =
        StateSystemFactory.newStateSystem(
            StateHistoryBackendFactory.createHistoryTreeBackendNewFile(
                "stock", file, 1, offset, 0));
    steps.forEach(step -> step.change().accept(states));
    states.closeHistory(offset + steps.getLast().nanos());
    return states;
  }
}
