package io.rankline.analysis;

import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.formats.color.X11Colors;
import io.rankline.model.Definitions;
import io.rankline.model.EventKind;
import io.rankline.model.Location;
import io.rankline.model.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** A trace's definitions as Upshot numbers and names them, with the changes made to them. */
final class LogfileDefinitions {
  private static final String MESSAGE_COLOR = "black";

  /**
   * All changes to definitions.
   *
   * @param colorNames the names under which the legend's colours were given
   * @param tags the new tag for a recorded one
   */
  record Changes(
      LegendEdits legend,
      Map<LegendKey, String> colorNames,
      Map<LegendKey, String> bitmaps,
      Map<Long, Long> tags) {
    static final Changes NONE = new Changes(LegendEdits.NONE, Map.of(), Map.of(), Map.of());

    Conversion applyTo(Conversion conversion) {
      return new Conversion(
          conversion.output(),
          conversion.cut(),
          legend,
          conversion.replaces(),
          new Conversion.Details(colorNames, bitmaps, tags));
    }
  }

  private final Definitions definitions;
  private final List<List<Integer>> processes;
  private final int[] processOfLocation;
  private final List<Integer> eventTypes = new ArrayList<>();
  private final int[] eventOfType;
  private Changes changes = Changes.NONE;

  LogfileDefinitions(Definitions definitions, List<Long> eventsByType) {
    this.definitions = definitions;
    List<Location> locations = definitions.locations();
    SortedMap<Integer, List<Integer>> ranks = new TreeMap<>();
    for (int i = 0; i < locations.size(); i++) {
      ranks.computeIfAbsent(locations.get(i).rank(), _ -> new ArrayList<>()).add(i);
    }
    processes = List.copyOf(ranks.values());
    processOfLocation = new int[locations.size()];
    for (int process = 0; process < processes.size(); process++) {
      for (int location : processes.get(process)) {
        processOfLocation[location] = process;
      }
    }
    // The trace's own types come first, and then those that all formats share.
    int types = definitions.eventTypes().size();
    int standard = EventKind.values().length;
    eventOfType = new int[types];
    for (int i = 0; i < types; i++) {
      int type = (i + standard) % types;
      EventKind kind = definitions.eventTypes().get(type).kind();
      boolean occurs = type < eventsByType.size() && eventsByType.get(type) > 0;
      if (kind == EventKind.MARKER
          ? occurs || type >= standard
          : occurs && !isUpshots() && Mark.Kind.of(kind).isPresent()) {
        eventOfType[type] = eventTypes.size();
        eventTypes.add(type);
      }
    }
  }

  /** Whether this is a log that Upshot itself reads, and on which it sets the standard. */
  boolean isUpshots() {
    return definitions.format().equals("alog");
  }

  BitSet loneEventTypes() {
    BitSet types = new BitSet();
    eventTypes.forEach(types::set);
    return types;
  }

  int processCount() {
    return processes.size();
  }

  List<Integer> locationsOf(int process) {
    return processes.get(process);
  }

  int processOf(int location) {
    return processOfLocation[location];
  }

  int eventCount() {
    return eventTypes.size();
  }

  int eventOf(int type) {
    return eventOfType[type];
  }

  synchronized Changes changes() {
    return changes;
  }

  synchronized void setLegend(LegendEdits legend) {
    changes = new Changes(legend, changes.colorNames, changes.bitmaps, changes.tags);
  }

  String processName(int process) {
    Location first = firstLocation(process);
    return changes().legend.name(LegendKey.of(first), recordedName(first));
  }

  synchronized void setProcessName(int process, String name) {
    Location first = firstLocation(process);
    rename(LegendKey.of(first), name, recordedName(first));
  }

  private Location firstLocation(int process) {
    return definitions.locations().get(processes.get(process).get(0));
  }

  /** The reader makes up names for what a log leaves unnamed. Upshot does not. */
  private String recordedName(Location location) {
    boolean unnamed = isUpshots() && location.process().equals("Process " + location.rank());
    return unnamed ? Integer.toString(location.rank()) : location.process();
  }

  String eventName(int event) {
    return changes().legend.name(eventKey(event), recordedEventName(event));
  }

  synchronized void setEventName(int event, String name) {
    rename(eventKey(event), name, recordedEventName(event));
  }

  private LegendKey eventKey(int event) {
    return LegendKey.of(definitions.eventTypes().get(eventTypes.get(event)));
  }

  private String recordedEventName(int event) {
    String name = definitions.eventTypes().get(eventTypes.get(event)).name();
    return isUpshots() && name.matches("event -?\\d+|constant") ? "" : name;
  }

