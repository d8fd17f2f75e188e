package io.rankline.tests.writers;

import java.io.IOException;
import java.nio.file.Path;

/** Writes PICL, old or new. */
interface PiclWriter extends TraceWriter {
  /** Turns events into lines. */
  Recorder lines(TextOutput out);

  @Override
  default String format() {
    return "picl";
  }

  @Override
  default boolean isText() {
    return true;
  }

  @Override
  default Path write(Run run, Path folder) throws IOException {
    Path file = folder.resolve("run.trf");
    try (TextOutput out = new TextOutput(file)) {
      run.replay(lines(out));
    }
    return file;
  }
}
