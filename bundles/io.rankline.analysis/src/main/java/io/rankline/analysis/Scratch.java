package io.rankline.analysis;

import io.rankline.model.TraceException;
import io.rankline.store.build.Draft;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A hidden folder for unfinished work, which is deleted when it is closed. If the JVM is told to
 * end, as by Ctrl-C, it first waits for the work to notice that and close it.
 */
final class Scratch implements Closeable {
  private static final int PATIENCE_SECONDS = 60;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook = new Thread(this::awaitClosing, "Rankline clean-up");
  private @Nullable Draft draft;
  private volatile boolean ending;

  Scratch() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Makes the hidden folder in another. */
  void createIn(Path parent) throws TraceException {
    try {
      draft = new Draft(parent).sweeping();
    } catch (IOException fault) {
      throw new TraceException(parent, "cannot be written to");
    }
  }

  /** A new folder in the hidden one. */
  Path folder(String name) throws IOException {
    return Files.createDirectory(draft().folder().resolve(name));
  }

  Draft draft() {
    return Objects.requireNonNull(draft);
  }

  /** Whether the JVM is ending, so that the work must stop. */
  boolean isEnding() {
    return ending;
  }

  private void awaitClosing() {
    ending = true;
    try {
      closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException impatient) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (draft != null) {
        draft.close();
      }
    } finally {
      closed.countDown();
      removeHook();
    }
  }

  private void removeHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyEnding) {
      ending = true;
    }
  }
}
