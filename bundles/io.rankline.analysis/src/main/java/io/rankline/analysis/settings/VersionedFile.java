package io.rankline.analysis.settings;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A kind of JSON file that holds what a user typed.
 *
 * @param kind such as "legend"
 * @param version the one that is written, and the newest that is read
 */
record VersionedFile<T>(String kind, int version, BiFunction<Fields, Path, T> reader) {
  private static final long MOST_BYTES = 64 << 20;

  private String format() {
    return "rankline-" + kind;
  }

  T read(Path file) throws TraceException {
    try {
      if (Files.size(file) > MOST_BYTES) {
        throw new TraceException(
            file,
            "is too large to be a Rankline "
                + kind
                + ", whose limit is "
                + (MOST_BYTES >> 20)
                + " MiB");
      }
      JsonElement json = JsonParser.parseString(Files.readString(file, StandardCharsets.UTF_8));
      if (!(json instanceof JsonObject object)
          || !new JsonPrimitive(format()).equals(object.get("format"))) {
        throw new TraceException(file, "is no Rankline " + kind + ", or is damaged");
      }
      Fields fields = new Fields(object);
      if (fields.whole("version") > version) {
        throw new TraceException(
            file,
            "was saved by a newer Rankline: it has version "
                + fields.whole("version")
                + ", and this release reads up to "
                + version);
      }
      return reader.apply(fields, file);
    } catch (JsonParseException | CharacterCodingException notJson) {
      Matcher place =
          Pattern.compile(" at line \\d+ column \\d+")
              .matcher(String.valueOf(notJson.getMessage()));
      throw new TraceException(
          file, "is damaged: it is not JSON in UTF-8" + (place.find() ? place.group() : ""));
    } catch (IllegalArgumentException wrong) {
      throw new TraceException(file, "is damaged: " + wrong.getMessage());
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
  }

  /** An object with the members that every file of this kind begins with. */
  JsonObject begin() {
    JsonObject json = new JsonObject();
    json.addProperty("format", format());
    json.addProperty("version", version);
    return json;
  }

  /** Replaces the file in one step, so that a crash leaves the old or the new one. */
  void write(Path file, JsonObject json) throws TraceException {
    String text =
        new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(json) + "\n";
    Replacement.replace(
        file,
        draft -> {
          Files.writeString(draft, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
          if (Files.size(draft) > MOST_BYTES) {
            throw new IOException(
                "a Rankline " + kind + " holds at most " + (MOST_BYTES >> 20) + " MiB");
          }
        });
  }

  /** The same, and makes the file's folder if that is missing. */
  void writeWithFolder(Path file, JsonObject json) throws TraceException {
    try {
      Files.createDirectories(file.resolveSibling(""));
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
    write(file, json);
  }
}