  synchronized Logfile.StateDefinition state(int type) {
    Region region = definitions.regions().get(type);
    LegendKey key = LegendKey.of(region);
    Logfile.StateDefinition recorded = recorded(region);
    return new Logfile.StateDefinition(
        changes.legend.name(key, recorded.name()),
        colorName(key, recorded.color()),
        changes.bitmaps.getOrDefault(key, recorded.bitmap()));
  }

  synchronized void setState(int type, Logfile.StateDefinition wanted) {
    Region region = definitions.regions().get(type);
    LegendKey key = LegendKey.of(region);
    Logfile.StateDefinition recorded = recorded(region);
    if (!wanted.bitmap().equals(recorded.bitmap()) && !wanted.bitmap().matches("\\w{0,12}")) {
      throw new IllegalArgumentException(
          "a bitmap's name is one word of up to 12 letters, unlike '" + wanted.bitmap() + "'");
    }
    recolor(key, wanted.color(), recorded.color());
    rename(key, wanted.name(), recorded.name());
    String bitmap = wanted.bitmap().isEmpty() ? recorded.bitmap() : wanted.bitmap();
    changes =
        new Changes(
            changes.legend,
            changes.colorNames,
            with(changes.bitmaps, key, bitmap, recorded.bitmap()),
            changes.tags);
  }

  private static Logfile.StateDefinition recorded(Region region) {
    String[] style = Arrays.copyOf(region.style().split(":", 2), 2);
    boolean onlyNumbers = style[0].isEmpty() && region.color() != Definitions.NO_COLOR;
    return new Logfile.StateDefinition(
        region.name(),
        onlyNumbers ? hexadecimal(region.color()) : style[0],
        Objects.toString(style[1], ""));
  }

  synchronized Logfile.MessageDefinition message(long recordedTag) {
    LegendKey key = LegendKey.ofTag(recordedTag);
    return new Logfile.MessageDefinition(
        changes.legend.name(key, ""),
        Source.recorded(changes.tags.getOrDefault(recordedTag, recordedTag)),
        colorName(key, MESSAGE_COLOR));
  }

  synchronized void setMessage(
      long recordedTag, Logfile.MessageDefinition wanted, LongPredicate isRecorded) {
    OptionalLong tag = wanted.tag();
    if (tag.isPresent()
        && tag.getAsLong() != recordedTag
        && tag.getAsLong() >>> Integer.SIZE - 1 != 0) {
      throw new IllegalArgumentException(
          "a tag lies between 0 and 2^31 - 1, unlike " + tag.getAsLong());
    }
    // Two types under one tag would be written as one, whose messages could pair up differently.
    long next = tag.orElse(recordedTag);
    if (next != changes.tags.getOrDefault(recordedTag, recordedTag)
        && (changes.tags.containsValue(next)
            || (isRecorded.test(next) && !changes.tags.containsKey(next)))) {
      throw new IllegalArgumentException("another type of message has the tag " + next);
    }
    LegendKey key = LegendKey.ofTag(recordedTag);
    recolor(key, wanted.color(), MESSAGE_COLOR);
    rename(key, wanted.name(), "");
    changes =
        new Changes(
            changes.legend,
            changes.colorNames,
            changes.bitmaps,
            with(changes.tags, recordedTag, next, recordedTag));
  }

  private void rename(LegendKey key, String name, String recorded) {
    setLegend(changes.legend.rename(key, name.equals(recorded) ? "" : name));
  }

  private void recolor(LegendKey key, String name, String recorded) {
    String color = name.isBlank() ? recorded : name;
    LegendEdits legend = changes.legend.resetColor(key);
    if (!color.equals(recorded)) {
      if (X11Colors.rgb(color) == Definitions.NO_COLOR) {
        throw new IllegalArgumentException("'" + color + "' is neither an X11 colour nor #rrggbb");
      }
      legend = legend.recolor(List.of(key), X11Colors.rgb(color));
    }
    changes =
        new Changes(
            legend, with(changes.colorNames, key, color, recorded), changes.bitmaps, changes.tags);
  }

  private String colorName(LegendKey key, String recorded) {
    int color = changes.legend.color(key, Definitions.NO_COLOR);
    String given = changes.colorNames.getOrDefault(key, "");
    return color == Definitions.NO_COLOR
        ? recorded
        : X11Colors.rgb(given) == color ? given : hexadecimal(color);
  }

  private static String hexadecimal(int color) {
    return "#" + HexFormat.of().toHexDigits(color, 6);
  }

  /** A value that is as recorded is no change. */
  private static <K, V> Map<K, V> with(Map<K, V> map, K key, V value, V recorded) {
    Map<K, V> changed = new HashMap<>(map);
    changed.put(key, value);
    changed.remove(key, recorded);
    return changed;
  }
}
