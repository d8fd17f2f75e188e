package io.rankline.tests.readers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Arrows;
import io.rankline.analysis.Event;
import io.rankline.analysis.Message;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Region;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What an opened trace holds, as short lines to compare. Times are microseconds. */
public final class Facts {
  private static final int ALL = 1_000_000;

  private Facts() {}

  private static String micros(double nanos) {
    return BigDecimal.valueOf(Math.round(nanos), 3).stripTrailingZeros().toPlainString();
  }

  /** "name calls inclusive exclusive" for each region, by name. */
  public static List<String> profile(Trace trace) {
    return trace.profile(trace.everything()).regions().stream()
        .map(row ->
            row.name()
                + " "
                + row.calls().orElse(-1)
                + " "
                + micros(row.inclusiveSeconds() * 1e9)
                + " "
                + micros(row.exclusiveSeconds() * 1e9))
        .sorted()
        .toList();
  }

  /** All messages, by receiver and then by the time of the receive. */
  public static List<Message> messages(Trace trace) {
    return trace.arrows(trace.everything(), ALL).arrows().stream()
        .map(Arrows.Arrow::message)
        .sorted(Comparator.comparingInt(Message::receiver).thenComparingLong(Message::receiveNanos))
        .toList();
  }

  /** "sender@time>receiver@time tag bytes" for each message, in the same order. */
  public static List<String> arrows(Trace trace) {
    return messages(trace).stream()
        .map(m ->
            m.sender()
                + "@"
                + micros(m.sendNanos())
                + ">"
                + m.receiver()
                + "@"
                + micros(m.receiveNanos())
                + " "
                + m.tag().orElse(-1)
                + " "
                + m.bytes().orElse(-1))
        .toList();
  }

  /** "location@time type field=value ..." for each event; a call has its region after the type. */
  public static List<String> events(Trace trace) {
    Definitions definitions = trace.definitions();
    List<String> lines = new ArrayList<>();
    for (Event event : trace.events(0, (int) trace.info().events())) {
      EventType type = definitions.eventTypes().get(event.type());
      StringBuilder line =
          new StringBuilder(event.location() + "@" + micros(event.nanos()) + " " + type.name());
      if (type.kind() == EventKind.ENTER || type.kind() == EventKind.LEAVE) {
        line.append(' ')
            .append(event.region() < 0 ? "?" : definitions.regions().get(event.region()).name());
      }
      event.fields().stream()
          .map(field -> " " + field.name() + "=" + field.value())
          .sorted()
          .forEach(line::append);
      lines.add(line.toString());
    }
    return lines;
  }

  /** "kind count" for each kind of damage. */
  public static List<String> problems(Trace trace) {
    return trace.info().problems().stream()
        .map(problem -> problem.kind().id() + " " + problem.count())
        .toList();
  }

  /** The label of each location. */
  public static List<String> rows(Trace trace) {
    return trace.definitions().locations().stream().map(Location::label).toList();
  }

  /** The region of a name. */
  public static Region region(Trace trace, String name) {
    return trace.definitions().regions().stream()
        .filter(region -> region.name().equals(name))
        .findAny()
        .orElseThrow();
  }

  /** The type of event of a name. */
  public static EventType eventType(Trace trace, String name) {
    return trace.definitions().eventTypes().stream()
        .filter(type -> type.name().equals(name))
        .findAny()
        .orElseThrow();
  }

  /** Asks what holds of any trace, however damaged. */
  public static void assertConsistent(Trace trace) {
    Selection all = trace.everything();
    assertTrue(trace.profile(all).regions().stream().allMatch(row -> row.exclusiveSeconds() >= 0));
    assertEquals(all.locations().size(), trace.timeline(all, 100).size());
    assertEquals(trace.info().messages().orElse(0), trace.arrows(all, 100).messages());
    assertEquals(trace.info().events(), events(trace).size());
  }
}
