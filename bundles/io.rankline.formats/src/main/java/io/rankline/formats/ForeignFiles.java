package io.rankline.formats;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Says what a file is that no format reads, where its content tells. */
final class ForeignFiles {
  private ForeignFiles() {}

  static String explain(Path file, byte[] head) {
    String start = new String(head, StandardCharsets.ISO_8859_1);
    if (start.isEmpty()) {
      return "the file is empty";
    }
    if (start.startsWith("OTTO") || start.startsWith("\0\1\0\0\0")) {
      return "is an OpenType font, not a trace";
    }
    String name = String.valueOf(file.getFileName());
    if (name.matches(".*\\.(evt|def|events)(\\.z)?")) {
      return "is only a part of a trace; open its .otf or .otf2 file";
    }
    return "is no trace in a format that Rankline reads";
  }
}
