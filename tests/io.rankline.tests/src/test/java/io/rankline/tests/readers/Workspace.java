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
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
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

  /** The master file of an OTF trace in a new folder. The streams of events count from 1. */
  public Path otf(String master, String definitions, String... streams) throws IOException {
    Path file = file("run.otf", master);
    Files.writeString(file.resolveSibling("run.0.def"), definitions);
    for (int i = 0; i < streams.length; i++) {
      Files.writeString(file.resolveSibling("run." + (i + 1) + ".events"), streams[i]);
    }
    return file;
  }

  /** The files below a folder, the largest first. */
  public static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths
          .filter(Files::isRegularFile)
          .sorted()
          .sorted(Comparator.comparingLong(path -> -path.toFile().length()))
          .toList();
    }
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
