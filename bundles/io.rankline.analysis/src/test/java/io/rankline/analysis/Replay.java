package io.rankline.analysis;

import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.model.ProblemKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/** What a {@link RandomRun} holds, worked out in the plainest way. Its ticks count from 0. */
final class Replay {
  /** One instance of a region. */
  static final class Instance {
    final int region;
    final long start;
    long end;

    Instance(int region, long start) {
      this.region = region;
      this.start = start;
    }
  }

  /** A record at its mended time, with the stack that it leaves behind. */
  record Step(RandomRun.Item item, long ticks, int region, Stack stack) {}

  /** A stack that never changes, so that each step can keep its own. */
  record Stack(Instance top, Stack below, int depth) {
    static final Stack EMPTY = new Stack(new Instance(Trace.NO_REGION, 0), null, 0);

    Stack without(Instance ended) {
      return top == ended ? below : new Stack(top, below.without(ended), depth - 1);
    }

    /** The innermost region that is not hidden. */
    int topRegion(Set<Integer> hidden) {
      return hidden.contains(top.region) ? below.topRegion(hidden) : top.region;
    }

    /** The outermost first. */
    List<Instance> frames() {
      List<Instance> frames = new ArrayList<>();
      for (Stack rest = this; rest.depth > 0; rest = rest.below) {
        frames.add(rest.top);
      }
      Collections.reverse(frames);
      return frames;
    }
  }

  private record Half(int location, long postedAt, int postedAs, long ticks, long bytes) {}

  final RandomRun run;
  final List<List<Step>> steps = new ArrayList<>();
  final List<List<Instance>> calls = new ArrayList<>();
  final List<Message> messages = new ArrayList<>();
  final Map<ProblemKind, Long> problems = new EnumMap<>(ProblemKind.class);

  private final long first;
  private final Map<List<Long>, List<Half>> sends = new HashMap<>();
  private final Map<List<Long>, List<Half>> receives = new HashMap<>();

  Replay(RandomRun run) {
    this.run = run;
    first =
        run.locations.stream()
            .filter(items -> !items.isEmpty())
            .mapToLong(items -> items.get(0).ticks())
            .min()
            .orElse(0);
    for (List<RandomRun.Item> items : run.locations) {
      replay(items);
      collectHalves(steps.size() - 1);
    }
    match();
  }

  /** The nearest nanosecond. */
  long nanos(long ticks) {
    return Math.round(exactNanos(ticks));
  }

  /** The same, not rounded. */
  double exactNanos(long ticks) {
    return ticks * (1e9 / run.ticksPerSecond);
  }

  /** Whether a tick is shown within a range. */
  boolean isIn(long ticks, Selection selection) {
    return selection.fromNanos() <= nanos(ticks) && nanos(ticks) < selection.toNanos();
  }

  /** The first tick that is shown at or after a time. */
  long ticks(long nanos) {
    long ticks = (long) ((nanos - 1) * (run.ticksPerSecond / 1e9)) - 2;
    while (nanos(ticks) < nanos) {
      ticks++;
    }
    return ticks;
  }

  /** The stack after all records that are shown at or before a time. */
  Stack stackAt(int location, long nanos) {
    Stack stack = Stack.EMPTY;
    for (Step step : steps.get(location)) {
      if (nanos(step.ticks()) > nanos) {
        return stack;
      }
      stack = step.stack();
    }
    return Stack.EMPTY;
  }

  private void count(ProblemKind kind, long more) {
    if (more > 0) {
      problems.merge(kind, more, Long::sum);
    }
  }

  private void replay(List<RandomRun.Item> items) {
    List<Step> replayed = new ArrayList<>();
    List<Instance> begun = new ArrayList<>();
    Stack stack = Stack.EMPTY;
    long now = 0;
    for (RandomRun.Item item : items) {
      count(ProblemKind.TIME_STEPS_BACK, item.ticks() - first < now ? 1 : 0);
      now = Math.max(now, item.ticks() - first);
      int region = stack.top().region;
      if (item.kind() == EventKind.ENTER) {
        stack = new Stack(new Instance(item.subject(), now), stack, stack.depth() + 1);
        begun.add(stack.top());
        region = item.subject();
      } else if (item.kind() == EventKind.LEAVE) {
        region = item.subject() == EventSink.INNERMOST ? region : item.subject();
        stack = leave(stack, region, now);
      }
      replayed.add(new Step(item, now, region, stack));
    }
    count(ProblemKind.UNCLOSED_REGION, stack.depth());
    for (Instance open : stack.frames()) {
      open.end = now;
    }
    steps.add(replayed);
    calls.add(begun);
  }

  private Stack leave(Stack stack, int region, long now) {
    for (Stack rest = stack; rest.depth() > 0; rest = rest.below()) {
      if (rest.top().region == region) {
        count(ProblemKind.LEAVE_OUT_OF_ORDER, rest.depth() < stack.depth() ? 1 : 0);
        rest.top().end = now;
        return stack.without(rest.top());
      }
    }
    count(ProblemKind.LEAVE_WITHOUT_ENTER, 1);
    return stack;
  }

  private void collectHalves(int location) {
    Map<Long, Integer> posted = new HashMap<>();
    List<Step> own = steps.get(location);
    long endpoint = run.endpoint(location);
    for (int i = 0; i < own.size(); i++) {
      RandomRun.Item item = own.get(i).item();
      int post = posted.getOrDefault(item.request(), i);
      Half half = new Half(location, own.get(post).ticks(), post, own.get(i).ticks(), item.value());
      if (item.kind() == EventKind.RECEIVE_POST) {
        posted.put(item.request(), i);
      } else if (item.kind() == EventKind.SEND) {
        sends
            .computeIfAbsent(
                List.of(endpoint, (long) item.subject(), item.tag()), _ -> new ArrayList<>())
            .add(half);
      } else if (item.kind() == EventKind.RECEIVE) {
        receives
            .computeIfAbsent(
                List.of((long) item.subject(), endpoint, item.tag()), _ -> new ArrayList<>())
            .add(half);
      }
    }
  }

  private void match() {
    Comparator<Half> byPosting =
        Comparator.comparingLong(Half::postedAt)
            .thenComparingInt(Half::location)
            .thenComparingInt(Half::postedAs);
    sends.forEach((channel, sent) -> {
      List<Half> received = receives.getOrDefault(channel, new ArrayList<>());
      sent.sort(byPosting);
      received.sort(byPosting);
      for (int i = 0; i < Math.min(sent.size(), received.size()); i++) {
        Half send = sent.get(i);
        Half receive = received.get(i);
        count(ProblemKind.RECEIVE_BEFORE_SEND, receive.ticks() < send.ticks() ? 1 : 0);
        messages.add(
            new Message(
                send.location(),
                receive.location(),
                nanos(send.ticks()),
                nanos(receive.ticks()),
                OptionalInt.empty(),
                OptionalLong.of(channel.get(2)),
                OptionalLong.of(send.bytes())));
      }
    });
    count(
        ProblemKind.UNMATCHED_SEND,
        sends.values().stream().mapToLong(List::size).sum() - messages.size());
    count(
        ProblemKind.UNMATCHED_RECEIVE,
        receives.values().stream().mapToLong(List::size).sum() - messages.size());
  }
}
