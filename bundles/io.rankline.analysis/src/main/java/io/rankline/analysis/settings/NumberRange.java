package io.rankline.analysis.settings;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Ranks or threads: every {@code stride}-th number from the first up to the last. */
record NumberRange(int first, int last, int stride) {
  static final NumberRange ALL = new NumberRange(0, Integer.MAX_VALUE, 1);

  private static final Pattern SYNTAX =
      Pattern.compile("(\\d{0,9})\\s*(?:([-:])\\s*(\\d{0,9})\\s*(?::\\s*(\\d{0,9}))?)?");

  /** Reads "4", "0-63:2", "all", or "min:max:stride", of which each part may be left out. */
  static Optional<NumberRange> parse(String text) {
    String range = text.strip();
    if (range.isEmpty() || range.equalsIgnoreCase("all") || range.equals("*")) {
      return Optional.of(ALL);
    }
    Matcher match = SYNTAX.matcher(range);
    if (!match.matches() || range.startsWith("-")) {
      return Optional.empty();
    }
    int first = number(match.group(1), 0);
    int last = match.group(2) == null ? first : number(match.group(3), Integer.MAX_VALUE);
    int stride = number(match.group(4), 1);
    return last < first || stride == 0
        ? Optional.empty()
        : Optional.of(new NumberRange(first, last, stride));
  }

  private static int number(@Nullable String digits, int missing) {
    return digits == null || digits.isEmpty() ? missing : Integer.parseInt(digits);
  }

  boolean holds(int number) {
    return number >= first && number <= last && (number - first) % stride == 0;
  }
}
