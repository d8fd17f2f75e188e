package io.rankline.analysis.settings;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.rankline.analysis.Hidden;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.Definitions;
import io.rankline.model.Location;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a user has renamed, recoloured and hidden in one trace. Each change gives a new object. */
public record LegendEdits(Map<LegendKey, Edit> edits) {
  /** All as recorded. */
  public static final LegendEdits NONE = new LegendEdits(Map.of());

  /**
   * The changes to one entry.
   *
   * @param color as 0xRRGGBB
   */
  public record Edit(Optional<String> name, OptionalInt color, boolean hidden) {
    /** No change. */
    public static final Edit NONE = new Edit(Optional.empty(), OptionalInt.empty(), false);
  }

  /** Keeps a copy of the edits that change something. */
  public LegendEdits {
    Map<LegendKey, Edit> changes = new HashMap<>(edits);
    changes.values().removeIf(Edit.NONE::equals);
    edits = Map.copyOf(changes);
  }

  /** The changes to an entry. */
  public Edit of(LegendKey key) {
    return edits.getOrDefault(key, Edit.NONE);
  }

  /** The name to show for an entry. */
  public String name(LegendKey key, String recorded) {
    return of(key).name.orElse(recorded);
  }

  /** The colour to show for an entry. */
  public int color(LegendKey key, int usual) {
    return of(key).color.orElse(usual);
  }

  /** With another name for an entry. A blank one brings back the recorded name. */
  public LegendEdits rename(LegendKey key, String name) {
    return change(List.of(key), edit -> new Edit(given(name), edit.color, edit.hidden));
  }

  private static Optional<String> given(String name) {
    return Optional.of(name.strip()).filter(text -> !text.isEmpty());
  }

  /** With another colour, as 0xRRGGBB, for some entries. */
  public LegendEdits recolor(Collection<LegendKey> keys, int color) {
    return change(keys, edit -> new Edit(edit.name, OptionalInt.of(color & 0xffffff), edit.hidden));
  }

  /** With an entry in its usual colour. */
  public LegendEdits resetColor(LegendKey key) {
    return change(List.of(key), edit -> new Edit(edit.name, OptionalInt.empty(), edit.hidden));
  }

  /** With some entries hidden, or shown again. */
  public LegendEdits hide(Collection<LegendKey> keys, boolean hidden) {
    return change(keys, edit -> new Edit(edit.name, edit.color, hidden));
  }

  /** With some entries as recorded. */
  public LegendEdits reset(Collection<LegendKey> keys) {
    return change(keys, _ -> Edit.NONE);
  }

  private LegendEdits change(Collection<LegendKey> keys, UnaryOperator<Edit> change) {
    Map<LegendKey, Edit> changed = new HashMap<>(edits);
    keys.forEach(key -> changed.put(key, change.apply(of(key))));
    return new LegendEdits(changed);
  }

  /** These edits, with all that differs between two others made as in the later. */
  LegendEdits follow(LegendEdits earlier, LegendEdits later) {
    Map<LegendKey, Edit> changed = new HashMap<>(edits);
    Stream.concat(earlier.edits.keySet().stream(), later.edits.keySet().stream())
        .filter(key -> !earlier.of(key).equals(later.of(key)))
        .forEach(key -> changed.put(key, later.of(key)));
    return new LegendEdits(changed);
  }

  /** The entries whose recorded or given name matches a {@link NameSearch}. */
  public List<LegendEntry> search(List<LegendEntry> entries, String text) {
    Predicate<String> matches = NameSearch.of(text);
    return entries.stream()
        .filter(entry ->
            matches.test(entry.recordedName()) || of(entry.key()).name.filter(matches).isPresent())
        .toList();
  }

  /** The hidden regions, event types and tags, for {@link Trace#hiding}. */
  public Hidden hidden(Definitions definitions) {
    Set<Long> tags =
        edits.keySet().stream()
            .filter(key -> key.kind() == LegendKey.Kind.MESSAGE_TAG && of(key).hidden)
            .map(key -> Long.valueOf(key.id()))
            .collect(Collectors.toSet());
    return new Hidden(
        hidden(definitions.regions(), LegendKey::of),
        hidden(definitions.eventTypes(), LegendKey::of),
        tags);
  }

  /** The selection without the locations of hidden processes. */
  public Selection apply(Selection selection, List<Location> locations) {
    Set<Integer> hidden = hidden(locations, LegendKey::of);
    return selection.on(
        selection.locations().stream().filter(index -> !hidden.contains(index)).toList());
  }

  private <T> Set<Integer> hidden(List<T> all, Function<T, LegendKey> key) {
    return IntStream.range(0, all.size())
        .filter(i -> of(key.apply(all.get(i))).hidden)
        .boxed()
        .collect(Collectors.toSet());
  }

  JsonArray toJson() {
    JsonArray list = new JsonArray();
    edits.keySet().stream()
        .sorted(Comparator.comparing(LegendKey::kind).thenComparing(LegendKey::id))
        .forEach(key -> {
          JsonObject json = new JsonObject();
          json.addProperty("kind", Fields.word(key.kind()));
          json.addProperty("id", key.id());
          of(key).name.ifPresent(name -> json.addProperty("name", name));
          of(key)
              .color
              .ifPresent(
                  color -> json.addProperty("color", "#" + HexFormat.of().toHexDigits(color, 6)));
          if (of(key).hidden) {
            json.addProperty("hidden", true);
          }
          list.add(json);
        });
    return list;
  }

  static LegendEdits from(List<Fields> list) {
    Map<LegendKey, Edit> edits = new HashMap<>();
    for (Fields json : list) {
      edits.put(
          new LegendKey(json.choice("kind", LegendKey.Kind.values()), json.text("id")),
          new Edit(
              json.has("name") ? given(json.text("name")) : Optional.empty(),
              json.has("color") ? OptionalInt.of(json.color("color")) : OptionalInt.empty(),
              json.has("hidden") && json.flag("hidden")));
    }
    return new LegendEdits(edits);
  }
}
