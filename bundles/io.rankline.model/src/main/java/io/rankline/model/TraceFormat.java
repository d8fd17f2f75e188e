package io.rankline.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A format that Rankline reads. Implementations have no state. */
public interface TraceFormat {
  /** The number of bytes that {@link #recognises} is given, if the file has as many. */
  int HEAD_BYTES = 4096;

  /** The stable name for programs, such as "otf2". */
  String id();

  /** Whether a file is the one to open of a trace in this format, judged by its content. */
  boolean recognises(Path file, byte[] head) throws IOException;

  /**
   * The one file that stands for a trace, in a format that recognises several of its files. The
   * exception says why a file that it recognises is part of no trace.
   */
  default Path mainFile(Path recognised) throws IOException {
    return recognised;
  }

  /** All files that the trace is or could be made of: its index is stale once one changes. */
  default List<Path> files(Path file) throws IOException {
    return List.of(file);
  }

  /**
   * Reads the definitions. Damage that can be read past goes to {@code problems}. A format that has
   * to search the whole trace for them reports that pass to {@code progress}.
   */
  TraceReader open(Path file, Problems problems, Progress progress) throws IOException;
}
