package io.rankline.tests.writers;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A simulated MPI run. In each step, every rank makes nested and recursive calls, passes a message
 * around a ring, and may wait in a barrier. The same seed gives the same events.
 */
public record Run(long seed, int ranks, int steps) {
  /** The time of the first event, which is past 32 bits. */
  public static final long START_MICROS = 5_000_000_000L;

  private static final int STEP_MICROS = 1000;
  private static final int WORK_MICROS = 600;
  private static final int DEEPEST = 3;
  private static final int FEWEST_EVENTS_A_STEP = 20;
  private static final List<State> WORK = List.of(State.SOLVE, State.REFINE, State.FILTER);

  /** A call if there is a state, else one end of a message. {@code begins} tells a send. */
  private record Happening(
      int rank,
      long micros,
      boolean begins,
      @Nullable State state,
      int partner,
      int tag,
      int bytes) {}

  /** A run that has at least so many events, if they are many. */
  public static Run ofEvents(int ranks, long events) {
    return new Run(1, ranks, (int) (events / ranks / FEWEST_EVENTS_A_STEP + 1));
  }

  /** The time of the last event. */
  public long endMicros() {
    return START_MICROS + (steps + 1L) * STEP_MICROS;
  }

  /** The number of events, which takes a replay to count. */
  public long events() throws IOException {
    long[] count = {0};
    replay(
        new Recorder() {
          @Override
          public void call(int rank, long micros, State state, boolean enters) {
            count[0]++;
          }

          @Override
          public void message(
              int rank, long micros, boolean sends, int partner, int tag, int bytes) {
            count[0]++;
          }
        });
    return count[0];
  }

  /** Plays the run. It holds one step in memory at a time. */
  public void replay(Recorder recorder) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    for (int rank = 0; rank < ranks; rank++) {
      recorder.call(rank, START_MICROS, State.MAIN, true);
    }
    for (int step = 0; step < steps; step++) {
      List<Happening> events = new ArrayList<>();
      for (int rank = 0; rank < ranks; rank++) {
        step(rank, step, random, events);
      }
      events.sort(Comparator.comparingLong(Happening::micros));
      for (Happening event : events) {
        State state = event.state();
        if (state != null) {
          recorder.call(event.rank(), event.micros(), state, event.begins());
        } else {
          recorder.message(
              event.rank(),
              event.micros(),
              event.begins(),
              event.partner(),
              event.tag(),
              event.bytes());
        }
      }
    }
    for (int rank = 0; rank < ranks; rank++) {
      recorder.call(rank, endMicros(), State.MAIN, false);
    }
  }

  private void step(int rank, int step, SplittableRandom random, List<Happening> events) {
    long start = START_MICROS + (long) step * STEP_MICROS + 1;
    events.add(call(rank, start + random.nextInt(10), State.STEP, true));
    work(rank, start + 10, start + WORK_MICROS, 1, random, events);

    int distance = 1 + step % Math.max(1, ranks - 1);
    int from = Math.floorMod(rank - distance, ranks);
    int tag = step % 3;
    long sent = start + WORK_MICROS + random.nextInt(50);
    events.add(call(rank, sent, State.SEND, true));
    events.add(
        new Happening(rank, sent, true, null, (rank + distance) % ranks, tag, bytes(rank, step)));
    events.add(call(rank, sent + 1 + random.nextInt(40), State.SEND, false));
    long received = start + 800 + random.nextInt(50);
    events.add(call(rank, start + 700 + random.nextInt(50), State.RECEIVE, true));
    events.add(new Happening(rank, received, false, null, from, tag, bytes(from, step)));
    events.add(call(rank, received, State.RECEIVE, false));

    if (step % 4 == 0) {
      events.add(call(rank, start + 850 + random.nextInt(100), State.BARRIER, true));
      events.add(call(rank, start + 960, State.BARRIER, false));
    }
    events.add(call(rank, start + 970 + random.nextInt(20), State.STEP, false));
  }

  /** Up to two calls side by side, with more inside them. The short ones may take no time. */
  private static void work(
      int rank, long from, long to, int depth, SplittableRandom random, List<Happening> events) {
    int count = depth == 1 ? 2 : random.nextInt(depth == DEEPEST ? 2 : 4);
    for (int i = 0; i < count; i++) {
      long room = (to - from) / count;
      long start = from + i * room + random.nextLong(room / 4 + 1);
      long end = start + random.nextLong(room * 3 / 4 + 1);
      State state = WORK.get(random.nextInt(WORK.size()));
      events.add(call(rank, start, state, true));
      if (depth < DEEPEST) {
        work(rank, start, end, depth + 1, random, events);
      }
      events.add(call(rank, end, state, false));
    }
  }

  private static int bytes(int sender, int step) {
    return 8 * ((sender * 31 + step) % 1000);
  }

  private static Happening call(int rank, long micros, State state, boolean enters) {
    return new Happening(rank, micros, enters, state, 0, 0, 0);
  }
}
