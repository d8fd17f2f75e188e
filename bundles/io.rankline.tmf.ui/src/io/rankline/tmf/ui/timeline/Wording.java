package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Mark;
import io.rankline.analysis.Message;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.Theme;
import io.rankline.tmf.ui.common.ViewState;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Calls, messages and marks in words, for tooltips and for the details.
 *
 * @param offsetNanos the trace's time offset, which the time axis shows too
 */
public record Wording(Styles styles, long offsetNanos) {
  /** For a trace as it is shown now. */
  public static Wording of(ViewState state, Theme theme) {
    return new Wording(state.styles(theme), state.source().timeBase().offsetNanos());
  }

  /** What an item is called. */
  public String title(Item item) {
    if (item instanceof Item.OfCall call) {
      return styles.regionName(call.placed().call().region());
    }
    if (item instanceof Item.OfMessage sent) {
      String name = styles.messageName(sent.message());
      return name.isEmpty() ? "Message" : "Message: " + name;
    }
    Mark mark = ((Item.OfMark) item).mark();
    return mark.kind() == Mark.Kind.COLLECTIVE
        ? "Collective operation"
        : styles.eventName(mark.type());
  }

  /** What is known of an item without a query, by name. */
  public Map<String, String> facts(Item item) {
    Map<String, String> facts = new LinkedHashMap<>();
    if (item instanceof Item.OfMessage sent) {
      addFacts(sent.message(), facts);
      return facts;
    }
    facts.put("On", styles.locationName(item.location()));
    if (item instanceof Item.OfCall || item.toNanos() > item.fromNanos()) {
      facts.put("Duration", Texts.duration(item.toNanos() - item.fromNanos()));
      facts.put("Start", instant(item.fromNanos()));
      facts.put("End", instant(item.toNanos()));
    } else {
      facts.put("Time", instant(item.fromNanos()));
    }
    if (item instanceof Item.OfMark marked) {
      Mark mark = marked.mark();
      String role =
          mark.kind() == Mark.Kind.COLLECTIVE
              ? "Root"
              : mark.kind() == Mark.Kind.GET ? "From" : "To";
      mark.peer().ifPresent(peer -> facts.put(role, styles.locationName(peer)));
      mark.bytes().ifPresent(bytes -> facts.put("Size", Units.bytes(bytes)));
    }
    return facts;
  }

  private void addFacts(Message message, Map<String, String> facts) {
    long nanos = message.receiveNanos() - message.sendNanos();
    facts.put("From", styles.locationName(message.sender()));
    facts.put("To", styles.locationName(message.receiver()));
    facts.put("Size", Texts.ifRecorded(message.bytes(), Units::bytes));
    facts.put("Tag", Texts.ifRecorded(message.tag(), Long::toString));
    facts.put(
        "Duration",
        nanos < 0
            ? "arrives " + Texts.duration(-nanos) + " before it is sent"
            : Texts.duration(nanos));
    facts.put(
        "Rate",
        nanos > 0 && message.bytes().isPresent()
            ? Units.bytes(Math.round(message.bytes().getAsLong() * 1e9 / nanos)) + "/s"
            : "unknown");
  }

  /** An instant as the time axis counts it, to the nanosecond. */
  public String instant(long nanos) {
    long shown = nanos + offsetNanos;
    return Units.instant(shown, Math.abs(shown), 1);
  }
}
