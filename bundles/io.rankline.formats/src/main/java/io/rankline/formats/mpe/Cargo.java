package io.rankline.formats.mpe;

import io.rankline.formats.input.ByteWindow;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Unpacks the bytes that an event carries, by a format such as {@code step=%d who=%s}. Each value
 * becomes an attribute, named by the text before it. Values are big-endian in every file, and their
 * array has {@link ByteWindow#SLACK} after them.
 */
public final class Cargo {
  private static final Pattern VALUE = Pattern.compile("%([hdlxXeEs])");
  private static final Pattern AROUND_A_NAME = Pattern.compile("^[\\s,;]++|(?<![\\s=:])[\\s=:]++$");
  private static final int TAKEN = -1;

  private final List<String> names = new ArrayList<>();
  private final int[] labels;
  private final String letters;
  private final int textLabel;

  /** A whole number at a fixed place in the cargo. */
  public record Field(int offset, int size) {
    /** The number in a cargo of this length; {@link EventSink#UNKNOWN} if absent or negative. */
    public long in(byte[] cargo, int length) {
      return size == 0 || offset + size > length
          ? EventSink.UNKNOWN
          : Math.max(EventSink.UNKNOWN, signed(cargo, offset, size));
    }
  }

  /** Values with these type letters, and the text that stands before each. */
  public Cargo(List<String> texts, String letters, DefinitionsBuilder definitions) {
    this.letters = letters;
    textLabel = definitions.label("text");
    labels = new int[letters.length()];
    for (int i = 0; i < labels.length; i++) {
      String name = i < texts.size() ? AROUND_A_NAME.matcher(texts.get(i)).replaceAll("") : "";
      names.add(name);
      labels[i] = definitions.label(name.isEmpty() ? "value " + (i + 1) : name);
    }
  }

  /** The cargo that a format describes. */
  public static Cargo of(String format, DefinitionsBuilder definitions) {
    List<String> texts = new ArrayList<>();
    StringBuilder letters = new StringBuilder();
    int from = 0;
    for (Matcher value = VALUE.matcher(format); value.find(); from = value.end()) {
      texts.add(format.substring(from, value.start()));
      letters.append(value.group(1));
    }
    return new Cargo(texts, letters.toString(), definitions);
  }

  /** Takes a whole number out of the attributes, for the caller to read. */
  public Field take(String name) {
    int offset = 0;
    for (int i = 0; i < labels.length && letters.charAt(i) != 's'; i++) {
      int size = sizeOf(letters.charAt(i));
      if (names.get(i).equals(name) && "hdl".indexOf(letters.charAt(i)) >= 0) {
        labels[i] = TAKEN;
        return new Field(offset, size);
      }
      offset += size;
    }
    return new Field(0, 0);
  }

  /** Hands on the values between two indices, as far as they fit. With no format, they are text. */
  public void unpack(byte[] bytes, int from, int to, EventSink sink, long ticks) {
    if (labels.length == 0) {
      plainText(bytes, from, to, sink, ticks);
    }
    int at = from;
    for (int i = 0; i < labels.length && at + sizeOf(letters.charAt(i)) <= to; i++) {
      char letter = letters.charAt(i);
      long value = signed(bytes, at, sizeOf(letter));
      at += sizeOf(letter);
      if (letter == 's') {
        int end = Math.min(at + (char) value, to);
        text(bytes, at, textEnd(bytes, at, end), sink, ticks, labels[i]);
        at = end;
      } else if (labels[i] != TAKEN) {
        number(sink, ticks, labels[i], letter, value);
      }
    }
  }

  private static long signed(byte[] bytes, int at, int size) {
    return Long.reverseBytes(ByteWindow.littleEndian(bytes, at)) >> Long.SIZE - Byte.SIZE * size;
  }

  private static int sizeOf(char letter) {
    return switch (letter) {
      case 'h', 's' -> Short.BYTES;
      case 'd', 'x', 'e' -> Integer.BYTES;
      default -> Long.BYTES;
    };
  }

  private static void number(EventSink sink, long ticks, int label, char letter, long value) {
    switch (letter) {
      case 'h', 'd', 'l' -> sink.attribute(ticks, label, ValueType.SIGNED, value);
      case 'x' -> sink.attribute(ticks, label, ValueType.UNSIGNED, value & 0xffffffffL);
      case 'e' ->
          sink.attribute(
              ticks,
              label,
              ValueType.DOUBLE,
              Double.doubleToRawLongBits(Float.intBitsToFloat((int) value)));
      case 'E' -> sink.attribute(ticks, label, ValueType.DOUBLE, value);
      default -> sink.attribute(ticks, label, ValueType.UNSIGNED, value);
    }
  }

  private void plainText(byte[] bytes, int from, int to, EventSink sink, long ticks) {
    int end = textEnd(bytes, from, to);
    for (int at = from; at < end; at++) {
      if ((bytes[at] & 0xff) < '\t') {
        return;
      }
    }
    text(bytes, from, end, sink, ticks, textLabel);
  }

  private static int textEnd(byte[] bytes, int from, int to) {
    int end = from;
    while (end < to && bytes[end] != 0) {
      end++;
    }
    return end;
  }

  private static void text(byte[] bytes, int from, int to, EventSink sink, long ticks, int label) {
    if (to > from) {
      sink.text(ticks, label, bytes, from, to - from);
    }
  }
}
