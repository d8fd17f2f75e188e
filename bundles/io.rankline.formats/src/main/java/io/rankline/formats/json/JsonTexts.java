package io.rankline.formats.json;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.EventType;
import io.rankline.model.Location;
import io.rankline.model.RecordStream;
import io.rankline.model.ValueType;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The pieces of JSON that say what an event is, each made once. */
final class JsonTexts {
  private final Definitions definitions;

  private final byte[][] communicators;

  JsonTexts(Definitions definitions) {
    this.definitions = definitions;
    communicators =
        definitions.communicators().stream()
            .map(one -> bytes(quote(one.name())))
            .toArray(byte[][]::new);
  }

  static String quote(String text) {
    return new JsonPrimitive(text).toString();
  }

  static byte[] bytes(String json) {
    return json.getBytes(StandardCharsets.UTF_8);
  }

  /** The start of an event, up to its name. */
  static String head(char phase, String category, String name) {
    return ",\n{\"ph\":\"" + phase + "\",\"cat\":" + quote(category) + ",\"name\":" + quote(name);
  }

  /** The start of a call of each region. */
  byte[][] calls() {
    return definitions.regions().stream()
        .map(region -> bytes(head('X', region.group(), region.name())))
        .toArray(byte[][]::new);
  }

  /** A communicator's name as a JSON string. */
  byte[] communicator(int index) {
    return communicators[index];
  }

  /** The member "args" with an event's fields and attributes; empty if it has none. */
  String arguments(List<EventType.Field> names, long[] values, List<RecordStream.Attribute> more) {
    JsonObject arguments = new JsonObject();
    for (int i = 0; i < Math.min(values.length, names.size()); i++) {
      if (names.get(i).type().isRecorded(values[i])) {
        add(arguments, names.get(i).name(), value(names.get(i).type(), values[i]));
      }
    }
    for (RecordStream.Attribute attribute : more) {
      String text = attribute.text();
      add(
          arguments,
          definitions.labels().get(attribute.label()),
          text != null ? new JsonPrimitive(text) : value(attribute.type(), attribute.bits()));
    }
    return arguments.size() == 0 ? "" : ",\"args\":" + arguments;
  }

  private static void add(JsonObject arguments, String name, JsonPrimitive value) {
    arguments.add(arguments.has(name) ? name + " " + (arguments.size() + 1) : name, value);
  }

  private JsonPrimitive value(ValueType type, long bits) {
    if (type == ValueType.SIGNED
        || (bits >= 0 && (type == ValueType.NUMBER || type == ValueType.UNSIGNED))) {
      return new JsonPrimitive(bits);
    }
    return type == ValueType.DOUBLE && Double.isFinite(Double.longBitsToDouble(bits))
        ? new JsonPrimitive(Double.longBitsToDouble(bits))
        : new JsonPrimitive(type.describe(bits, definitions));
  }

  /** The start of a sample, and the text before its value. Viewers keep counters by process. */
  byte[] counter(int index, Location location) {
    Counter counter = definitions.counters().get(index);
    String thread = location.thread() == 0 ? "" : " [" + location.thread() + "]";
    String unit = counter.unit().isBlank() ? "value" : counter.unit();
    return bytes(head('C', "counter", counter.name() + thread) + ",\"args\":{" + quote(unit) + ":");
  }
}
