package io.rankline.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A format that Rankline writes. Implementations have no state. */
public interface TraceWriter {
  /** The stable name for programs, such as "otf2". With a dot, it is the main file's ending. */
  String id();

  /**
   * Writes a trace into an empty folder, and returns what the format could not hold. A fault of the
   * system may also come as an {@code UncheckedIOException}.
   *
   * @param file the main file; the others go beside it
   */
  Losses write(TraceContent content, Path file) throws IOException;

  /**
   * What exists of the other files and folders that a reader would take for parts of a trace with
   * this main file. The exception says why no trace can be put there.
   */
  default List<Path> companions(Path file) throws IOException {
    return List.of();
  }
}
