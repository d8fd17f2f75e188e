package io.rankline.analysis;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.model.EventKind;
import io.rankline.model.Loss;
import io.rankline.model.Problem;
import io.rankline.model.ProblemKind;
import io.rankline.model.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Test;

/** A converted trace reads back with the calls and messages of its source, whole or cut. */
public class ConversionPropertyTest extends RandomRunCase {
  private static final List<String> FORMATS = List.of("otf2", "otf", "alog", "slog");

  /** A call, or a message. Those with one key are compared by their order in time. */
  private record Span(String key, long start, long end) {}

  @Test
  public void theWholeTraceReadsBack() throws IOException {
    assertReadsBack(trace, trace.everything(), FORMATS.get((int) seed % 4));
  }

  @Test
  public void aCutByOtherClocksReadsBackWithItsOpenCallsWhole() throws IOException {
    Selection cut = anySelection();
    Clocks clocks =
        Clocks.RECORDED.with(
            IntStream.range(0, run.threads).boxed().toList(),
            clock -> clock.offset(random.nextInt(4000) - 2000).skew(100, 1.25));
    Trace source = random.nextBoolean() ? trace : trace.withClocks(clocks);
    assertReadsBack(source, cut, FORMATS.get((int) (seed + seed / 4) % 4));
  }

  private void assertReadsBack(Trace source, Selection cut, String format) throws IOException {
    Path file = scratch.newFolder().toPath().resolve("t." + format);
    Conversion conversion = Conversion.to(file).cutTo(cut);
    List<Span> calls = calls(source, cut);
    if (calls.isEmpty()) {
      return; // no time to hold the others against
    }
    Set<Loss.Kind> lost =
        source.convert(conversion, Progress.NONE).losses().stream()
            .map(Loss::kind)
            .collect(Collectors.toSet());
    Trace written = Traces.open(file, scratch.newFolder().toPath(), Progress.NONE);
    Selection all = written.everything().between(Long.MIN_VALUE / 2, Long.MAX_VALUE / 2);
    List<Span> writtenCalls = calls(written, all);
    long shift = firstStart(writtenCalls) - firstStart(calls);
    double rounding = format.equals("alog") ? 1002 : 3;
    double slack = rounding + 16 * Math.ulp((double) source.everything().toNanos());

    assertSame(calls, writtenCalls, shift, slack, false);
    boolean byThread = !lost.contains(Loss.Kind.THREAD_MESSAGES);
    assertSame(
        messages(source, cut, byThread ? 1 : run.threads),
        messages(written, all, byThread ? 1 : run.threads),
        shift,
        slack,
        byThread && !lost.contains(Loss.Kind.OVERTAKING));
    for (Problem problem : written.info().problems()) {
      assertTrue(problem.toString(), problem.kind().compareTo(ProblemKind.LEAVE_OUT_OF_ORDER) >= 0);
      assertNotEquals(ProblemKind.UNCLOSED_REGION, problem.kind());
      assertNotEquals(ProblemKind.UNKNOWN_PEER, problem.kind());
    }
    if (cut.equals(source.everything()) && !lost.contains(Loss.Kind.NESTING)) {
      assertSameOwnTimes(source, written, slack * calls.size() / 1e9);
    }
  }

  private static void assertSameOwnTimes(Trace source, Trace written, double slackSeconds) {
    Map<String, Double> seconds = new HashMap<>();
    written
        .profile(written.everything())
        .regions()
        .forEach(row -> seconds.put(row.name(), row.exclusiveSeconds()));
    for (Profile.Row row : source.profile(source.everything()).regions()) {
      assertEquals(row.name(), row.exclusiveSeconds(), seconds.get(row.name()), slackSeconds);
    }
  }

  private static long firstStart(List<Span> spans) {
    return spans.stream().mapToLong(Span::start).min().orElseThrow();
  }

  /** The calls that begin in a range or are open in it, found by a walk over all events. */
  private static List<Span> calls(Trace of, Selection cut) {
    List<Span> calls = new ArrayList<>();
    for (int row = 0; row < cut.locations().size(); row++) {
      Selection whole = of.everything().on(List.of(cut.locations().get(row)));
      Map<String, Deque<Long>> open = new HashMap<>();
      long last = 0;
      for (Event event : of.events(whole, Integer.MAX_VALUE)) {
        last = event.nanos();
        if (event.type() <= EventKind.LEAVE.ordinal() && event.region() >= 0) {
          String key = row + " " + of.definitions().regions().get(event.region()).name();
          Deque<Long> starts = open.computeIfAbsent(key, _ -> new ArrayDeque<>());
          if (event.type() == EventKind.ENTER.ordinal()) {
            starts.push(last);
          } else if (!starts.isEmpty()) {
            calls.add(new Span(key, starts.pop(), last));
          }
        }
      }
      long end = last;
      open.forEach((key, starts) -> starts.forEach(start -> calls.add(new Span(key, start, end))));
    }
    calls.removeIf(call ->
        call.start >= cut.toNanos()
            || (call.start < cut.fromNanos() && call.end <= cut.fromNanos()));
    return calls;
  }

  /** The messages with both ends in a cut, between groups of so many rows. */
  private static List<Span> messages(Trace of, Selection cut, int group) {
    List<Span> spans = new ArrayList<>();
    for (Message one : of.messages(MessageScope.among(cut), Integer.MAX_VALUE)) {
      if (Math.max(one.sendNanos(), one.receiveNanos()) < cut.toNanos()) {
        int sender = cut.locations().indexOf(one.sender()) / group;
        int receiver = cut.locations().indexOf(one.receiver()) / group;
        spans.add(new Span(sender + " to " + receiver, one.sendNanos(), one.receiveNanos()));
      }
    }
    return spans;
  }

  private static void assertSame(
      List<Span> expected, List<Span> actual, long shift, double slack, boolean byLength) {
    Map<String, List<Span>> wanted = expected.stream().collect(Collectors.groupingBy(Span::key));
    Map<String, List<Span>> found = actual.stream().collect(Collectors.groupingBy(Span::key));
    assertEquals(wanted.keySet(), found.keySet());
    wanted.forEach((key, spans) -> {
      List<Span> others = found.get(key);
      assertArrayEquals(
          key, sorted(spans, span -> span.start + shift), sorted(others, Span::start), slack);
      assertArrayEquals(
          key, sorted(spans, span -> span.end + shift), sorted(others, Span::end), slack);
      if (byLength) {
        ToLongFunction<Span> length = span -> span.end - span.start;
        assertArrayEquals(key, sorted(spans, length), sorted(others, length), slack);
      }
    });
  }

  private static double[] sorted(List<Span> spans, ToLongFunction<Span> time) {
    return spans.stream().mapToLong(time).sorted().asDoubleStream().toArray();
  }
}
