package io.rankline.store.build;

import io.rankline.model.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A file in which a task shows to other machines that it lives, and how far it has come. */
final class Heartbeat implements Progress, AutoCloseable {
  private final Progress outer;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> beating;
  private volatile double fraction;

  Heartbeat(Path file, Progress outer) {
    this.outer = outer;
    beating = timer.scheduleWithFixedDelay(() -> beat(file), 0, 1, TimeUnit.SECONDS);
  }

  private void beat(Path file) {
    try {
      // The content changes, as other machines may see an old date for a minute.
      Files.writeString(file, (int) (100 * fraction) + " " + System.nanoTime());
    } catch (IOException ignored) {
      // The work itself meets the same fault, and reports it.
    }
  }

  /** The last beat in a file; empty if there has been none. */
  static String last(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException none) {
      return "";
    }
  }

  /** The part of its work that the last beat reported. */
  static double fraction(Path file) {
    String[] words = last(file).split(" ", -1);
    return words.length == 2 ? Integer.parseInt(words[0]) / 100.0 : 0;
  }

  @Override
  public void advance(double done) {
    fraction = done;
    outer.advance(done);
  }

  @Override
  public boolean cancelled() {
    return outer.cancelled();
  }

  @Override
  public void close() {
    beating.cancel(false);
    timer.shutdown();
  }
}
