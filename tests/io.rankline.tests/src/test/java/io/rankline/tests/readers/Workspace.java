package io.rankline.tests.readers;

import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.analysis.Trace;
import io.rankline.analysis.Traces;
import io.rankline.model.Progress;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.rules.TemporaryFolder;

/** A temporary folder for traces, which opens each with an empty cache and closes it at the end. */
public final class Workspace extends TemporaryFolder {
  private final List<Trace> opened = new ArrayList<>();

  /** Indexes and opens a trace. */
  public Trace open(Path path) throws IOException {
    Trace trace = Traces.open(path, folder(), Progress.NONE);
    opened.add(trace);
    return trace;
  }

  /** A new, empty folder. */
  public Path folder() throws IOException {
    return newFolder().toPath();
  }

  /** A file with this text, in a new folder. */
  public Path file(String name, String text) throws IOException {
    return Files.writeString(folder().resolve(name), text);
  }

  /** The message with which a path is refused. It must name the folder that it is in. */
  public String refusal(Path path) {
    String message =
        String.valueOf(assertThrows(TraceException.class, () -> open(path)).getMessage());
    assertTrue(message, message.startsWith(getRoot().toString()));
    return message;
  }

  @Override
  protected void after() {
    opened.forEach(Trace::close);
    super.after();
  }
}
