package io.rankline.cli;

import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.analysis.settings.Replacement;
import io.rankline.model.TraceException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A picture or a page that a command writes: whole or not at all, and never over its input. */
record OutputFile(Path path) {
  /** Throws if this is a file of the trace, also by another name. */
  void checkSpares(Trace trace) throws IOException {
    if (Files.exists(path)) {
      Traces.checkSpared(trace.info().file(), List.of(path));
    }
  }

  void save(ByteArrayOutputStream bytes) throws TraceException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new TraceException(path, Files.isDirectory(path) ? "is a folder" : "is no plain file");
    }
    Replacement.replace(path, draft -> Files.write(draft, bytes.toByteArray()));
  }
}
