package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.model.EventKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Test;

/** Messages, counters and the table of events equal a naive replay. */
public class RecordsPropertyTest extends RandomRunCase {
  @Test
  public void arrowsAreTheMessagesUnderWay() {
    assertEquals(replay.messages.size(), trace.info().messages().orElseThrow());
    assertEquals(
        replay.messages.stream().mapToLong(m -> m.bytes().orElseThrow()).sum(),
        trace.info().messageBytes().orElseThrow());
    for (int trial = 0; trial < 8; trial++) {
      Selection selection = anySelection();
      List<Message> expected =
          replay.messages.stream().filter(message -> isUnderWay(message, selection)).toList();
      Arrows single = trace.arrows(selection, Integer.MAX_VALUE);
      assertEquals(
          tally(expected), tally(single.arrows().stream().map(Arrows.Arrow::message).toList()));

      int limit = 1 + random.nextInt(40);
      Arrows bundled = trace.arrows(selection, limit);
      assertTrue(bundled.arrows().size() <= limit);
      assertEquals(expected.size(), bundled.messages());
      assertEquals(expected.size(), bundled.arrows().stream().mapToLong(Arrows.Arrow::count).sum());
      assertTrue(
          new HashSet<>(expected)
              .containsAll(bundled.arrows().stream().map(Arrows.Arrow::message).toList()));
    }
  }

  private static boolean isUnderWay(Message message, Selection selection) {
    return Math.max(message.sendNanos(), message.receiveNanos()) >= selection.fromNanos()
        && Math.min(message.sendNanos(), message.receiveNanos()) < selection.toNanos()
        && (selection.locations().contains(message.sender())
            || selection.locations().contains(message.receiver()));
  }

  private static Map<Message, Long> tally(List<Message> messages) {
    return messages.stream()
        .collect(Collectors.groupingBy(message -> message, Collectors.counting()));
  }

  @Test
  public void countersKeepTheirSamplesAndExtremes() {
    for (int trial = 0; trial < 10; trial++) {
      int location = anyLocation();
      int counter = random.nextInt(RandomRun.COUNTERS);
      List<CounterSample> all =
          samples(location, counter).stream()
              .map(step ->
                  new CounterSample(replay.nanos(step.ticks()), (double) step.item().value()))
              .toList();
      Selection selection = anySelection().on(List.of(location));
      long skipped =
          Math.max(
              0,
              all.stream().filter(sample -> sample.nanos() <= selection.fromNanos()).count() - 1);
      assertEquals(
          all.stream().skip(skipped).limit(100).toList(),
          trace.counterSamples(counter, location, selection.fromNanos(), 100));

      int pixels = 1 + random.nextInt(50);
      List<CounterSeries> series = trace.counter(counter, selection, pixels);
      assertEquals(all.isEmpty() ? 0 : 1, series.size());
      series.forEach(one -> assertSeries(all, selection, pixels, one));
    }
  }

  private static void assertSeries(
      List<CounterSample> all, Selection selection, int pixels, CounterSeries series) {
    List<CounterSample> inside =
        all.stream()
            .filter(s -> s.nanos() >= selection.fromNanos() && s.nanos() < selection.toNanos())
            .toList();
    List<CounterSeries.Step> steps = series.steps();
    assertTrue(steps.size() <= pixels + 1);
    assertEquals(
        all.stream().filter(s -> s.nanos() < selection.fromNanos()).reduce((_, b) -> b),
        series.before());
    assertEquals(
        all.stream().filter(s -> s.nanos() >= selection.toNanos()).findFirst(), series.after());
    assertEquals(
        inside.stream().reduce((_, b) -> b),
        steps.stream().map(CounterSeries.Step::last).reduce((_, b) -> b));
    assertEquals(
        inside.stream().mapToDouble(CounterSample::value).min(),
        steps.stream().mapToDouble(CounterSeries.Step::least).min());
    assertEquals(
        inside.stream().mapToDouble(CounterSample::value).max(),
        steps.stream().mapToDouble(CounterSeries.Step::most).max());
  }

  @Test
  public void aCounterGridHasTheMeanLevelOrRateOfEachCell() {
    for (int trial = 0; trial < 10; trial++) {
      int counter = random.nextInt(RandomRun.COUNTERS);
      Selection selection = anySelection();
      int pixels = 1 + random.nextInt(12);
      CounterGrid grid = trace.counterGrid(counter, selection, pixels, 1 + random.nextInt(6));
      assertEquals(
          selection.locations().stream()
              .filter(location -> !samples(location, counter).isEmpty())
              .toList(),
          IntStream.range(0, grid.height())
              .boxed()
              .flatMap(row -> grid.locations(row).stream())
              .toList());
      double width = (double) (selection.toNanos() - selection.fromNanos()) / pixels;
      for (int row = 0; row < grid.height(); row++) {
        List<List<Replay.Step>> lines =
            grid.locations(row).stream().map(location -> samples(location, counter)).toList();
        for (int pixel = 0; pixel < pixels; pixel++) {
          double left = pixel * width;
          double[] means =
              lines.stream()
                  .mapToDouble(line -> mean(line, selection.fromNanos(), left, left + width))
                  .filter(Double::isFinite)
                  .toArray();
          double slack = 1e-6 * (1 + Arrays.stream(means).map(Math::abs).sum());
          assertEquals(
              Arrays.stream(means).average().orElse(Double.NaN), grid.value(row, pixel), slack);
          assertEquals(Arrays.stream(means).max().orElse(Double.NaN), grid.peak(row, pixel), slack);
        }
      }
    }
  }

