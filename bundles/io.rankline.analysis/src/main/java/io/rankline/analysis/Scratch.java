package io.rankline.analysis;

import io.rankline.model.TraceException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A hidden folder for unfinished work, which is deleted when it is closed. If the JVM is told to
 * end, as by Ctrl-C, it first waits for the work to notice that and close it.
 */
final class Scratch implements Closeable {
  private static final int PATIENCE_SECONDS = 60;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook = new Thread(this::awaitClosing, "Rankline clean-up");
  private @Nullable Path root;
  private volatile boolean ending;

  Scratch() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Makes the hidden folder in another. */
  void createIn(Path parent) throws TraceException {
    try {
      root = Files.createTempDirectory(parent, ".rankline-");
    } catch (IOException fault) {
      throw new TraceException(parent, "cannot be written to");
    }
  }

  /** A new folder in the hidden one. */
  Path folder(String name) throws IOException {
    return Files.createDirectory(Objects.requireNonNull(root).resolve(name));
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

  /** The size of the files in a folder. */
  static long bytesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = root == null ? Stream.empty() : Files.walk(root)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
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
