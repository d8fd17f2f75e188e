package io.rankline.model;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A trace or its index cannot be used. The message is one line with the file and the cause. */
public final class TraceException extends IOException {
  private static final long serialVersionUID = 1;

  /** A fault of the file as a whole. */
  public TraceException(Path file, String cause) {
    super(file + ": " + cause);
  }

  /** A fault at a known place in the file. */
  public TraceException(Path file, long offset, String expected) {
    this(file, "at byte " + offset + ": expected " + expected);
  }

  /** Puts a fault of the system in words, naming {@code file} unless the fault names its own. */
  public static TraceException from(Path file, IOException fault) {
    if (fault instanceof TraceException known) {
      return known;
    }
    Path where = file;
    String cause = fault.getMessage();
    if (fault instanceof FileSystemException system) {
      where = system.getFile() == null ? file : Path.of(system.getFile());
      cause = system.getReason();
    }
    if (fault instanceof NoSuchFileException) {
      cause = "no such file or folder";
    } else if (fault instanceof AccessDeniedException) {
      cause = "permission denied";
    }
    TraceException described = new TraceException(where, cause == null ? "cannot be used" : cause);
    described.initCause(fault);
    return described;
  }
}