  private List<Replay.Step> samples(int location, int counter) {
    return replay.steps.get(location).stream()
        .filter(step -> step.item().kind() == EventKind.COUNTER && step.item().subject() == counter)
        .toList();
  }

  /** A value holds until the next or the trace's end. A growth spreads over the time before it. */
  private double mean(List<Replay.Step> samples, long origin, double left, double right) {
    boolean isRate = samples.get(0).item().subject() == RandomRun.ACCUMULATING;
    long past =
        1
            + replay.steps.stream()
                .filter(steps -> !steps.isEmpty())
                .mapToLong(steps -> steps.getLast().ticks())
                .max()
                .orElseThrow();
    double area = 0;
    double covered = 0;
    for (int i = 0; i < samples.size() - (isRate ? 1 : 0); i++) {
      double from = replay.exactNanos(samples.get(i).ticks()) - origin;
      double to =
          replay.exactNanos(i + 1 < samples.size() ? samples.get(i + 1).ticks() : past) - origin;
      double overlap = Math.max(0, Math.min(to, right) - Math.max(from, left));
      double part = to > from ? overlap / (to - from) : left <= from && from < right ? 1 : 0;
      long value = samples.get(i).item().value();
      area += isRate ? 1e9 * (samples.get(i + 1).item().value() - value) * part : value * overlap;
      covered += overlap;
    }
    return area / covered;
  }

  @Test
  public void marksAreTheFirstOfEachKindInEachPixel() {
    Map<EventKind, Mark.Kind> marked =
        Map.of(
            EventKind.MARKER,
            Mark.Kind.MARKER,
            EventKind.PUT,
            Mark.Kind.PUT,
            EventKind.IO,
            Mark.Kind.IO);
    for (int trial = 0; trial < 10; trial++) {
      Selection selection = anySelection();
      int pixels = 1 + random.nextInt(random.nextBoolean() ? 4 : 300);
      Set<Mark.Kind> kinds =
          random.nextBoolean() ? Set.of(Mark.Kind.values()) : Set.of(Mark.Kind.PUT, Mark.Kind.IO);
      Set<Integer> hiddenTypes = random.nextBoolean() ? Set.of() : Set.of(EventKind.IO.ordinal());
      Map<List<Object>, Mark> first = new LinkedHashMap<>();
      for (int location : selection.locations()) {
        int pixel = 0;
        for (Replay.Step step : replay.steps.get(location)) {
          Mark.Kind kind = marked.get(step.item().kind());
          int type = step.item().kind().ordinal();
          if (kind != null
              && kinds.contains(kind)
              && !hiddenTypes.contains(type)
              && replay.isIn(step.ticks(), selection)) {
            long nanos = replay.nanos(step.ticks());
            while (selection.border(pixel + 1, pixels) <= nanos) {
              pixel++;
            }
            OptionalInt peer =
                kind == Mark.Kind.PUT
                    ? OptionalInt.of((int) step.item().request())
                    : OptionalInt.empty();
            first.putIfAbsent(
                List.of(location, pixel, kind),
                new Mark(location, kind, type, nanos, nanos, peer, OptionalLong.empty()));
          }
        }
      }
      assertEquals(
          List.copyOf(first.values()),
          trace
              .hiding(new Hidden(Set.of(), hiddenTypes, Set.of()))
              .marks(selection, pixels, kinds));
    }
  }

  private record Row(long nanos, int location, int type, int region, String argument) {}

  @Test
  public void anyPageOfEventsIsInTheOrderOfTime() {
    List<Row> all = new ArrayList<>();
    for (int location = 0; location < run.locations.size(); location++) {
      for (Replay.Step step : replay.steps.get(location)) {
        boolean hasArgument = step.item().kind() == EventKind.ENTER && step.item().value() != 0;
        String argument = hasArgument ? Long.toString(step.item().value()) : "";
        all.add(
            new Row(
                replay.nanos(step.ticks()),
                location,
                step.item().kind().ordinal(),
                step.region(),
                argument));
      }
    }
    all.sort(Comparator.comparingLong(Row::nanos));
    assertEquals(all.size(), trace.info().events());
    for (int trial = 0; trial < 20; trial++) {
      int first = random.nextInt(all.size() + 1);
      assertEquals(
          all.subList(first, Math.min(all.size(), first + 300)),
          trace.events(first, 300).stream().map(RecordsPropertyTest::row).toList());
      long nanos = anyInstant();
      assertEquals(
          all.stream().filter(row -> row.nanos() < nanos).count(), trace.eventsBefore(nanos));
    }
  }

  private static Row row(Event event) {
    String argument =
        event.fields().stream()
            .filter(field -> "argument".equals(field.name()))
            .map(Event.Field::value)
            .collect(Collectors.joining());
    return new Row(event.nanos(), event.location(), event.type(), event.region(), argument);
  }
}
