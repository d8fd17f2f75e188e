package io.rankline.analysis.settings;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.rankline.analysis.Clock;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A {@link Session} as JSON. */
final class SessionFile {
  private static final VersionedFile<Session> FILE =
      new VersionedFile<>("session", 1, SessionFile::session);

  private SessionFile() {}

  static Session read(Path file) throws TraceException {
    return FILE.read(file);
  }

  static void write(Session session, Path file) throws TraceException {
    if (file.toFile().length() > 0) {
      try {
        read(file);
      } catch (TraceException foreign) {
        throw new TraceException(
            file, "is not replaced, as it is no session that this release can read");
      }
    }
    JsonObject json = FILE.begin();
    json.addProperty("name", session.name());
    json.addProperty("active", session.active());
    json.add("traces", list(session.traces(), trace -> json(trace, folderOf(file))));
    FILE.write(file, json);
  }

  private static Path folderOf(Path file) {
    return file.toAbsolutePath().normalize().resolveSibling("");
  }

  private static <T> JsonArray list(Collection<T> items, Function<T, JsonObject> json) {
    JsonArray list = new JsonArray();
    items.forEach(item -> list.add(json.apply(item)));
    return list;
  }

  private static JsonObject json(Session.OpenTrace trace, Path folder) {
    Path file = trace.file().toAbsolutePath().normalize();
    Path near = Objects.equals(file.getRoot(), folder.getRoot()) ? folder.relativize(file) : file;
    JsonObject json = new JsonObject();
    json.addProperty("path", near.toString().replace(folder.getFileSystem().getSeparator(), "/"));
    json.addProperty("saved_at", file.toString());
    json.add("zoom", json(trace.zoom()));
    trace.selection().ifPresent(range -> json.add("selection", json(range)));
    json.add("filter", list(trace.filter().rules(), SessionFile::json));
    json.add("clocks", list(new TreeMap<>(trace.clocks()).entrySet(), SessionFile::json));
    json.add("legend", trace.legend().toJson());
    JsonObject views = new JsonObject();
    new TreeMap<>(trace.views()).forEach(views::addProperty);
    json.add("views", views);
    return json;
  }

  private static JsonObject json(Session.Range range) {
    JsonObject json = new JsonObject();
    json.addProperty("from_ns", range.fromNanos());
    json.addProperty("to_ns", range.toNanos());
    return json;
  }

  private static JsonObject json(RankFilter.Rule rule) {
    JsonObject json = new JsonObject();
    json.addProperty("shows", rule.shows());
    json.addProperty("syntax", Fields.word(rule.syntax()));
    json.addProperty("text", rule.text());
    return json;
  }

  private static JsonObject json(Map.Entry<Long, Clock> clock) {
    JsonObject json = new JsonObject();
    json.addProperty("location", clock.getKey());
    json.add("pieces", list(clock.getValue().pieces(), SessionFile::json));
    return json;
  }

  private static JsonObject json(Clock.Piece piece) {
    JsonObject json = new JsonObject();
    json.addProperty("recorded_ns", piece.recordedNanos());
    json.addProperty("shown_ns", piece.shownNanos());
    json.addProperty("slope", piece.slope());
    return json;
  }

  private static Session session(Fields json, Path file) {
    List<Session.OpenTrace> traces =
        json.objects("traces").stream().map(trace -> trace(trace, folderOf(file))).toList();
    int active = Math.clamp(json.whole("active"), -1, Integer.MAX_VALUE);
    return new Session(json.text("name"), traces, active);
  }

  private static Session.OpenTrace trace(Fields json, Path folder) {
    Map<Long, Clock> clocks = new HashMap<>();
    for (Fields clock : json.objects("clocks")) {
      clocks.put(
          clock.whole("location"),
          Clock.of(clock.objects("pieces").stream().map(SessionFile::piece).toList()));
    }
    Fields views = json.object("views");
    return new Session.OpenTrace(
        file(json, folder),
        range(json.object("zoom")),
        json.has("selection") ? Optional.of(range(json.object("selection"))) : Optional.empty(),
        new RankFilter(json.objects("filter").stream().map(SessionFile::rule).toList()),
        clocks,
        LegendEdits.from(json.objects("legend")),
        views.json().keySet().stream().collect(Collectors.toMap(name -> name, views::text)));
  }

  private static Path file(Fields json, Path folder) {
    if (RemotePath.parse(json.text("saved_at")) instanceof RemotePath remote) {
      return remote;
    }
    // The session may have moved with its traces, or alone on a file system that both users see.
    Path near = folder.resolve(json.text("path")).normalize();
    Path far = folder.resolve(json.text("saved_at"));
    return Files.exists(near) || !Files.exists(far) ? near : far;
  }

  private static Session.Range range(Fields json) {
    return new Session.Range(json.whole("from_ns"), json.whole("to_ns"));
  }

  private static RankFilter.Rule rule(Fields json) {
    return new RankFilter.Rule(
        json.flag("shows"), json.choice("syntax", RankFilter.Syntax.values()), json.text("text"));
  }

  private static Clock.Piece piece(Fields json) {
    return new Clock.Piece(json.real("recorded_ns"), json.real("shown_ns"), json.real("slope"));
  }
}
