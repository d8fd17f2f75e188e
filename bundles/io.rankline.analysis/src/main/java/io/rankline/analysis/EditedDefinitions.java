package io.rankline.analysis;

import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.model.Communicator;
import io.rankline.model.Definitions;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Makes the definitions of a converted trace. Only locations change their indices. */
final class EditedDefinitions {
  private EditedDefinitions() {}

  static Definitions of(Definitions all, Cut cut, Conversion conversion, long ticksPerSecond) {
    LegendEdits edits = conversion.edits();
    return new Definitions(
        all.format(),
        ticksPerSecond,
        locations(all, cut, edits),
        all.regions().stream().map(region -> region(region, edits, conversion.details())).toList(),
        all.counters(),
        communicators(all, cut),
        all.contexts(),
        all.eventTypes().stream().map(type -> eventType(type, edits)).toList(),
        all.labels(),
        all.unrecorded(),
        all.properties());
  }

  private static List<Location> locations(Definitions all, Cut cut, LegendEdits edits) {
    List<Location> rows = new ArrayList<>();
    for (int row = 0; row < cut.size(); row++) {
      Location old = all.locations().get(cut.location(row));
      boolean follows = row > 0 && old.thread() > 0 && rows.get(row - 1).rank() == old.rank();
      rows.add(
          new Location(
              old.id(),
              old.name(),
              edits.name(LegendKey.of(old), old.process()),
              old.node(),
              old.kind(),
              old.rank(),
              follows ? rows.get(row - 1).thread() + 1 : 0,
              cut.endpointRow(old.endpoint()),
              true));
    }
    return rows;
  }

  private static Region region(Region old, LegendEdits edits, Conversion.Details details) {
    LegendKey key = LegendKey.of(old);
    String[] style = old.style().split(":", 2);
    String color = details.colorNames().getOrDefault(key, style[0]);
    String bitmap = details.bitmaps().getOrDefault(key, style.length > 1 ? style[1] : "");
    return new Region(
        old.id(),
        edits.name(key, old.name()),
        old.group(),
        old.kind(),
        old.source(),
        edits.color(key, old.color()),
        color.isEmpty() && bitmap.isEmpty() ? "" : color + ":" + bitmap);
  }

  private static EventType eventType(EventType old, LegendEdits edits) {
    LegendKey key = LegendKey.of(old);
    return new EventType(
        edits.name(key, old.name()), old.kind(), old.fields(), edits.color(key, old.color()));
  }

  private static List<Communicator> communicators(Definitions all, Cut cut) {
    if (cut.size() == all.locations().size()) {
      return all.communicators();
    }
    Map<List<Integer>, List<Integer>> kept = new HashMap<>();
    Function<List<Integer>, List<Integer>> rows =
        members -> members.stream().map(cut::row).filter(row -> row >= 0).toList();
    return all.communicators().stream()
        .map(old ->
            new Communicator(
                old.id(),
                old.name(),
                kept.computeIfAbsent(old.members(), rows),
                kept.computeIfAbsent(old.remoteMembers(), rows)))
        .toList();
  }

  /** The tags with a name or a colour, which no format has a place for. */
  static long tagEdits(LegendEdits edits) {
    return edits.edits().keySet().stream()
        .filter(key -> key.kind() == LegendKey.Kind.MESSAGE_TAG)
        .map(edits::of)
        .filter(edit -> edit.name().isPresent() || edit.color().isPresent())
        .count();
  }
}
