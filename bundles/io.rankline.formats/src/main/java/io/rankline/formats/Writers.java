package io.rankline.formats;

import io.rankline.formats.alog.AlogWriter;
import io.rankline.formats.json.JsonWriter;
import io.rankline.formats.otf.OtfWriter;
import io.rankline.formats.otf2.Otf2Writer;
import io.rankline.formats.slog.SlogWriter;
import io.rankline.model.TraceWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The formats that Rankline writes. */
public final class Writers {
  /** Each is named by its id. */
  public static final List<TraceWriter> ALL =
      List.of(
          new Otf2Writer(), new OtfWriter(), new AlogWriter(), new SlogWriter(), new JsonWriter());

  private Writers() {}

  /** The writer that a file's ending names, in either case. */
  public static Optional<TraceWriter> of(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return ALL.stream().filter(writer -> name.matches("(?s).+\\." + writer.id())).findFirst();
  }
}
