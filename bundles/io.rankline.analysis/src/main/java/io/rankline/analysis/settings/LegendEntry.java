package io.rankline.analysis.settings;

import io.rankline.analysis.Hidden;
import io.rankline.analysis.Mark;
import io.rankline.analysis.MessageScope;
import io.rankline.analysis.Profile;
import io.rankline.analysis.Trace;
import io.rankline.model.EventSink;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Region;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
   * The entries of one kind, hidden or not: the regions, those with the most time first; the event
   * types that make marks; the lowest 1,000 tags, for which it decodes all messages; or the
   * processes.
   */
  public static List<LegendEntry> allOf(Trace trace, LegendKey.Kind kind) {
    Trace whole = trace.hiding(Hidden.NOTHING);
    Stream<LegendEntry> entries =
        switch (kind) {
          case REGION -> regions(whole);
          case EVENT_TYPE -> eventTypes(whole);
          case MESSAGE_TAG -> tags(whole);
          case PROCESS -> processes(whole.definitions().locations());
        };
    Map<LegendKey, LegendEntry> firsts = new LinkedHashMap<>();
    entries.forEachOrdered(entry -> firsts.putIfAbsent(entry.key, entry));
    return List.copyOf(firsts.values());
  }

  private static Stream<LegendEntry> regions(Trace trace) {
    List<Region> regions = trace.definitions().regions();
    return IntStream.concat(
            trace.profile(trace.everything()).regions().stream().mapToInt(Profile.Row::index),
            IntStream.range(0, regions.size()))
        .mapToObj(i -> new LegendEntry(LegendKey.of(regions.get(i)), regions.get(i).name(), i));
  }

  private static Stream<LegendEntry> eventTypes(Trace trace) {
    List<EventType> types = trace.definitions().eventTypes();
    List<Long> events = trace.info().eventsByType();
    return IntStream.range(0, Math.min(events.size(), types.size()))
        .filter(i -> events.get(i) > 0 && Mark.Kind.of(types.get(i).kind()).isPresent())
        .mapToObj(i -> new LegendEntry(LegendKey.of(types.get(i)), types.get(i).name(), i));
  }

  private static Stream<LegendEntry> tags(Trace trace) {
    return trace.messageTags(MessageScope.touching(trace.everything()), MOST_TAGS).stream()
        .map(tag ->
            new LegendEntry(
                LegendKey.ofTag(tag), tag == EventSink.UNKNOWN ? "No tag" : "Tag " + tag, -1));
  }

  private static Stream<LegendEntry> processes(List<Location> all) {
    return IntStream.range(0, all.size())
        .mapToObj(i -> new LegendEntry(LegendKey.of(all.get(i)), all.get(i).process(), i));
  }
}
