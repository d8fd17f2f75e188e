package io.rankline.cli;

import io.rankline.model.Progress;
import java.io.PrintStream;
import java.util.function.LongSupplier;

/** One line on a terminal, which appears once a task takes a while, and is wiped at its end. */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int CELLS = 30;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final long ESTIMATE_AFTER_NANOS = 2_000_000_000;

  private final PrintStream terminal;
  private final String task;
  private final LongSupplier nanoTime;
  private final long startNanos;
  private long drawnNanos;
  private int drawnWidth;

  ProgressBar(PrintStream terminal, String task, LongSupplier nanoTime) {
    this.terminal = terminal;
    this.task = task;
    this.nanoTime = nanoTime;
    startNanos = nanoTime.getAsLong();
    drawnNanos = startNanos;
  }

  @Override
  public synchronized void advance(double fraction) {
    long now = nanoTime.getAsLong();
    if (now - drawnNanos < REDRAW_NANOS) {
      return;
    }
    drawnNanos = now;
    int filled = (int) (Math.min(1, fraction) * CELLS);
    String line = task + " [" + "#".repeat(filled) + "-".repeat(CELLS - filled) + "] ";
    line += (int) (fraction * 100) + "%";
    if (now - startNanos >= ESTIMATE_AFTER_NANOS && fraction > 0) {
      line += ", " + Math.round((now - startNanos) / 1e9 * (1 - fraction) / fraction) + " s left";
    }
    draw(line);
  }

  @Override
  public synchronized void close() {
    if (drawnWidth > 0) {
      draw("");
    }
  }

  private void draw(String line) {
    terminal.print("\r" + line + " ".repeat(Math.max(0, drawnWidth - line.length())) + "\r");
    drawnWidth = line.length();
  }
}
