package io.rankline.tmf.ui.common;

import io.rankline.analysis.Message;
import io.rankline.analysis.settings.LegendEdits;
import io.rankline.analysis.settings.LegendEntry;
import io.rankline.analysis.settings.LegendKey;
import io.rankline.model.Definitions;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.render.Look;
import io.rankline.render.Palette;
import io.rankline.render.Printable;
import java.util.OptionalInt;

/**
 * The names and colours to show, with the legend's edits, for one theme. Names are printable, and
 * colours are 0xRRGGBB. Those of the kinds are in {@link Palette}. Any thread may ask.
 */
public final class Styles implements Look {
  private final Definitions definitions;
  private final LegendEdits edits;
  private final Theme theme;
  private final int[] regionColors;

  Styles(Definitions definitions, LegendEdits edits, Theme theme) {
    this.definitions = definitions;
    this.edits = edits;
    this.theme = theme;
    regionColors =
        definitions.regions().stream()
            .mapToInt(
                region -> edits.color(LegendKey.of(region), Palette.of(region, theme.background())))
            .toArray();
  }

  /** The colours of all that is not data. */
  public Theme theme() {
    return theme;
  }

  @Override
  public int paper() {
    return theme.background();
  }

  @Override
  public int ink() {
    return theme.ink();
  }

  @Override
  public int faintInk() {
    return theme.faintInk();
  }

  @Override
  public int kindColor(RegionKind kind) {
    return Palette.of(kind);
  }

  @Override
  public boolean hasOwnColor(int index) {
    Region region = definitions.regions().get(index);
    return region.color() != Definitions.NO_COLOR
        || edits.of(LegendKey.of(region)).color().isPresent();
  }

  @Override
  public int locationColor(int location) {
    return processColor(location).orElse(theme.ink());
  }

  /** What the indices refer to. */
  public Definitions definitions() {
    return definitions;
  }

  @Override
  public String regionName(int index) {
    Region region = definitions.regions().get(index);
    return name(LegendKey.of(region), region.name());
  }

  /** It is quick enough to ask for each pixel. */
  @Override
  public int regionColor(int index) {
    return regionColors[index];
  }

  /** The name of a type of event. */
  public String eventName(int index) {
    EventType type = definitions.eventTypes().get(index);
    return name(LegendKey.of(type), type.name());
  }

  /** The colour of the marks of a type of event. */
  public int eventColor(int index) {
    EventType type = definitions.eventTypes().get(index);
    return edits.color(
        LegendKey.of(type),
        type.color() == Definitions.NO_COLOR
            ? theme.ink()
            : Palette.visibleOn(type.color(), theme.background()));
  }

  @Override
  public int messageColor(Message message) {
    return edits.color(LegendKey.of(message), theme.ink());
  }

  /** The name that the user has given to messages with this one's tag; else empty. */
  public String messageName(Message message) {
    return name(LegendKey.of(message), "");
  }

  /** The name of the process that a location belongs to. */
  public String processName(int location) {
    Location place = definitions.locations().get(location);
    return name(LegendKey.of(place), place.process());
  }

  /** The colour that the user has given to a location's process, for its label and its lines. */
  public OptionalInt processColor(int location) {
    return edits.of(LegendKey.of(definitions.locations().get(location))).color();
  }

  @Override
  public String locationName(int location) {
    Location place = definitions.locations().get(location);
    return processName(location) + Printable.of(place.label().substring(place.process().length()));
  }

  /** The edits that are applied. */
  public LegendEdits edits() {
    return edits;
  }

  /** The name of a line of the legend. */
  public String name(LegendEntry entry) {
    return name(entry.key(), entry.recordedName());
  }

  /** The colour of a line of the legend. */
  public int color(LegendEntry entry) {
    return switch (entry.key().kind()) {
      case REGION -> regionColor(entry.index());
      case EVENT_TYPE -> eventColor(entry.index());
      case MESSAGE_TAG, PROCESS -> edits.color(entry.key(), theme.ink());
    };
  }

  private String name(LegendKey key, String recorded) {
    return Printable.of(edits.name(key, recorded));
  }
}
