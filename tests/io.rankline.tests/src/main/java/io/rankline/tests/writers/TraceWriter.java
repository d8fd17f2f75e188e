package io.rankline.tests.writers;

import java.io.IOException;
import java.nio.file.Path;

/** Writes a run in one form of one format. Listing it in {@link TraceWriters} gets it tested. */
public interface TraceWriter {
  /** The id of the format. */
  String format();

  /** What the benchmark calls this writer's traces. */
  default String name() {
    return format();
  }

  /** Writes the run into a folder, and returns the file to open. */
  Path write(Run run, Path folder) throws IOException;

  /** The name that a state has once it is read. */
  default String nameOf(State state) {
    return state.label();
  }

  /** Whether all files are text, which people may edit. */
  default boolean isText() {
    return false;
  }

  /** Whether a reader can tell that a file is cut off, wherever the cut is. */
  default boolean marksItsEnd() {
    return true;
  }

  /** False for bare arrays in files that nothing lists, whose loss leaves no sign. */
  default boolean statesItsExtent() {
    return true;
  }

  /** 2 for a format that stores a call, or a message, as one record. */
  default int eventsPerRecord() {
    return 1;
  }

  /** False for a format of samples, which has neither counts of calls nor messages. */
  default boolean recordsCalls() {
    return true;
  }

  /** Whether messages have their tag and size. */
  default boolean recordsTagsAndSizes() {
    return true;
  }
}
