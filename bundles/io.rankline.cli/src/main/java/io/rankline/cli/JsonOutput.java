package io.rankline.cli;

import com.google.gson.stream.JsonWriter;
import io.rankline.analysis.Event;
import io.rankline.render.Printable;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Results as one JSON object. Names arrive unchanged, yet escaped if a terminal would obey them.
 */
final class JsonOutput {
  private JsonOutput() {}

  static void print(Result result, Writer out) throws IOException {
    StringWriter text = new StringWriter();
    JsonWriter json = new JsonWriter(text);
    json.setIndent("  ");
    json.beginObject();
    members(json, result.facts().columns(), result.facts().rows().get(0));
    for (Table table : result.tables()) {
      json.name(table.key()).beginArray();
      for (List<@Nullable Object> row : table.rows()) {
        members(json.beginObject(), table.columns(), row);
        json.endObject();
      }
      json.endArray();
    }
    json.endObject();

    // JSON itself lets DEL, the C1 controls and the marks that reorder text pass.
    for (char unit : text.toString().toCharArray()) {
      if (unit > '~' && Printable.acts(unit)) {
        out.write("\\u" + HexFormat.of().toHexDigits(unit));
      } else {
        out.write(unit);
      }
    }
    out.write('\n');
  }

  private static void members(JsonWriter json, List<Column> columns, List<@Nullable Object> values)
      throws IOException {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).isForPrograms()) {
        value(json.name(columns.get(i).key()), values.get(i));
      }
    }
  }

  private static void value(JsonWriter json, @Nullable Object value) throws IOException {
    if (value instanceof Number number) {
      json.value(number);
    } else if (value instanceof Boolean flag) {
      json.value(flag);
    } else if (value instanceof Map<?, ?> members) {
      json.beginObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        value(json.name(String.valueOf(member.getKey())), member.getValue());
      }
      json.endObject();
    } else if (value instanceof EventsCommand.Fields fields) {
      json.beginObject();
      for (Event.Field field : fields.fields()) {
        json.name(field.name()).value(field.value());
      }
      json.endObject();
    } else {
      json.value(value == null ? null : value.toString());
    }
  }
}
