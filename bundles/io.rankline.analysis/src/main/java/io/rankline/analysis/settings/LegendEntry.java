package io.rankline.analysis.settings;

import io.rankline.analysis.Mark;
import io.rankline.analysis.MessageScope;
import io.rankline.analysis.Trace;
import io.rankline.model.Definitions;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Region;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One line of the legend.
 *
 * @param recordedName what it is called without edits
 * @param index of the region, of the event type, or of the process's first location; -1 for a tag
 */
public record LegendEntry(LegendKey key, String recordedName, int index) {
  /** Some programs give each message a tag of its own. */
  private static final int MOST_TAGS = 1000;

  /**
   * All regions, the event types that make marks, the lowest 1,000 tags, and the processes. It
   * decodes all messages, so keep the list, and ask it of a trace that hides nothing.
   */
  public static List<LegendEntry> allOf(Trace trace) {
    Definitions definitions = trace.definitions();
    Map<LegendKey, LegendEntry> entries = new LinkedHashMap<>();
    Consumer<LegendEntry> add = entry -> entries.putIfAbsent(entry.key, entry);
    for (int i = 0; i < definitions.regions().size(); i++) {
      Region region = definitions.regions().get(i);
      add.accept(new LegendEntry(LegendKey.of(region), region.name(), i));
    }
    List<Long> events = trace.info().eventsByType();
    for (int i = 0; i < Math.min(events.size(), definitions.eventTypes().size()); i++) {
      EventType type = definitions.eventTypes().get(i);
      if (events.get(i) > 0 && Mark.Kind.of(type.kind()).isPresent()) {
        add.accept(new LegendEntry(LegendKey.of(type), type.name(), i));
      }
    }
    for (long tag : trace.messageTags(MessageScope.touching(trace.everything()), MOST_TAGS)) {
      add.accept(
          new LegendEntry(
              LegendKey.ofTag(tag), tag == EventSink.UNKNOWN ? "No tag" : "Tag " + tag, -1));
    }
    for (int i = 0; i < definitions.locations().size(); i++) {
      Location location = definitions.locations().get(i);
      add.accept(new LegendEntry(LegendKey.of(location), location.process(), i));
    }
    return List.copyOf(entries.values());
  }
}
