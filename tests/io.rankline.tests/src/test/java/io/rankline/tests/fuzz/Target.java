package io.rankline.tests.fuzz;

import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file that Rankline parses, among whatever other files it needs.
 *
 * @param whole a sound content, from which fuzzing starts
 */
record Target(String name, Path file, byte[] whole, Reading reading) {
  /** Reads the file, and uses the result. */
  interface Reading {
    void run() throws IOException;
  }

  static Target of(String name, Path file, Reading reading) throws IOException {
    return new Target(name, file, Files.readAllBytes(file), reading);
  }

  /** Whether a content is accepted. Any outcome but that and a clear refusal is thrown. */
  boolean accepts(byte[] content) throws IOException {
    Files.write(file, content);
    try {
      reading.run();
      return true;
    } catch (TraceException refused) {
      return false;
    } finally {
      Files.write(file, whole);
    }
  }
}
