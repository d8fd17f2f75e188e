package io.rankline.formats.output;

import java.util.ArrayList;
import java.util.List;

/**
 * Turns the enters and leaves of one location into whole calls, in the order of their ends. Of
 * calls with the same start and end the outer comes first, which is how readers tell it.
 *
 * @param <T> what a format keeps of an enter
 */
public final class CallStack<T> {
  /** Takes the calls. */
  public interface Sink<T> {
    void call(T entered, long start, long end);
  }

  private record Open<T>(T entered, long start) {}

  private final Sink<T> sink;
  private final List<Open<T>> open = new ArrayList<>();
  private final List<Open<T>> held = new ArrayList<>();
  private long heldEnd;

  /** An empty stack. */
  public CallStack(Sink<T> sink) {
    this.sink = sink;
  }

  /** A call begins. */
  public void enter(T entered, long time) {
    open.add(new Open<>(entered, time));
  }

  /** The call at a level ends. Returns whether it was the innermost. */
  public boolean leave(int level, long time) {
    Open<T> call = open.remove(level - 1);
    if (!held.isEmpty() && (time != heldEnd || call.start < held.get(0).start)) {
      flush();
    }
    if (!held.isEmpty() && call.start > held.get(0).start) {
      sink.call(call.entered, call.start, time); // it took no time
    } else if (level > 1 && open.get(level - 2).start == call.start) {
      held.add(call); // its caller may end now too
      heldEnd = time;
    } else {
      sink.call(call.entered, call.start, time);
      flush();
    }
    return level > open.size();
  }

  /** Whether the call above a level began with the one at it, and so will seem to be its caller. */
  public boolean beganWithNext(int level) {
    return level < open.size() && open.get(level).start == open.get(level - 1).start;
  }

  /** Hands on the ended calls that wait for their callers, if any ended before a time. */
  public void flushBefore(long time) {
    if (heldEnd < time) {
      flush();
    }
  }

  /** Whether ended calls wait for their callers. */
  public boolean holdsCalls() {
    return !held.isEmpty();
  }

  private void flush() {
    while (!held.isEmpty()) {
      Open<T> call = held.removeLast();
      sink.call(call.entered, call.start, heldEnd);
    }
  }
}
