package io.rankline.formats.clog2;

import io.rankline.formats.mpe.BlockRecords;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventSink;
import io.rankline.model.ValueType;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Unpacks the bytes that an event carries, by a format such as {@code step=%d who=%s}. Each value
 * becomes an attribute, named by the text before it. Values are big-endian in every file.
 */
final class Cargo {
  static final int BYTES = 32;

  private static final Pattern VALUE = Pattern.compile("(.*?)%([hdlxXeEs])", Pattern.DOTALL);

  private final int[] labels;
  private final String letters;

  Cargo(String format, DefinitionsBuilder definitions) {
    IntArrayList names = new IntArrayList();
    StringBuilder types = new StringBuilder();
    for (Matcher value = VALUE.matcher(format); value.find(); ) {
      String name = value.group(1).replaceAll("^[\\s,;]+|[\\s=:]+$", "");
      names.add(definitions.label(name.isEmpty() ? "value " + (names.size() + 1) : name));
      types.append(value.group(2));
    }
    labels = names.toIntArray();
    letters = types.toString();
  }

  boolean hasValues() {
    return labels.length > 0;
  }

  /** Hands on the values at an offset in the record, as far as they fit into the cargo. */
  void unpack(BlockRecords in, int offset, EventSink sink, long ticks) {
    int at = offset;
    int end = offset + BYTES;
    for (int i = 0; i < labels.length; i++) {
      char letter = letters.charAt(i);
      int size = sizeOf(letter);
      if (at + size > end) {
        return;
      }
      long bits = 0;
      for (int last = at + size; at < last; at++) {
        bits = bits << Byte.SIZE | in.byteAt(at);
      }
      if (letter == 's') {
        int length = (int) Math.min(bits, end - at);
        in.textTo(sink, ticks, labels[i], at, in.textLength(at, length));
        at += length;
      } else {
        number(sink, ticks, labels[i], letter, bits);
      }
    }
  }

  private static int sizeOf(char letter) {
    return switch (letter) {
      case 'h', 's' -> Short.BYTES;
      case 'd', 'x', 'e' -> Integer.BYTES;
      default -> Long.BYTES;
    };
  }

  private static void number(EventSink sink, long ticks, int label, char letter, long bits) {
    switch (letter) {
      case 'h' -> sink.attribute(ticks, label, ValueType.SIGNED, (short) bits);
      case 'd' -> sink.attribute(ticks, label, ValueType.SIGNED, (int) bits);
      case 'l' -> sink.attribute(ticks, label, ValueType.SIGNED, bits);
      case 'e' ->
          sink.attribute(
              ticks,
              label,
              ValueType.DOUBLE,
              Double.doubleToRawLongBits(Float.intBitsToFloat((int) bits)));
      case 'E' -> sink.attribute(ticks, label, ValueType.DOUBLE, bits);
      default -> sink.attribute(ticks, label, ValueType.UNSIGNED, bits);
    }
  }

  /** Hands on cargo that has no format, if it is text. */
  static void plainText(BlockRecords in, int offset, EventSink sink, long ticks, int label) {
    int length = in.textLength(offset, BYTES);
    for (int i = 0; i < length; i++) {
      if (in.byteAt(offset + i) < '\t') {
        return;
      }
    }
    in.textTo(sink, ticks, label, offset, length);
  }
}
