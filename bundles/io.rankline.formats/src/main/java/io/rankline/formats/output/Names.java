package io.rankline.formats.output;

import io.rankline.model.Definitions;
import io.rankline.model.EventType;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.RecordStream;
import io.rankline.model.ValueType;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Fits names to a format with a limit on their length, and keeps different ones different. */
public final class Names {
  private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Cntrl}\\u0085\\u2028\\u2029]+");

  private final Map<String, String> given = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastNumbers = new HashMap<>();
  private final Losses losses;

  /** Counts each name that it changes. */
  public Names(Losses losses) {
    this.losses = losses;
  }

  /** The name to write: one line of at most so many bytes, and never empty. */
  public String fit(String name, int mostBytes) {
    String known = given.get(name);
    if (known != null) {
      return known;
    }
    String line = oneLine(name);
    String first = cut(line.isEmpty() ? "unnamed" : line, mostBytes).strip();
    String fitted = first;
    while (!taken.add(fitted)) {
      String number = "_" + (lastNumbers.merge(first, 1, Integer::sum) + 1);
      fitted = cut(first, mostBytes - number.length()) + number;
    }
    losses.add(Loss.Kind.NAMES, fitted.equals(name) ? 0 : 1);
    given.put(name, fitted);
    return fitted;
  }

  /** A text with each run of blanks and control characters as one blank, and none at its ends. */
  public static String oneLine(String text) {
    return BLANKS.matcher(text).replaceAll(" ").strip();
  }

  /** The whole characters of a text that fit so many bytes of UTF-8. */
  public static String cut(String text, int mostBytes) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    if (bytes.length <= mostBytes) {
      return text;
    }
    int end = mostBytes;
    while (end > 0 && (bytes[end] & 0xc0) == 0x80) {
      end--;
    }
    return new String(bytes, 0, end, StandardCharsets.UTF_8);
  }

  /** The recorded fields of an event in words, such as "bytes=8 id=3". */
  public static String describeFields(RecordStream event, Definitions definitions) {
    List<EventType.Field> names = definitions.eventTypes().get(event.type()).fields();
    StringJoiner words = new StringJoiner(" ");
    long[] values = event.fields();
    for (int i = 0; i < Math.min(values.length, names.size()); i++) {
      ValueType type = names.get(i).type();
      if (type.isRecorded(values[i])) {
        words.add(names.get(i).name() + "=" + type.describe(values[i], definitions));
      }
    }
    return words.toString();
  }
}
