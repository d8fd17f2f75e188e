package io.rankline.analysis.settings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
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

  /** Whether any of them holds a number. A filter can have a range for every other rank. */
  static IntPredicate anyOf(List<NumberRange> ranges) {
    // By the first number of each range without gaps: how far it or an earlier one reaches.
    NavigableMap<Integer, Integer> reaches = new TreeMap<>();
    List<NumberRange> strided = new ArrayList<>();
    int reach = 0;
    for (NumberRange range :
        ranges.stream().sorted(Comparator.comparingInt(NumberRange::first)).toList()) {
      if (range.stride == 1) {
        reach = Math.max(reach, range.last);
        reaches.put(range.first, reach);
      } else {
        strided.add(range);
      }
    }
    return number -> {
      Map.Entry<Integer, Integer> below = reaches.floorEntry(number);
      return (below != null && number <= below.getValue())
          || strided.stream().anyMatch(range -> range.holds(number));
    };
  }

  boolean holds(int number) {
    return number >= first && number <= last && (number - first) % stride == 0;
  }
}
