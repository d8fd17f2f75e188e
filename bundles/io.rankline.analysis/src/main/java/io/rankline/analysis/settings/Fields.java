package io.rankline.analysis.settings;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * The members of a JSON object. One that is missing or of another type is a fault that names it.
 */
record Fields(JsonObject json) {
  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  boolean has(String name) {
    return json.has(name);
  }

  String text(String name) {
    return primitive(name, JsonPrimitive::isString, "text").getAsString();
  }

  boolean flag(String name) {
    return primitive(name, JsonPrimitive::isBoolean, "true or false").getAsBoolean();
  }

  double real(String name) {
    return primitive(name, JsonPrimitive::isNumber, "a number").getAsDouble();
  }

  long whole(String name) {
    return Long.parseLong(
        primitive(name, value -> value.getAsString().matches("-?\\d{1,19}"), "a whole number")
            .getAsString());
  }

  int color(String name) {
    String text =
        primitive(name, value -> value.getAsString().matches("#\\p{XDigit}{6}"), "such as #1f77b4")
            .getAsString();
    return HexFormat.fromHexDigits(text, 1, text.length());
  }

  <E extends Enum<E>> E choice(String name, E[] choices) {
    return Arrays.stream(choices)
        .filter(choice -> word(choice).equalsIgnoreCase(text(name)))
        .findFirst()
        .orElseThrow(
            () -> wrong(name, "one of " + Arrays.stream(choices).map(Fields::word).toList()));
  }

  Fields object(String name) {
    if (json.get(name) instanceof JsonObject object) {
      return new Fields(object);
    }
    throw wrong(name, "an object");
  }

  List<Fields> objects(String name) {
    if (json.get(name) instanceof JsonArray list
        && list.asList().stream().allMatch(JsonElement::isJsonObject)) {
      return list.asList().stream().map(item -> new Fields(item.getAsJsonObject())).toList();
    }
    throw wrong(name, "a list of objects");
  }

  private JsonPrimitive primitive(String name, Predicate<JsonPrimitive> fits, String expected) {
    if (json.get(name) instanceof JsonPrimitive value && fits.test(value)) {
      return value;
    }
    throw wrong(name, expected);
  }

  private static IllegalArgumentException wrong(String name, String expected) {
    return new IllegalArgumentException("\"" + name + "\" must be " + expected);
  }
}
