package io.rankline.benchmarks;

import io.rankline.render.Units;
import java.util.Locale;

/** Prints each figure as soon as it is known, as a row of a Markdown table. */
final class Report {
  private static final String ROW = "| %-58s | %10s | %10s | %6s | %6s | %-6s |%n";

  private Report() {}

  static void table(String title, String measured, String against) {
    System.out.printf(
        Locale.ROOT, "%n### %s%n%n" + ROW, title, "", measured, against, "ratio", "limit", "");
    row("---", "---:", "---:", "---:", "---:", "---");
  }

  static void times(String name, double seconds, double againstSeconds, double limit) {
    ratio(
        name,
        Units.seconds(seconds),
        Units.seconds(againstSeconds),
        seconds / againstSeconds,
        limit);
  }

  static void ratio(String name, String measured, String against, double ratio, double limit) {
    row(name, measured, against, decimal(ratio), decimal(limit), ratio <= limit ? "met" : "MISSED");
  }

  static String decimal(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  private static void row(Object... cells) {
    System.out.printf(Locale.ROOT, ROW, cells);
  }
}
