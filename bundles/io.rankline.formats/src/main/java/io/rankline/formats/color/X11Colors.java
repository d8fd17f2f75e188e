package io.rankline.formats.color;

import io.rankline.model.Definitions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The colours of the X Window System, whose green, gray, maroon and purple are not those of CSS.
 */
public final class X11Colors {
  private static final Properties BY_NAME = load();
  private static final Pattern HEXADECIMAL = Pattern.compile("#([0-9a-f]{3}){1,4}");

  /** Only writers need this. */
  private static final class Reverse {
    static final Map<Integer, String> NAMES =
        BY_NAME.stringPropertyNames().stream()
            .sorted(Comparator.comparingInt(String::length).thenComparing(name -> name))
            .collect(Collectors.toMap(X11Colors::rgb, name -> name, (first, _) -> first));
  }

  private X11Colors() {}

  private static Properties load() {
    Properties table = new Properties();
    try (InputStream in =
        Objects.requireNonNull(X11Colors.class.getResourceAsStream("x11.properties"))) {
      table.load(in);
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    return table;
  }

  /** The shortest name of a colour, or else its digits, as in {@code #ff8001}. */
  static String nameOf(int rgb) {
    return Reverse.NAMES.getOrDefault(rgb, "#" + HexFormat.of().toHexDigits(rgb, 6));
  }

  /**
   * A colour such as {@code SkyBlue}, {@code navy blue} or {@code #ff8000} as 0xRRGGBB; {@link
   * Definitions#NO_COLOR} if X11 has none of that name.
   */
  public static int rgb(String name) {
    String plain = name.replace(" ", "").toLowerCase(Locale.ROOT);
    if (HEXADECIMAL.matcher(plain).matches()) {
      int digits = plain.length() / 3;
      int rgb = 0;
      for (int start = 1; start < plain.length(); start += digits) {
        // X11 takes the digits for the highest bits, however many there are.
        rgb = rgb << 8 | Integer.parseInt(plain, start, start + digits, 16) << 8 >> 4 * digits;
      }
      return rgb;
    }
    String value = BY_NAME.getProperty(plain);
    return value == null ? Definitions.NO_COLOR : Integer.parseInt(value, 16);
  }
}
