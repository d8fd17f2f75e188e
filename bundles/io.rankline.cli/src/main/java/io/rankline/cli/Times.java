package io.rankline.cli;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as a user types them: seconds, or a number with a unit. */
final class Times {
  /** About 30 years, which leaves room for sums of times in a {@code long}. */
  static final long LARGEST_NANOS = 1_000_000_000_000_000_000L;

  private static final Pattern TIME =
      Pattern.compile(
          "([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d{1,2})?) *(ns|[uµμ]s|ms|s|min|h|)");

  private Times() {}

  static long nanos(String option, String text) throws UsageException {
    Matcher match = TIME.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!match.matches()) {
      throw new UsageException(
          option + " needs a time such as 1.5, 250ms or 40us, not '" + text + "'");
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
      throw new UsageException(option + ": " + text + " is more than 30 years");
    }
    return nanos.setScale(0, RoundingMode.HALF_UP).longValueExact();
  }
}
