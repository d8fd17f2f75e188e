package io.rankline.analysis.settings;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what a user types. The message of an {@code IllegalArgumentException} is for the user, and
 * goes on from the name of the option or field.
 */
public final class TypedValues {
  /** About 30 years, which leaves room for sums of times in a {@code long}. */
  private static final long LARGEST_NANOS = 1_000_000_000_000_000_000L;

  private static final double LARGEST_FACTOR = 1000;
  private static final String NUMBER = "(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d{1,2})?";
  private static final Pattern TIME =
      Pattern.compile("([-+]?" + NUMBER + ") *(ns|[uµμ]s|ms|s|min|h|)");

  private TypedValues() {}

  /** Seconds, or a number with a unit. */
  public static long nanos(String text) {
    Matcher match = TIME.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!match.matches()) {
      throw new IllegalArgumentException(
          "needs a time such as 1.5, 250ms or 40us, not '" + text + "'");
    }
    long unit =
        switch (match.group(2)) {
          case "ns" -> 1;
          case "ms" -> 1_000_000;
          case "s", "" -> 1_000_000_000;
          case "min" -> 60_000_000_000L;
          case "h" -> 3_600_000_000_000L;
          default -> 1_000;
        };
    BigDecimal nanos = new BigDecimal(match.group(1)).multiply(BigDecimal.valueOf(unit));
    if (nanos.abs().compareTo(BigDecimal.valueOf(LARGEST_NANOS)) > 0) {
      throw new IllegalArgumentException("cannot be " + text + ", which is more than 30 years");
    }
    return nanos.setScale(0, RoundingMode.HALF_UP).longValueExact();
  }

  /** The factor of a clock's skew. */
  public static double factor(String text) {
    String number = text.strip().toLowerCase(Locale.ROOT);
    double factor = number.matches(NUMBER) ? Double.parseDouble(number) : 0;
    if (factor < 1 / LARGEST_FACTOR || factor > LARGEST_FACTOR) {
      throw new IllegalArgumentException("needs a factor from 0.001 to 1000, not '" + text + "'");
    }
    return factor;
  }
}
