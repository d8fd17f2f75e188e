package io.rankline.render;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Numbers for people, the same in every locale. They do without {@code java.text} and {@code
 * Formatter}, whose locale data would slow each start of the command line.
 */
public final class Units {
  private static final String[] TIMES = {"ns", "µs", "ms", "s"};
  private static final String[] SIZES = {"B", "kB", "MB", "GB", "TB", "PB"};

  private static final String[] PREFIXES = {"", "k", "M", "G", "T", "P", "E"};

  private Units() {}

  /** A count such as "1,234,567". */
  public static String count(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int i = digits.length() - 3; i > (count < 0 ? 1 : 0); i -= 3) {
      digits.insert(i, ',');
    }
    return digits.toString();
  }

  /** A count with its noun, such as "1 rank" or "4,096 ranks". */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** A length of time to four digits, such as "12.50 ms". */
  public static String seconds(double seconds) {
    return seconds == 0 ? "0 s" : scaled(BigDecimal.valueOf(seconds).movePointRight(9), 4, TIMES);
  }

  /** A size to three digits, such as "1.25 MB". */
  public static String bytes(long bytes) {
    return scaled(BigDecimal.valueOf(bytes), 3, SIZES);
  }

  /** Any finite number to at most four digits, such as "0.25", "640" or "1.25 G". */
  public static String quantity(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(4));
    int unit = value == 0 ? 0 : unitOf(rounded, PREFIXES);
    BigDecimal shown = rounded.movePointLeft(3 * unit).stripTrailingZeros();
    boolean plain = shown.precision() - shown.scale() <= 4;
    return ((plain && shown.scale() < 9 ? shown.toPlainString() : shown.toString())
            + " "
            + PREFIXES[unit])
        .strip();
  }

  /** A share from 0 to 1, such as "12.5%". Only nothing at all is "0.0%". */
  public static String percent(double share) {
    long permille = Math.round(share * 1000);
    return permille == 0 && share > 0 ? "<0.1%" : permille / 10 + "." + permille % 10 + "%";
  }

  /**
   * An instant on an axis, such as "1.250 s".
   *
   * @param largestNanos the axis's largest magnitude, which chooses the unit
   * @param stepNanos the distance that must show, which chooses the digits
   */
  public static String instant(long nanos, long largestNanos, long stepNanos) {
    int unit = unitOf(BigDecimal.valueOf(largestNanos), TIMES);
    int decimals = Math.max(0, 3 * unit - Long.toString(stepNanos).length() + 1);
    BigDecimal value = BigDecimal.valueOf(nanos, 3 * unit).setScale(decimals, RoundingMode.HALF_UP);
    return value.toPlainString() + " " + TIMES[unit];
  }

  private static String scaled(BigDecimal amount, int digits, String[] units) {
    BigDecimal rounded = amount.round(new MathContext(digits));
    int unit = unitOf(rounded, units);
    BigDecimal value = rounded.movePointLeft(3 * unit);
    int decimals = unit == 0 ? 0 : Math.max(0, digits - value.precision() + value.scale());
    BigDecimal shown = amount.movePointLeft(3 * unit).setScale(decimals, RoundingMode.HALF_UP);
    return shown.toPlainString() + " " + units[unit];
  }

  private static int unitOf(BigDecimal amount, String[] units) {
    return Math.clamp((amount.precision() - amount.scale() - 1) / 3, 0, units.length - 1);
  }
}
