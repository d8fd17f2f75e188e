package io.rankline.analysis.diagnosis;

import io.rankline.model.Location;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Figures as sentences want them: rounded to what matters, and the same in every locale. */
final class Words {
  private static final List<String> UNITS = List.of("ns", "µs", "ms", "s");
  private static final int MOST_RANGES = 4;

  private Words() {}

  /** A time to three digits, such as "812 ms". */
  static String nanos(double nanos) {
    BigDecimal rounded = new BigDecimal(Math.round(nanos)).round(new MathContext(3));
    int unit = Math.min(UNITS.size() - 1, (rounded.precision() - rounded.scale() - 1) / 3);
    String digits = rounded.movePointLeft(3 * unit).stripTrailingZeros().toPlainString();
    return digits + " " + (rounded.signum() == 0 ? "s" : UNITS.get(unit));
  }

  static String seconds(double seconds) {
    return nanos(seconds * 1e9);
  }

  /** A share in whole percents, such as "42%". */
  static String percent(double share) {
    long whole = Math.round(100 * share);
    return whole == 0 && share > 0
        ? "under 1%"
        : whole == 100 && share < 1 ? "over 99%" : whole + "%";
  }

  /** An efficiency, such as "0.58". */
  static String ratio(double value) {
    return BigDecimal.valueOf(Math.round(100 * value), 2).toPlainString();
  }

  /** A count such as "12,345". */
  static String count(long count) {
    return Long.toString(count).replaceAll("\\B(?=(\\d{3})+$)", ",");
  }

  /** Rising ranks, such as "rank 2", "ranks 0-3 and 8" or "52 ranks (1, 5, 9, 11 and others)". */
  static String ranks(List<Integer> ranks) {
    List<String> ranges = new ArrayList<>();
    int at = 0;
    for (; at < ranks.size() && ranges.size() < MOST_RANGES; at++) {
      int first = ranks.get(at);
      int last = at;
      while (last + 1 < ranks.size() && ranks.get(last + 1) == ranks.get(last) + 1) {
        last++;
      }
      at = last > at + 1 ? last : at;
      ranges.add(first + (ranks.get(at) == first ? "" : "-" + ranks.get(at)));
    }
    if (at < ranks.size()) {
      return count(ranks.size()) + " ranks (" + String.join(", ", ranges) + " and others)";
    }
    return (ranks.size() == 1 ? "rank " : "ranks ") + list(ranges);
  }

  /** A location, such as "rank 2" or "thread 1 of rank 2". */
  static String place(Location location) {
    String rank = "rank " + location.rank();
    if (location.thread() == 0) {
      return rank;
    }
    boolean isThread = location.kind() == Location.Kind.THREAD;
    return (isThread ? "thread " + location.thread() : location.name()) + " of " + rank;
  }

  /** Such as "a, b and c". */
  static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  static String capital(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
