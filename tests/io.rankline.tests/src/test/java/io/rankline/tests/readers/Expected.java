package io.rankline.tests.readers;

import io.rankline.tests.writers.Recorder;
import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.State;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;

/** What a run must read as, worked out from its events by a plain replay. */
final class Expected implements Recorder {
  /** A message, with the span of the call that sends it. Times are nanoseconds into the run. */
  static final class Sent {
    int sender;
    int receiver;
    long tag;
    long bytes;
    long callStart;
    long callEnd;
    long received;
  }

  final long[] calls = new long[State.values().length];
  final long[] inclusiveMicros = new long[calls.length];
  final long[] exclusiveMicros = new long[calls.length];

  /** By receiver, and then by the time of the receive. */
  final List<Sent> messages = new ArrayList<>();

  private final List<Deque<State>> stacks = new ArrayList<>();
  private final long[] lastMicros;

  /** A rank's message is received before it sends the next. */
  private final Sent[] lastSent;

  Expected(Run run) throws IOException {
    lastMicros = new long[run.ranks()];
    lastSent = new Sent[run.ranks()];
    for (int rank = 0; rank < run.ranks(); rank++) {
      stacks.add(new ArrayDeque<>());
    }
    run.replay(this);
    messages.sort(
        Comparator.comparingInt((Sent sent) -> sent.receiver)
            .thenComparingLong(sent -> sent.received));
  }

  private static long nanos(long micros) {
    return 1000 * (micros - Run.START_MICROS);
  }

  @Override
  public void call(int rank, long micros, State state, boolean enters) {
    Deque<State> stack = stacks.get(rank);
    long elapsed = micros - lastMicros[rank];
    lastMicros[rank] = micros;
    if (!stack.isEmpty()) {
      exclusiveMicros[stack.getFirst().ordinal()] += elapsed;
      EnumSet.copyOf(stack).forEach(open -> inclusiveMicros[open.ordinal()] += elapsed);
    }
    if (enters) {
      stack.push(state);
      calls[state.ordinal()]++;
    } else if (stack.pop() == State.SEND) {
      lastSent[rank].callEnd = nanos(micros);
    }
  }

  @Override
  public void message(int rank, long micros, boolean sends, int partner, int tag, int bytes) {
    if (!sends) {
      lastSent[partner].received = nanos(micros);
      return;
    }
    Sent sent = new Sent();
    sent.sender = rank;
    sent.receiver = partner;
    sent.tag = tag;
    sent.bytes = bytes;
    sent.callStart = nanos(micros);
    lastSent[rank] = sent;
    messages.add(sent);
  }
}
