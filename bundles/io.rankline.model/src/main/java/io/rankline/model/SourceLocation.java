package io.rankline.model;

/**
 * A place in the traced program.
 *
 * @param line counted from 1, or 0 where the trace names only the file
 */
public record SourceLocation(String file, int line) {
  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
