package io.rankline.formats;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says what a file is that no format reads, where its content tells. */
final class ForeignFiles {

  private static final String NOT_READ = ", which Rankline cannot read; ";

  /** The first bytes, as Latin-1 characters, and what to say of a file that has them. */
  private record Signature(String bytes, String explanation) {}

  /** The magic, or in archives from before POSIX a padded name and then six octal numbers. */
  private static final Pattern TAR_HEADER =
      Pattern.compile("(?s).{257}ustar|[^\\x00].{98}\\x00([0-7 ]{7}\\x00){3}[0-7 \\x00]{32}");

  private static final List<Signature> SIGNATURES =
      List.of(
          new Signature("OTTO", "is an OpenType font, not a trace"),
          new Signature("\0\1\0\0\0", "is an OpenType font, not a trace"),
          new Signature("PK\3\4", packed("a zip archive", "unzip")),
          new Signature("7z\274\257\047\034", packed("a 7-Zip archive", "7z x")),
          new Signature("Rar!\032\7", packed("a RAR archive", "unrar x")),
          new Signature("\037\213", compressed("gzip", "gunzip")),
          new Signature("\037\235", compressed("compress", "uncompress")),
          new Signature("BZh", compressed("bzip2", "bunzip2")),
          new Signature("\3757zXZ\0", compressed("xz", "unxz")),
          new Signature("\050\265\057\375", compressed("Zstandard", "unzstd")),
          new Signature("\4\042\115\030", compressed("LZ4", "unlz4")),
          new Signature("SDDFA", sddf()),
          new Signature("SDDFB", sddf()),
          new Signature(
              "sion",
              "is a SION container"
                  + NOT_READ
                  + "record the run again with SCOREP_TRACING_USE_SION=false"),
          new Signature("\377\376", utf16()),
          new Signature("\376\377", utf16()),
          new Signature(
              "version https://git-lfs",
              "is a Git LFS pointer; fetch the trace with `git lfs pull`"));

  private ForeignFiles() {}

  private static String packed(String what, String command) {
    return "is " + what + "; unpack it with `" + command + "`, and open the trace in it";
  }

  private static String compressed(String how, String command) {
    return "is compressed with "
        + how
        + "; unpack it with `"
        + command
        + "`, or with `tar -xf` if it is an archive, and open the trace in it";
  }

  private static String sddf() {
    return "is in Pablo's SDDF"
        + NOT_READ
        + "its records have no fixed meaning, so open the log that it was made from, or record the run again as OTF2";
  }

  private static String utf16() {
    return "is UTF-16 text; if it is a trace, save it as UTF-8";
  }

  /** What the content tells of a file, if anything. */
  static Optional<String> byContent(byte[] head) {
    String start = new String(head, StandardCharsets.ISO_8859_1);
    if (TAR_HEADER.matcher(start).lookingAt()) {
      return Optional.of(packed("a tar archive", "tar -xf"));
    }
    return SIGNATURES.stream()
        .filter(signature -> start.startsWith(signature.bytes()))
        .map(Signature::explanation)
        .findFirst();
  }

  static String explain(Path file, byte[] head) {
    if (head.length == 0) {
      return "the file is empty";
    }
    Optional<String> known = byContent(head);
    if (known.isPresent()) {
      return known.get();
    }
    String name = String.valueOf(file.getFileName());
    if (name.matches(".*\\.(evt|def|events)(\\.z)?")) {
      return "is only a part of a trace; open its .otf or .otf2 file";
    }
    String unknown = "is no trace in a format that Rankline reads";
    // No description of this format is at hand, so only its usual name hints at it.
    return name.endsWith(".trc")
        ? unknown + "; if it is from IBM's Visualization Tool (VT), record the run again as OTF2"
        : unknown;
  }
}
