package io.rankline.tests.writers;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a run into finished calls and messages, for the formats that store those. */
final class Intervals implements Recorder {
  /** A call, or a message if there is no state. */
  static final class Interval {
    @Nullable State state;
    int rank;
    int receiver;
    int tag;
    int bytes;
    long start;
    long end;
  }

  /** Takes intervals by their start. Those of the next batch begin after all these have ended. */
  interface Batches {
    void take(List<Interval> batch) throws IOException;
  }

  private final Run run;
  private final Batches batches;
  private final List<Deque<Interval>> stacks = new ArrayList<>();
  private final Interval[] lastSent;
  private final List<Interval> batch = new ArrayList<>();
  private int open;

  private Intervals(Run run, Batches batches) {
    this.run = run;
    this.batches = batches;
    lastSent = new Interval[run.ranks()];
    for (int rank = 0; rank < run.ranks(); rank++) {
      stacks.add(new ArrayDeque<>());
    }
  }

  /** Plays a run. The calls of main, which outlast all others, are in the first batch. */
  static void replay(Run run, Batches batches) throws IOException {
    run.replay(new Intervals(run, batches));
  }

  @Override
  public void call(int rank, long micros, State state, boolean enters) throws IOException {
    if (enters) {
      Interval call = begin(rank, micros);
      call.state = state;
      call.end = run.endMicros();
      stacks.get(rank).push(call);
      open += state == State.MAIN ? 0 : 1;
    } else if (state != State.MAIN) {
      stacks.get(rank).pop().end = micros;
      if (--open == 0) {
        batches.take(List.copyOf(batch));
        batch.clear();
      }
    }
  }

  @Override
  public void message(int rank, long micros, boolean sends, int partner, int tag, int bytes) {
    if (sends) {
      Interval message = begin(rank, micros);
      message.receiver = partner;
      message.tag = tag;
      message.bytes = bytes;
      lastSent[rank] = message;
    } else {
      lastSent[partner].end = micros;
    }
  }

  private Interval begin(int rank, long micros) {
    Interval interval = new Interval();
    interval.rank = rank;
    interval.start = micros;
    batch.add(interval);
    return interval;
  }
}
